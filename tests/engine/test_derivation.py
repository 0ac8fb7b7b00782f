"""What older code derived is derived anew. The export beside this file was written by release 0.1.0."""

import secrets
from pathlib import Path

import pytest

from edward.engine import derivation
from edward.errors import Unavailable
from edward.ingest import versions
from edward.requests.admin import ShowStatus
from edward.requests.base import Request
from edward.requests.lines import Capture

RELEASED = Path(__file__).with_name("release-0.1.0.jsonl")
AGE = """MATCH (line:Line {mind: $mind}) WHERE line.id IS NOT NULL
    SET line.versions = [0, 0, 0, 0, 0, 0], line.tokens = ['stale'] + line.tokens
    WITH count(*) AS lines MATCH (mind:Mind {uid: $mind}) SET mind.versions = [0, 0, 0, 0, 0, 0]"""


@pytest.fixture
def aged(brain, mind, tell, call, cypher, graph, monkeypatch):
    """A mind whose lines older code read, and whose graph was taught what that code saw in them."""
    monkeypatch.setattr(derivation, "BATCH_LINES", 2)
    ids = tell("apple bread", "bread cider", "cider zanzibar", "dates eggs", "I live in Leeds")
    whole = graph()
    cypher(AGE)
    brain.engine.minds.retire(brain.engine.minds.get(mind))
    brain.engine.write(mind, lambda change: change.derive_again(graph=True))
    assert graph()["concepts"]["stale"] == call("GET /status")["unread"] == 5
    return ids, whole


def between_batches(brain, monkeypatch, work):
    read, calls = brain.derivation._read, []

    def reading(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            work()
        return read(*arguments)

    monkeypatch.setattr(brain.derivation, "_read", reading)
    return calls


def test_an_export_of_the_first_release_opens_whole_and_gains_what_is_new(brain, mind, call, wait_until):
    def authored():
        return (
            [(one["id"], one["text"], one["project"], one["pinned"]) for one in call("GET /lines")["lines"]],
            call("GET /paths")["paths"],
            call("GET /facts")["facts"],
            call("GET /lines", ids=["dog"])["lines"][0]["vad"]["valence"],
            [(one["name"], one["importance"]) for one in call("GET /concepts", start="new york")["concepts"]],
        )

    def race_day():
        return call("POST /recall", query="Leeds Half", k=1)["nodes"][0]["dates"][0]["first"]

    with RELEASED.open("rb") as file:
        brain.restores.restore(Request(mind=mind), file)
    before = authored()
    assert (call("GET /status")["unread"], race_day(), len(before[0])) == (6, "2025-05-10", 6)
    assert mind in brain.engine.catalogue.outdated(versions.VERSIONS)
    brain.derivation.derive(mind)
    wait_until(lambda: not call("GET /status")["pending"])
    assert (race_day(), authored()) == ("2026-05-10", before)
    assert mind not in brain.engine.catalogue.outdated(versions.VERSIONS)
    assert call("GET /invariants")["broken"] == []
    assert call("POST /capture", events=[{"id": "gone", "text": "again"}])["forgotten"] == ["gone"]


def test_recall_writes_and_forgetting_go_on_meanwhile(brain, mind, tell, call, graph, aged, monkeypatch):
    def meanwhile():
        assert call("GET /status")["unread"] == 3
        assert call("POST /recall", query="dates eggs", k=1)["nodes"][0]["text"] == "dates eggs"
        tell("figs grapes")
        call("POST /forget", ids=[aged[0][2]])
        assert "zanzibar" not in graph()["concepts"]

    between_batches(brain, monkeypatch, meanwhile)
    brain.derivation.derive(mind)
    tell(
        "apple bread",
        "bread cider",
        "dates eggs",
        "I live in Leeds",
        "figs grapes",
        mind=(new := secrets.token_hex()),
    )
    assert graph() == graph(new)
    assert call("GET /invariants")["broken"] == []


def test_work_that_is_cut_off_carries_on_where_it_stopped(brain, open_brain, mind, graph, aged, monkeypatch):
    with open_brain() as first:
        between_batches(first, monkeypatch, first.engine.closing.set)
        with pytest.raises(Unavailable, match="carries on"):
            first.derivation.derive(mind)
    with open_brain() as second:
        assert second.handle(ShowStatus(mind=mind))["unread"] == 3
        second.derivation.derive(mind)
    brain.engine.learner.resume()
    assert graph() == aged[1]


def test_a_rebuild_that_is_cut_off_refuses_no_write_and_is_taken_up_at_once(
    brain, open_brain, mind, tell, graph, monkeypatch
):
    monkeypatch.setattr(derivation, "BATCH_LINES", 1)
    tell("apple bread", "apple bread")
    with open_brain() as killed:
        between_batches(killed, monkeypatch, killed.engine.closing.set)
        with pytest.raises(Unavailable):
            killed.derivation.rebuild(mind)
    with open_brain() as restarted:
        restarted.handle(Capture(mind=mind, events=[{"text": "apple bread"}]))
        monkeypatch.setattr(restarted.engine.catalogue, "outdated", lambda versions: [])
        restarted.derivation.derive_stale()
        assert not restarted.engine.minds.get(mind).head.rebuilding
    brain.engine.learner.resume()
    assert graph()["synapses"] == {"apple bread": 3}
