import random
import secrets
from unittest.mock import Mock

import pytest

from edward.engine import change
from edward.errors import Unavailable
from edward.store.working import key

WORDS = ["apple", "bread", "cider", "dates", "eggs", "figs", "grapes", "honey", "icing", "jam"]
EVERYTHING = """
CALL () {
  MATCH (n:Line {mind: $mind}) WHERE n.id IS NOT NULL RETURN n
  UNION MATCH (n:Moment {mind: $mind}) WHERE n.id IS NOT NULL RETURN n
  UNION MATCH (n:Concept {mind: $mind}) WHERE n.name IS NOT NULL RETURN n
  UNION MATCH (n:Word {mind: $mind}) WHERE n.name IS NOT NULL RETURN n
  UNION MATCH (n:Region {mind: $mind}) WHERE n.id IS NOT NULL RETURN n
  UNION MATCH (n:Fact {mind: $mind}) WHERE n.id IS NOT NULL RETURN n
  UNION MATCH (n:Learning {mind: $mind}) RETURN n
  UNION MATCH (n:Mind {uid: $mind}) RETURN n
}
RETURN n {.*}"""
EDGES = """MATCH (a:Concept {mind: $mind})-[e:SYNAPSE|CHAIN_NEXT]->(b) WHERE a.name IS NOT NULL
    RETURN a.name, b.name, type(e), e.count, e.core, round(e.probability, 6) AS p
    ORDER BY a.name, b.name, type(e)"""
MOMENTS = """MATCH (m:Moment {mind: $mind}) WHERE m.id IS NOT NULL
    RETURN m.id, m.start, m.end, m.lines, m:Memory AS memory,
      COLLECT { MATCH (m)-[:INVOLVES]->(c) RETURN c.name ORDER BY c.name } AS involves,
      COLLECT { MATCH (m)<-[:IN]-(l) RETURN l.id ORDER BY l.id } AS lines ORDER BY m.id"""


def diary(count, seed):
    chance = random.Random(seed)
    return [
        {
            "id": f"n{n}",
            "text": " ".join(chance.choices(WORDS, k=chance.randint(1, 6))),
            "at": f"2022-01-01T{n // 3:02}:{n % 3 * 20:02}:00Z",
            "episode": f"e{n // 8}",
            "vad": {"valence": 0.5, "arousal": chance.choice([0.4, 0.9]), "dominance": 0.5},
        }
        for n in range(count)
    ]


@pytest.mark.parametrize(("seed", "mendable"), [(1, 10_000), (2, 10_000), (3, 0)])
def test_forgetting_leaves_the_graph_of_the_lines_that_remain(
    tell, call, cypher, graph, monkeypatch, seed, mendable
):
    monkeypatch.setattr(change, "MOST_EDGES_TO_MEND", mendable)
    events, never = diary(40, seed), secrets.token_hex()
    gone = set(random.Random(seed).sample(tell(*events), 15))
    graph()
    assert call("POST /forget", ids=list(gone))["forgotten"] == 15
    tell(*(event for event in events if event["id"] not in gone), mind=never)
    assert graph() == graph(never)
    assert cypher(EDGES) == cypher(EDGES, never)
    assert cypher(MOMENTS) == cypher(MOMENTS, never)
    assert call("GET /invariants")["broken"] == []


def test_a_forgotten_word_is_nowhere_and_its_line_does_not_come_back(brain, mind, tell, call, cypher):
    secret = {"id": "s", "text": "I love zanzibar with apple bread"}
    tell("apple bread cider", secret)
    call("POST /consolidate")
    call("POST /concepts/edit", concept="zanzibar", importance=0.9)
    tell("apple bread again", episode="later")
    assert "zanzibar" in str(call("GET /snapshot"))
    call("POST /forget", ids=["s"])
    assert "zanzibar" not in str(cypher(EVERYTHING))
    assert b"zanzibar" not in b"".join(
        brain.engine.working.redis.hgetall(key(brain.engine.minds.get(mind).uid)).values()
    )
    for route in ("GET /snapshot", "GET /status", "GET /moments", "GET /regions", "GET /concepts"):
        assert "zanzibar" not in str(call(route))
    brain.engine.minds.retire(brain.engine.minds.get(mind))
    assert call("POST /capture", events=[secret])["forgotten"] == ["s"]


def test_forgetting_a_sad_line_lifts_the_mood_it_caused(tell, call, clock):
    [sad] = tell("My dog died today")
    assert call("GET /status")["mood"]["valence"] < 0.45
    call("POST /forget", ids=[sad])
    assert call("GET /status")["mood"]["valence"] == 0.5


def test_anything_but_ids_is_shown_first_and_spares_lines_that_came_after(tell, call):
    tell("We hiked the ridge", "Hiking boots are dear", "A hitchhiker waved")
    shown = call("POST /forget", query="hike")
    assert (shown["forgotten"], [line["text"] for line in shown["lines"]]) == (
        0,
        ["We hiked the ridge", "Hiking boots are dear"],
    )
    tell("Another hike")
    assert call("POST /forget", query="hike", confirm=True, up_to=shown["up_to"])["forgotten"] == 2
    assert call("GET /status")["lines"] == 2


def test_a_moment_or_a_span_can_be_forgotten_but_never_everything_by_default(tell, call):
    tell(*({"text": f"day {day}", "at": f"2023-03-0{day}T23:30:00-08:00"} for day in (1, 2, 3, 4)))
    assert "Say what" in call("POST /forget", confirm=True, expect=400)["error"]
    assert call("POST /forget", ids=[], confirm=True)["forgotten"] == 0
    call("POST /forget", since="2023-03-02", until="2023-03-03", confirm=True)
    call("POST /forget", moment=call("GET /moments")["moments"][0]["id"], confirm=True)
    assert [line["text"] for line in call("GET /lines")["lines"]] == ["day 1"]


def test_an_edit_unlearns_the_old_text_which_an_import_cannot_restore(tell, call, graph, cypher):
    old = {"id": "a", "text": "apple zanzibar", "at": "2020-01-01T10:00:00Z"}
    tell(old, "apple bread")
    graph()
    edited = call("POST /lines/edit", id="a", text="apple cider")
    assert (edited["text"], edited["at"]) == ("apple cider", "2020-01-01T10:00:00+00:00")
    assert graph()["synapses"] == {"apple bread": 1, "apple cider": 1}
    assert "zanzibar" not in str(cypher(EVERYTHING))
    assert call("POST /capture", events=[old | {"revise": True}])["duplicates"] == 1
    call("POST /lines/edit", id="a", at="2021-06-01")
    assert call("GET /invariants")["broken"] == []
    call("POST /lines/edit", id="missing", text="x", expect=404)


def test_a_merged_concept_takes_both_words_counts_now_and_later(tell, call, graph):
    tell("nyc pizza", "manhattan pizza", "nyc manhattan")
    assert "merge" in call("POST /concepts/edit", concept="nyc", rename="pizza", expect=409)["error"]
    call("POST /concepts/edit", concept="nyc", merge_into="manhattan")
    call("POST /concepts/edit", concept="Manhattan", rename="New York")
    tell("nyc pizza")
    assert graph()["concepts"] == {"new york": 4, "pizza": 3}
    assert graph()["synapses"] == {"new york pizza": 3}
    assert call("GET /associations", concept="nyc")["concept"] == "new york"
    assert call("GET /invariants")["broken"] == []


@pytest.mark.parametrize("name", ["acorn", "zest"])
def test_a_renamed_concept_is_as_if_it_had_always_had_that_name(tell, call, cypher, graph, name):
    events, always = diary(40, 4), secrets.token_hex()
    tell(*events)
    tell(*(event | {"text": event["text"].replace("eggs", name)} for event in events), mind=always)
    [renamed] = call("POST /concepts/edit", concept="eggs", rename=name)["concepts"]
    assert (renamed["name"], renamed["count"]) == (name, sum("eggs" in event["text"] for event in events))
    assert cypher(EDGES) == cypher(EDGES, always)
    assert cypher(MOMENTS) == cypher(MOMENTS, always)
    linked = [link["concept"] for link in call("POST /recall", query="figs")["associations"]]
    assert name in linked and "eggs" not in linked
    assert call("GET /invariants")["broken"] == []


def test_a_renamed_concept_is_taught_along_the_same_synapse_in_any_script(tell, call, graph):
    # By code point the first of these is the smaller; in UTF-16 it is the larger.
    tell("apple 﨎")
    call("POST /concepts/edit", concept="apple", rename="𠀀")
    tell("apple 﨎")
    assert graph()["synapses"] == {"﨎 𠀀": 2}
    assert call("GET /invariants")["broken"] == []


def test_a_pinned_moment_is_a_memory_until_it_is_unpinned(brain, mind, tell, call):
    tell("plain line", vad={"valence": 0.5, "arousal": 0.5, "dominance": 0.5})
    [moment] = call("GET /moments")["moments"]
    assert not moment["memory"]
    call("POST /moments/pin", moment=moment["id"])
    brain.engine.minds.retire(brain.engine.minds.get(mind))
    assert [(one["memory"], one["pinned"]) for one in call("GET /moments")["moments"]] == [(True, True)]
    assert not call("POST /moments/pin", moment=moment["id"], pinned=False)["moments"][0]["memory"]


def test_a_reset_takes_every_line_of_one_mind_and_none_of_another(brain, mind, tell, call, driver, graph):
    other = secrets.token_hex()
    tell("apple bread", mind=other)
    for batch in range(3):
        tell(*(f"apple bread {batch}-{n}" for n in range(1000)))
    uid = brain.engine.minds.get(mind).uid
    assert call("POST /minds/reset")["forgotten"] == 3000
    assert driver.execute_query(EVERYTHING, mind=uid).records == []
    assert call("GET /status")["lines"] == 0
    assert brain.engine.minds.get(mind).uid not in (uid, "")
    assert graph(other)["synapses"] == {"apple bread": 1}


def test_a_renamed_mind_keeps_its_lines_and_frees_its_name(tell, call):
    taken, free = secrets.token_hex(), secrets.token_hex()
    tell("mine")
    tell("theirs", mind=taken)
    call("POST /minds/rename", to=taken, expect=409)
    call("POST /minds/rename", to=free)
    assert (call("GET /status")["revision"], call("GET /status", mind=free)["lines"]) == (0, 1)
    call("POST /minds/delete", mind=free)
    assert free not in [one["name"] for one in call("GET /minds", mind=None)["minds"]]


def test_a_forget_that_is_cut_off_after_its_commit_still_clears_redis(brain, mind, tell, call, monkeypatch):
    [id_] = tell("The zanzibar clinic called")
    with monkeypatch.context() as patched:
        patched.setattr(brain.engine.working, "publish", Mock(side_effect=Unavailable("Redis is away.")))
        call("POST /forget", ids=[id_], expect=503)
    assert call("POST /forget", ids=[id_])["forgotten"] == 0
    assert b"zanzibar" not in b"".join(
        brain.engine.working.redis.hgetall(key(brain.engine.minds.get(mind).uid)).values()
    )


def test_a_query_finds_every_form_and_earlier_texts_which_an_edit_then_drops(tell, call, cypher):
    tell("My father is dying", {"id": "n", "text": "pin is zanzibar"})
    tell({"id": "n", "text": "pin is secret", "revise": True})
    assert [call("POST /forget", query=word)["matched"] for word in ("dying", "zanzibar")] == [1, 1]
    call("POST /lines/edit", id="n", text="pin is private")
    assert "zanzibar" not in str(cypher(EVERYTHING))


def test_a_forgotten_word_does_not_live_on_as_an_alias(tell, call, cypher):
    ids = tell("zanzibar beach")
    call("POST /concepts/edit", concept="zanzibar", rename="island")
    call("POST /concepts/edit", concept="island", rename="zanzibar")
    call("POST /forget", ids=ids)
    assert "zanzibar" not in str(cypher(EVERYTHING))


def test_mending_a_typo_keeps_the_lines_place_the_mood_and_the_users_names(tell, call, clock):
    [first, _] = tell("Bobby's dog died todya", "ok")
    call("POST /concepts/edit", concept="bobby", rename="robert", importance=0.9)
    call("POST /lines/edit", id=first, text="Bobby's dog died today")
    assert call("GET /lines", oldest_first=True)["lines"][0]["id"] == first
    assert call("GET /status")["mood"]["valence"] < 0.47
    assert call("GET /concepts", start="robert")["concepts"][0]["importance"] == 0.9


def test_an_assistants_reply_to_a_forgotten_message_is_offered_too(tell, call, edward):
    said = [{"text": "My pin is 4417"}, {"text": "Noted: 4417", "speaker": "assistant"}, {"text": "Thanks"}]
    first, reply, _ = tell(*said)
    assert call("POST /forget", query="pin")["replies"] == [reply]
    assert call("POST /forget", query="4417")["replies"] == []
    assert edward("forget", first).stderr.rstrip().endswith(f"-- {reply}")
    assert call("GET /status")["lines"] == 2


def test_a_renamed_concept_stays_in_its_region(tell, call):
    tell("apple bread cider", "apple bread cider", "dates eggs figs")
    call("POST /consolidate")
    call("POST /concepts/edit", concept="apple", rename="quince")
    assert {"quince", "bread", "cider"} in [
        set(region["words"]) for region in call("GET /regions")["regions"]
    ]
