import random
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from edward.errors import Conflict
from edward.requests.admin import CheckInvariants, ShowStatus
from edward.requests.lines import Capture
from edward.services.brain import WARM_UP_LINE
from edward.store.working import key

WORDS = [
    "apple",
    "bread",
    "cider",
    "dates",
    "eggs",
    "figs",
    "grapes",
    "honey",
    "icing",
    "jam",
    "kale",
    "limes",
]
NEUTRAL = {"valence": 0.5, "arousal": 0.5, "dominance": 0.5}


def test_the_numbers_of_two_lines_match_those_worked_by_hand(tell, call, clock, synapse):
    tell("apple bread", vad={"valence": 0.9, "arousal": 0.3, "dominance": 0.5})
    first = call("GET /snapshot")["last"]
    assert first["vad"]["bundle"] is None
    assert first["vad"]["effective"] == pytest.approx({"valence": 0.66, "arousal": 0.42, "dominance": 0.5})
    assert first["vad"]["moment"]["valence"] == pytest.approx(0.628)
    assert first["salience"] == pytest.approx(0.7)
    assert synapse("apple", "bread")["strength"] == pytest.approx(0.14)

    tell("apple cider", vad=NEUTRAL)
    second = call("GET /snapshot")
    assert second["last"]["bundle"] == {
        "concepts": ["apple"],
        "neighbours": {"bread": pytest.approx(0.14)},
        "predicted": {"bread": 1.0},
        "moments": [first["moment"]],
    }
    # apple weighs 1, bread 0.14 × 0.5 and 1 × 0.3, all at 0.9; the Moment weighs 0.5, at 0.628
    bundle = (1.37 * 0.9 + 0.5 * 0.628) / 1.87
    assert second["last"]["vad"]["bundle"]["valence"] == pytest.approx(bundle)
    mood = 0.4 * (0.85 * 0.5 + 0.15 * bundle) + 0.6 * 0.66
    assert call("GET /status")["mood"]["valence"] == pytest.approx(mood)
    assert second["chain_next"] == [{"source": "apple", "target": "cider", "count": 1, "probability": 0.5}]


def test_a_short_line_pairs_all_its_tokens_and_a_long_one_only_near_ones(tell, graph):
    tell("cider apple bread")
    assert graph() == {
        "concepts": {"apple": 1, "bread": 1, "cider": 1},
        "synapses": {"apple bread": 1, "apple cider": 1, "bread cider": 1},
        "chains": {"cider apple": 1, "apple bread": 1},
    }
    tell(" ".join(WORDS), mind=(other := secrets.token_hex()))
    assert len(graph(other)["synapses"]) == 11 + 10


@settings(
    max_examples=6, phases=[Phase.generate], suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(
    st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=14), min_size=1, max_size=12), st.randoms()
)
def test_the_graph_keeps_its_invariants_at_any_batch_size(brain, tell, graph, cypher, sentences, random):
    events = [
        {"text": " ".join(said), "at": f"2020-01-01T{random.randrange(4):02}:{random.randrange(60):02}"}
        for said in sentences
    ]
    whole, singly = secrets.token_hex(), secrets.token_hex()
    tell(*events, mind=whole)
    for event in random.sample(events, len(events)):
        tell(event, mind=singly)
        cypher("RETURN 1", singly)
    assert graph(whole) == graph(singly)
    assert all(a < b for a, b in map(str.split, graph(whole)["synapses"]))
    involved = """MATCH (m:Moment {mind: $mind})-[:INVOLVES]->(c) WHERE m.id IS NOT NULL
        RETURN m.id, m.lines, c.name ORDER BY m.id, c.name"""
    assert cypher(involved, whole) == cypher(involved, singly)
    sums = """MATCH (c:Concept {mind: $mind})-[n:CHAIN_NEXT]->() WHERE c.name IS NOT NULL
        RETURN c.name, sum(n.probability) AS total"""
    assert all(row["total"] == pytest.approx(1) for row in cypher(sums, singly))
    assert brain.handle(CheckInvariants(mind=singly))["broken"] == []


def test_eight_clients_at_once_give_the_counts_of_a_serial_run(tell, graph, call):
    chance = random.Random(3)
    said = [" ".join(chance.choices(WORDS, k=4)) for _ in range(400)]
    with ThreadPoolExecutor(8) as clients:
        list(clients.map(tell, said))
    tell(*said, mind=(serial := secrets.token_hex()))
    assert call("GET /status")["lines"] == 400
    assert graph() == graph(serial)


def test_two_conversations_at_once_stay_two_moments_in_any_order(tell, call):
    events = [
        {
            "id": str(n),
            "text": f"line {n}",
            "episode": "ab"[n % 2],
            "at": f"2021-05-01T{10 + n // 6}:{n % 6}0:00Z",
        }
        for n in range(18)
    ]
    tell(*events)
    shuffled = secrets.token_hex()
    for event in random.Random(1).sample(events, len(events)):
        tell(event, mind=shuffled)
    ordered, mixed = (
        {line["id"]: line["moment"] for line in call("GET /lines", **which)["lines"]}
        for which in ({}, {"mind": shuffled})
    )
    assert len(set(ordered.values())) == 2
    assert mixed == ordered
    assert call("GET /invariants", mind=shuffled)["broken"] == []


def test_a_mind_that_does_not_exist_has_nothing_to_wait_for(call):
    status = call("GET /status", mind=secrets.token_hex())
    assert (status["lines"], status["pending"], status["unread"]) == (0, 0, 0)


def test_a_sad_line_moves_a_full_mind_as_far_as_an_empty_one(tell, call, cypher, clock):
    full, empty = secrets.token_hex(), secrets.token_hex()
    for batch in range(5):
        tell(*(f"The dog walked today, lap {batch}-{n}" for n in range(1000)), mind=full, vad=NEUTRAL)
    cypher("RETURN 1", full)

    def fall(mind, **fields):
        before = call("GET /status", mind=mind)["mood"]["valence"]
        return (
            before
            - call("POST /capture", mind=mind, events=[{"text": "My dog died today", **fields}])["mood"][
                "valence"
            ]
        )

    assert fall(full, speaker="Ben") == fall(full, at="2019-01-01T10:00") == 0
    assert fall(full) >= 0.8 * fall(empty) > 0.05


def test_a_known_id_stores_nothing_new_and_other_text_under_it_is_refused_whole(brain, mind, tell, call):
    tell({"id": "a", "text": "first"})
    again = call("POST /capture", events=[{"id": "a", "text": "first"}, {"id": "b", "text": "second"}] * 2)
    assert (again["stored"], again["duplicates"], again["ids"]) == (1, 3, ["a", "b", "a", "b"])
    with pytest.raises(Conflict, match="'a'"):
        tell({"id": "c", "text": "third"}, {"id": "a", "text": "other"})
    assert call("GET /status")["lines"] == 2


def test_assistants_code_and_junk_are_kept_but_teach_nothing(tell, graph, call):
    tell(
        {"text": "Apples ripen in autumn", "speaker": "assistant"},
        "ok",
        "30",
        "🙂",
        "def ripen(apple):\n    return 1",
    )
    assert graph()["concepts"] == {}
    assert call("GET /status")["lines"] == 5


@pytest.mark.parametrize(
    "at",
    ["1660-01-01T09:30:00-00:01", "2023-03-01T23:30:00-08:00", "2024-02-29", "0800-12-25T12:00:00+00:00"],
)
def test_a_line_comes_back_from_the_store_as_it_went_in(open_brain, brain, mind, tell, at):
    text = 'C++ and/or "x" \\ $x (a)-[:B]->(c) \0 我 yesterday'
    [id_] = tell(text, at=at, speaker="Zoë", episode="e", project="p", metadata={"a": [1, {"b": None}]})
    held = brain.engine.minds.get(mind).timeline.line(id_)
    brain.engine.minds.retire(brain.engine.minds.get(mind))
    loaded = brain.engine.minds.get(mind).timeline.line(id_)
    assert (loaded.text, loaded.when) == (text, at)
    assert loaded == held


def test_a_salient_line_makes_a_memory_and_a_synapse_seen_in_three_moments_becomes_core(
    tell, call, clock, synapse
):
    strong = {"valence": 1, "arousal": 1, "dominance": 1}
    tell(*["apple bread"] * 8, vad=strong)
    assert call("GET /snapshot")["last"]["became_memory"]
    assert synapse("apple", "bread")["strength"] == pytest.approx(1.6)
    for core in (False, True):
        clock.advance(seconds=3600)
        tell("bread apple", vad=strong)
        assert synapse("apple", "bread")["core"] is core
    assert call("GET /snapshot")["synapses"][0]["promoted"]


def test_mood_and_the_active_moment_come_back_when_redis_loses_them(brain, mind, tell, call, clock):
    tell("I got the job!")
    before = call("GET /status")
    brain.engine.learn(mind)
    brain.engine.working.redis.delete(key(brain.engine.minds.get(mind).uid))
    brain.engine.minds.retire(brain.engine.minds.get(mind))
    after = call("GET /status")
    assert after["mood"] == before["mood"] != NEUTRAL
    assert after["active_moments"] == before["active_moments"] != []
    assert brain.engine.working.read(brain.engine.minds.get(mind).uid, "mood") == pytest.approx(
        before["mood"]
    )


def test_reading_creates_no_mind(call, mind):
    assert call("GET /status")["revision"] == call("GET /lines")["revision"] == 0
    assert call("POST /consolidate")["revision"] == 0
    assert mind not in [one["name"] for one in call("GET /minds", mind=None)["minds"]]


def test_two_minds_with_the_same_words_and_ids_share_nothing(tell, call, graph, mind):
    other = secrets.token_hex()
    with ThreadPoolExecutor(2) as both:
        both.submit(tell, {"id": "1", "text": "apple bread", "vad": {"valence": 1}})
        both.submit(tell, {"id": "1", "text": "apple cider", "vad": {"valence": 0}}, mind=other)
    assert graph()["synapses"] == {"apple bread": 1}
    assert graph(other)["synapses"] == {"apple cider": 1}
    assert call("GET /status")["mood"]["valence"] > 0.5 > call("GET /status", mind=other)["mood"]["valence"]
    assert [line["text"] for line in call("GET /lines", mind=other)["lines"]] == ["apple cider"]
    assert call("GET /associations", concept="cider")["match"] == "none"


def test_learning_that_a_daemon_left_undone_is_taken_up_once(open_brain, brain, mind, graph):
    with open_brain() as doomed:
        doomed.engine.learner.close()
        doomed.handle(Capture(mind=mind, events=[{"text": "apple bread"}] * 3))
        assert doomed.handle(ShowStatus(mind=mind))["pending"] == 3
    assert mind in brain.engine.catalogue.unlearned()
    brain.engine.learner.resume()
    assert graph()["synapses"] == {"apple bread": 3}


def test_a_block_of_memory_is_not_stored_again(tell, call):
    tell("apple bread")
    block = call("POST /recall", query="apple")["block"]
    reply = call("POST /capture", events=[{"text": f"{block}\nWhat goes with cider?"}, {"text": block}])
    assert (reply["stored"], reply["duplicates"]) == (1, 1)
    assert [line["text"] for line in call("GET /lines")["lines"]] == ["What goes with cider?", "apple bread"]


def test_warming_up_leaves_nothing_behind(brain, driver):
    count = "MATCH (line:Line) WHERE line.text = $text RETURN count(line)"
    brain.warm_up()
    assert driver.execute_query(count, text=WARM_UP_LINE).records[0][0] == 0


@pytest.mark.parametrize("at", ["0001-01-01", "9999-12-31T23:00:00Z"])
def test_a_time_at_the_edge_of_the_calendar_is_refused_for_its_range(call, at):
    refused = call("POST /capture", events=[{"text": "apple", "at": at}], expect=400)["error"]
    assert "outside the years 2 to 9998" in refused
    assert "outside the years" in call("POST /recall", query="apple", at=at, expect=400)["error"]
