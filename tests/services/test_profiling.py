import json
import random

import pytest

from edward.errors import BadInput, NotFound
from edward.requests.facts import RetractFact, SetFact, ShowProfile


@pytest.fixture
def profile(brain, mind):
    def profile(**fields):
        facts = brain.handle(ShowProfile(**{"mind": mind, **fields}))["facts"]
        return [(fact["slot"], fact["value"]) for fact in facts]

    return profile


@pytest.fixture
def block(http, mind):
    return lambda query, **more: http.post("/recall", json={"mind": mind, "query": query, **more}).json()[
        "block"
    ]


def on(day, text, clock="12:00:00", **fields):
    return {"text": text, "at": f"{day}T{clock}+00:00", **fields}


def test_a_move_ends_the_earlier_city_and_keeps_it(brain, mind, tell, profile):
    leeds, _ = tell(on("2020-01-01", "I live in Leeds"), on("2023-06-01", "I moved to Porto"))
    assert profile() == [("city", "Porto")]
    assert profile(at="2019-01-01") == []
    [then] = brain.handle(ShowProfile(mind=mind, at="2021-01-01"))["facts"]
    assert (then["value"], then["until"], then["sources"]) == ("Leeds", "2023-06-01T12:00:00+00:00", [leeds])
    assert profile(history=True) == [("city", "Leeds"), ("city", "Porto")]


def test_one_fact_never_retires_an_unrelated_one(tell, profile):
    tell("I'm allergic to nuts", "I work at Acme", "I'm vegan")
    tell("I'm also allergic to shellfish", "I'm a nurse", "I'm gluten-free")
    assert {value for _, value in profile()} == {
        "nuts",
        "shellfish",
        "at Acme",
        "nurse",
        "vegan",
        "gluten-free",
    }


def test_a_weaker_wording_does_not_replace_a_diet(tell, profile):
    tell("I'm vegan", "I don't eat meat")
    assert ("diet", "vegan") in profile()


def test_a_fact_can_end_or_turn(tell, profile):
    tell(on("2024-01-01", "I'm vegetarian"), on("2024-01-02", "I love olives"))
    tell(on("2024-05-01", "I'm not vegetarian any more"), on("2024-05-02", "I hate olives"))
    assert profile() == [("dislike", "olives")]


@pytest.mark.parametrize("later", ["started eating meat again lol", "Had a steak and loved it."])
def test_a_diet_that_has_ended_or_is_in_doubt_does_not_lead(tell, block, later):
    tell(on("2024-01-01", "I'm vegetarian"))
    assert "Known" in block("dinner ideas")
    tell(on("2024-05-01", later))
    assert "Known" not in block("dinner ideas")


def test_a_slip_that_is_retracted_leaves_no_history_but_an_old_fact_ends(call, clock, tell, profile):
    tell(on("2020-01-01", "I live in Leeds"))
    call("POST /profile/set", slot="city", value="Portoo")
    call("POST /profile/retract", slot="city")
    assert profile() == profile(history=True) == [("city", "Leeds")]
    call("POST /profile/set", slot="city", value="Porto")
    clock.advance(days=30)
    call("POST /profile/retract", slot="city")
    assert (profile(), profile(history=True)) == ([], [("city", "Leeds"), ("city", "Porto")])


def test_work_that_is_set_replaces_its_own_kind(call, tell, profile):
    tell("I work at Acme as a nurse")
    call("POST /profile/set", slot="work", value="Globex")
    assert profile() == [("work", "nurse"), ("work", "at Globex")]
    call("POST /profile/set", slot="work", value="Midwife")
    assert {value for _, value in profile()} == {"Midwife", "at Globex"}


def test_a_role_is_set_by_its_label(call, profile):
    assert "label" in str(call("POST /profile/set", 400, slot="role", value="Helen"))
    call("POST /profile/set", slot="role", value="Helen", label="Boss")
    call("POST /profile/set", slot="role", value="Omar", label="manager")
    assert profile() == [("role", "Omar")]


def test_quick_fragments_make_a_less_certain_fact(brain, mind, tell):
    ids = [tell(text)[0] for text in ("I'm", "30", "years old")]
    tell("time for tea")
    [age] = brain.handle(ShowProfile(mind=mind))["facts"]
    assert (age["value"], age["certain"], age["sources"]) == ("30", False, ids)


def test_a_fragment_can_take_an_age_back(tell, profile, cypher):
    tell("I'm 20")
    assert profile() == [("age", "20")]
    assert cypher("MATCH (f:Fact {mind: $mind}) RETURN f.value AS value") == [{"value": "20"}]
    tell("minutes away")
    assert profile() == cypher("MATCH (f:Fact {mind: $mind}) RETURN f") == []


def test_a_contradicted_age_waits_for_a_correction(brain, mind, tell, profile):
    tell(on("2024-01-01", "I'm 30"), on("2024-01-01", "I'm 25", "12:05:00"))
    assert profile() == [("age", "30")]
    assert [held["value"] for held in brain.handle(ShowProfile(mind=mind))["conflicts"]] == ["25"]
    tell(on("2024-01-01", "Sorry, I was mistaken", "12:10:00"), on("2024-01-01", "I'm 25", "12:11:30"))
    assert profile() == [("age", "30")]
    tell(on("2024-01-01", "Sorry, I was mistaken", "12:20:00"), on("2024-01-01", "I'm 25", "12:20:40"))
    assert profile() == [("age", "25")]
    assert brain.handle(ShowProfile(mind=mind))["conflicts"] == []


def test_an_age_follows_the_calendar(tell, profile):
    tell(on("2018-01-01", "I'm 30"), on("2023-03-01", "I'm 35"))
    assert profile() == [("age", "35")]


def test_only_the_users_own_lines_count(tell, profile):
    tell("I live in Oslo", speaker="assistant")
    tell("I live in Bergen", speaker="Ben")
    assert profile() == []


def test_facts_follow_the_time_said(tell, profile):
    tell("I moved to Porto")
    tell(on("2015-03-01", "I live in Leeds"), {"text": "I live in York", "at": "unknown"})
    tell("I moved to Glasgow in 2009")
    assert profile() == [("city", "Porto")]


def test_any_order_of_arrival_gives_the_same_profile(brain, mind, tell):
    texts = [
        "I'm",
        "30",
        "years old",
        "I live in Leeds",
        "my mistake",
        "I'm 25",
        "I moved to Porto",
        "I love tea",
    ]
    events = [on("2024-01-01", text, f"12:00:{place:02}", id=str(place)) for place, text in enumerate(texts)]
    tell(*events)
    for event in random.Random(1).sample(events, len(events)):
        tell(event, mind=f"{mind}-shuffled")
        shuffled = brain.handle(ShowProfile(mind=f"{mind}-shuffled", history=True))["facts"]
    assert shuffled == brain.handle(ShowProfile(mind=mind, history=True))["facts"]
    assert [fact["value"] for fact in shuffled] == ["30", "25", "Leeds", "Porto", "tea"]


def test_allergies_always_lead_and_other_facts_when_they_bear_on_the_query(tell, block):
    tell("I'm vegetarian", "I'm allergic to penicillin", "I love jazz", "I live in Leeds")
    dinner, music = (
        [row for row in block(query).splitlines() if row.startswith("Known")]
        for query in ("Where should we eat tonight?", "any jazz on this weekend")
    )
    assert len(dinner) == len(music) == 2
    assert "penicillin" in dinner[0] and "vegetarian" in dinner[1]
    assert "penicillin" in music[0] and "jazz" in music[1]
    assert block("What do you know about me?").count("Known") == 4


def test_a_projects_facts_stay_in_it(tell, block):
    tell("I prefer pnpm", project="shop")
    assert "likes pnpm" in block("install with pnpm", project="shop")
    assert "pnpm" not in block("install with pnpm", project="blog")


def test_forgetting_a_move_brings_the_earlier_city_back_in_the_graph_too(http, mind, tell, profile, cypher):
    leeds, porto = tell(on("2020-01-01", "I live in Leeds"), on("2023-06-01", "I moved to Porto"))
    facts = """MATCH (f:Fact {mind: $mind})-[:JUSTIFIED_BY]->(line)
        RETURN f.value AS value, f.until.year AS until, line.id AS line ORDER BY value"""
    assert cypher(facts) == [
        {"value": "Leeds", "until": 2023, "line": leeds},
        {"value": "Porto", "until": None, "line": porto},
    ]
    http.post("/profile/retract", json={"mind": mind, "slot": "city"}).raise_for_status()
    http.post("/forget", json={"mind": mind, "ids": [porto]}).raise_for_status()
    assert profile() == [("city", "Leeds")]
    assert cypher(facts) == [{"value": "Leeds", "until": None, "line": leeds}]
    assert "porto" not in str(cypher("MATCH (f:Fact {mind: $mind}) RETURN properties(f)")).lower()


def test_what_is_set_or_retracted_reaches_another_daemon_and_survives_a_rebuild(
    brain, open_brain, http, mind, tell, profile
):
    tell("I live in Leeds", "I'm allergic to nuts and kiwi")
    with open_brain() as other:
        assert len(other.handle(ShowProfile(mind=mind))["facts"]) == 3
        brain.handle(SetFact(mind=mind, slot="city", value="York"))
        brain.handle(RetractFact(mind=mind, slot="allergies", value="Nut"))
        assert [fact["value"] for fact in other.handle(ShowProfile(mind=mind))["facts"]] == ["York", "kiwi"]
    http.post("/rebuild", json={"mind": mind}).raise_for_status()
    assert profile() == [("city", "York"), ("allergy", "kiwi")]


def test_a_ruling_that_cannot_be_meant_is_refused(brain, mind, tell):
    tell("I'm allergic to nuts and kiwi")
    with pytest.raises(BadInput, match="'kiwi', 'nuts'"):
        brain.handle(RetractFact(mind=mind, slot="allergy"))
    with pytest.raises(NotFound, match="no city"):
        brain.handle(RetractFact(mind=mind, slot="city"))
    with pytest.raises(BadInput, match="whole number"):
        brain.handle(SetFact(mind=mind, slot="age", value="old"))


def test_the_command_shows_and_sets(edward, tell):
    tell("I live in Leeds")
    edward("profile", "set", "name", "Ana", "Silva")
    shown = edward("profile").stdout
    assert "Ana Silva" in shown and "I live in Leeds" in shown
    assert json.loads(edward("profile", "--at", "2001-01-01", "--json").stdout)["facts"] == []


def test_a_line_dated_in_the_future_sets_no_fact_until_then(tell, call):
    tell({"text": "I live in Paris", "at": "2099-01-01"}, "I live in Porto")
    assert [fact["value"] for fact in call("GET /profile")["facts"]] == ["Porto"]
    assert call("POST /recall", query="Where do I live?")["facts"][0].startswith("The user lives in Porto")
    assert [fact["value"] for fact in call("GET /profile", at="2099-06-01")["facts"]] == ["Paris"]
