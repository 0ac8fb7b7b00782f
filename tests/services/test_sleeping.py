import secrets

import pytest

NEUTRAL = {"valence": 0.5, "arousal": 0.5, "dominance": 0.5}
STRENGTHS = """MATCH (a:Concept {mind: $mind})-[s:SYNAPSE]->(b) WHERE a.name IS NOT NULL
    RETURN a.name, b.name, round(s.strength, 9) AS strength ORDER BY a.name, b.name"""
KITCHEN = ["flour butter oven", "butter sugar oven", "flour sugar pastry", "pastry oven butter"]
GARDEN = ["tulip soil spade", "soil compost spade", "tulip compost seeds", "seeds spade soil"]


@pytest.fixture
def live(tell, clock):
    """Advances the lived clock, which a silence moves by a week at most."""

    def live(days, **which):
        for _ in range(days // 6):
            clock.advance(days=6)
            tell("ok", **which)

    return live


def test_a_year_away_loses_no_line_and_one_sleep_does_what_many_do(tell, call, cypher, clock):
    nightly = secrets.token_hex()
    said = [f"apple note{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(50)]
    tell(*said, vad=NEUTRAL)
    tell(*said, vad=NEUTRAL, mind=nightly)
    for days in [1] * 10 + [390]:
        clock.advance(days=days)
        call("POST /consolidate", mind=nightly)
    call("POST /consolidate")
    assert cypher(STRENGTHS) == cypher(STRENGTHS, nightly)
    assert cypher(STRENGTHS)[0]["strength"] == pytest.approx(1 / (10.5 * 2 ** (7 / 60) - 0.5))
    for text in said:
        assert call("POST /recall", query=text, k=1, reinforce=False)["nodes"][0]["text"] == text


def test_every_reader_sees_the_same_fading_before_sleep_writes_it_down(
    brain, mind, tell, call, live, synapse
):
    tell("apple bread", vad=NEUTRAL)
    synapse("apple", "bread")
    live(60)
    expected = 1 / 20.5
    assert call("GET /associations", concept="apple")["associations"][0]["strength"] == pytest.approx(
        expected
    )
    assert call("POST /recall", query="apple", reinforce=False)["associations"][0][
        "strength"
    ] == pytest.approx(expected)
    call("POST /consolidate")
    assert synapse("apple", "bread")["strength"] == pytest.approx(expected)
    live(60)
    tell("apple bread", vad=NEUTRAL)
    assert synapse("apple", "bread")["strength"] == pytest.approx(1 / 41.5 + 0.1)


def test_sleep_prunes_what_faded_but_never_a_core_edge_a_path_or_a_line(
    brain, tell, call, live, graph, synapse, monkeypatch
):
    monkeypatch.setattr("edward.engine.learner.SWEEP_EVERY_DAYS", 9999)
    for episode in "abc":
        tell(*["apple bread"] * 4, vad=NEUTRAL, episode=episode)
    tell("cider dates apple", vad=NEUTRAL, episode="d")
    call("POST /learn", steps="Home -> Park")
    core = synapse("apple", "bread")
    live(300)
    before = graph()
    dry = call("POST /consolidate", dry_run=True)
    assert graph() == before
    slept = call("POST /consolidate")
    assert slept == dry | {"dry_run": False, "regions": 0}
    assert (slept["synapses_pruned"], slept["concepts_pruned"], slept["moments_moved"]["forgotten"] >= 4) == (
        4,
        2,
        True,
    )
    assert graph()["concepts"].keys() == {"apple", "bread", "home", "park"}
    assert core["core"] and synapse("apple", "bread") == core
    assert call("POST /recall", query="cider")["nodes"][0]["text"] == "cider dates apple"
    assert [one["concept"] for one in call("GET /think", concept="home")["thoughts"]] == ["park"]
    assert call("GET /invariants")["broken"] == []


def test_each_batch_does_a_share_of_the_pruning(tell, live, graph):
    tell("cider dates", vad=NEUTRAL)
    graph()
    live(300)
    for _ in range(3):
        live(6)
        graph()
    assert graph()["concepts"] == {}


def test_use_wakes_a_moment_and_frequent_use_makes_it_a_memory(brain, mind, tell, call, live):
    tell("apple bread", vad=NEUTRAL, episode="old")
    live(96)

    def old():
        return call("GET /moments", limit=100)["moments"][-1]

    assert (old()["state"], call("GET /concepts")["concepts"][0]["state"]) == ("dormant", "dormant")
    for _ in range(5):
        call("POST /recall", query="apple bread", k=1)
    brain.uses.write(mind)
    assert (old()["state"], old()["memory"]) == ("active", True)
    assert call("GET /concepts")["concepts"][0]["state"] == "active"


def test_recall_strengthens_a_synapse_up_to_a_cap_and_raises_no_revision(brain, mind, tell, synapse, clock):
    ids = tell("apple bread", vad=NEUTRAL)
    with brain.engine.read(mind, learned=True) as view:
        pass
    revision = view.head.revision
    for times, expected in ((2, 0.14), (100, 0.6)):
        for _ in range(times):
            brain.uses.note(view, ids, ["apple", "bread"])
        brain.uses.write(mind)
        assert synapse("apple", "bread")["strength"] == pytest.approx(expected)
    assert not synapse("apple", "bread")["core"]
    assert brain.engine.minds.get(mind).head.revision == revision


def test_a_mind_falls_due_for_sleep_a_day_after_its_last(brain, mind, tell, call, clock):
    def due():
        return mind in [
            row["name"] for row in brain.engine.graph.run("sleep/due", before=clock() - 86_400, limit=10**6)
        ]

    tell("apple bread")
    assert not due()
    clock.advance(days=2)
    assert due()
    call("POST /consolidate")
    assert not due()


def test_a_regions_name_and_its_deletion_survive_the_next_sleep(tell, call):
    tell(*KITCHEN, *GARDEN)
    assert call("POST /consolidate")["regions"] == 2
    kitchen, garden = sorted(
        call("GET /regions")["regions"], key=lambda region: "oven" not in region["words"]
    )
    assert set(kitchen["words"]) == {"flour", "butter", "oven", "sugar", "pastry"}
    call("POST /regions/rename", region=kitchen["id"], name="Baking")
    call("POST /regions/delete", region=garden["id"])
    tell("yeast flour oven", "rake soil spade")
    call("POST /consolidate")
    assert [(one["name"], one["size"]) for one in call("GET /regions")["regions"]] == [("Baking", 6)]


@pytest.mark.parametrize(
    "days", [-400, 400], ids=["the clock jumps back", "the machine wakes from a long suspend"]
)
def test_a_leap_of_the_clock_loses_nothing_and_wipes_nothing(tell, call, clock, synapse, days):
    tell("apple bread", vad=NEUTRAL)
    call("POST /consolidate")
    clock.advance(days=days)
    tell("apple bread", vad=NEUTRAL)
    call("POST /consolidate")
    assert 0.19 < synapse("apple", "bread")["strength"] <= 0.2 + 1e-9
    assert len(call("POST /recall", query="apple")["nodes"]) == 2
    assert call("GET /invariants")["broken"] == []
