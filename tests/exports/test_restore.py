import gzip
import io
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from edward.errors import BadInput, Conflict, Unavailable
from edward.exports import mind_file
from edward.requests.admin import ResetMind
from edward.requests.base import Request
from edward.requests.lines import Forget
from edward.requests.transfer import Export
from edward.store.dump import LABELS, SECOND_LABELS, dump, load
from edward.store.statements import load_statements

NODES = "MATCH (n {mind: $mind}) RETURN labels(n) AS labels, n {.*, mind: null} AS held"
EDGES = """MATCH (a {mind: $mind})-[edge]->(b)
RETURN coalesce(a.id, a.name) AS a, type(edge) AS type, coalesce(b.id, b.name) AS b, edge {.*} AS held"""


@pytest.fixture
def filled(brain, mind, tell):
    tell(
        {"text": "The plague is in the city", "at": "1665-06-07"},
        {"text": "Undated thought", "at": "unknown"},
    )
    tell("I live in Porto", "My dog died today and I am heartbroken", metadata={"tags": ["home"]})
    tell({"id": "secret", "text": "The zanzibar code"})
    brain.handle(Forget(mind=mind, ids=["secret"]))


@pytest.fixture
def exported(brain, mind):
    def exported():
        brain.exports.export(Export(mind=mind), file := io.BytesIO())
        return file.getvalue()

    return exported


@pytest.fixture
def restore(brain, mind):
    return lambda data, to=f"{mind}-copy": brain.restores.restore(Request(mind=to), io.BytesIO(data))[
        "minds"
    ][0]


def canonical(rows):
    return sorted(json.dumps(row, sort_keys=True, default=repr) for row in rows)


def test_a_restored_mind_is_the_same_mind(filled, brain, mind, clock, edward, http, cypher, tmp_path):
    copy, path = f"{mind}-copy", tmp_path / "mind.jsonl.gz"
    edward("export", path)
    edward("restore", path, "--mind", copy)
    for query in (NODES, EDGES):
        assert canonical(cypher(query)) == canonical(cypher(query, mind=copy)) != []

    def seen_by(name):
        recalled = http.post("/recall", json={"mind": name, "query": "my dog", "reinforce": False}).json()
        mood = http.get("/status", params={"mind": name}).json()["mood"]
        facts = http.get("/profile", params={"mind": name}).json()["facts"]
        assert [fact["value"] for fact in facts if fact["slot"] == "city"] == ["Porto"]
        return recalled["nodes"], recalled["associations"], mood, facts

    assert seen_by(mind) == seen_by(copy)
    again = http.post("/capture", json={"mind": copy, "events": [{"id": "secret", "text": "Back"}]}).json()
    assert again["stored"] == 0
    assert b"zanzibar" not in gzip.decompress(path.read_bytes())
    assert path.stat().st_mode & 0o077 == 0


def test_every_label_that_a_mind_can_have_is_exported():
    statements = load_statements()
    scoped = {label for text in statements.values() for label in re.findall(r":(\w+) \{mind: ", text)}
    read = "".join(statements[f"exports/{name}"] for name in ("lines", "concepts", "nodes"))
    assert scoped == set(re.findall(r":(\w+) \{mind: ", read)) == LABELS - SECOND_LABELS


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[: data.rindex(b'{"sha256"')],
        lambda data: data.replace(b"Porto", b"Leeds"),
        lambda data: gzip.compress(data)[:-3],
        lambda data: data.replace(b'{"edward_export":1', b'{"edward_export":99'),
        lambda data: b'{"text": "an event"}',
    ],
)
def test_a_damaged_file_is_refused_before_anything_is_written(filled, exported, restore, monkeypatch, damage):
    monkeypatch.setattr("edward.services.restores.load", lambda *_: pytest.fail("It began to write."))
    with pytest.raises(BadInput):
        restore(damage(exported()))


def test_only_an_empty_mind_is_restored_into(filled, brain, mind, exported, restore):
    data = exported()
    with pytest.raises(Conflict, match="not empty"):
        restore(data, mind)
    brain.handle(ResetMind(mind=mind))
    assert restore(data, mind)["lines"] == len(brain.engine.minds.get(mind).timeline.lines) == 4


def test_a_cut_off_restore_leaves_no_half_mind(filled, brain, mind, exported, restore, driver, monkeypatch):
    staged = []

    def cut_off(graph, uid, head, elements, check):
        staged.append(uid)
        load(graph, uid, head, list(elements)[:3], check)
        raise Unavailable("Cut off.")

    monkeypatch.setattr("edward.services.restores.load", cut_off)
    with pytest.raises(Unavailable):
        restore(data := exported())
    assert not brain.engine.minds.get(f"{mind}-copy").exists
    # A daemon that was killed leaves its restore for a chore to find.
    file = io.BytesIO(data)
    load(brain.engine.graph, f"{mind}-killed", *mind_file.read(file), check=list)
    driver.execute_query("MATCH (m:Mind {uid: $uid}) SET m.staged = 0", uid=f"{mind}-killed")
    brain.restores.abandon_stale_restores()
    left = "MATCH (n) WHERE n.mind IN $uids OR n.uid IN $uids RETURN n"
    assert driver.execute_query(left, uids=[*staged, f"{mind}-killed"]).records == []


def test_an_export_during_writes_is_of_one_revision(brain, mind, tell, exported, restore, cypher):
    def write():
        for _ in range(20):
            tell("red kite", "red kite")

    tell("red kite", "red kite")
    writer = threading.Thread(target=write)
    writer.start()
    lines = restore(exported())["lines"]
    writer.join()
    counts = cypher(
        "MATCH (:Concept {mind: $mind})-[e:CHAIN_NEXT]->() RETURN e.count AS n", mind=f"{mind}-copy"
    )
    assert (lines % 2, counts) == (0, [{"n": lines}])


def test_lines_can_be_stored_while_the_graph_is_exported(filled, brain, mind, tell):
    with brain.exports.dumping(mind) as (_, elements):
        next(element for element in elements if getattr(element, "type", None) == "SYNAPSE")
        writer = threading.Thread(target=tell, args=["heartbroken dog"])
        writer.start()
        writer.join(20)
        assert not writer.is_alive()
        assert {edge.properties["count"] for edge in elements} == {1}


def test_other_minds_learn_and_this_one_is_recalled_during_an_export(
    filled, brain, mind, tell, call, wait_until
):
    with brain.exports.dumping(mind) as (_, elements):
        next(element for element in elements if getattr(element, "type", None) == "SYNAPSE")
        with ThreadPoolExecutor() as pool:
            pool.submit(tell, "A line that must wait to be learned").result()
            pool.submit(tell, "Otters juggle pebbles", mind=f"{mind}-other").result()
        assert call("POST /recall", query="my dog")["nodes"]
        wait_until(lambda: not call("GET /status", mind=f"{mind}-other")["pending"])
        assert call("GET /status")["pending"] == 1


def test_a_mind_of_many_huge_lines_is_loaded_read_and_purged_within_the_default_heap(
    brain, mind, tell, exported, driver
):
    tell("Short")
    head, elements = mind_file.read(io.BytesIO(exported()))
    line, graph, text = next(elements), brain.engine.graph, "long text " * 100_000
    huge = (
        line._replace(number=n, properties=line.properties | {"id": str(n), "text": text}) for n in range(150)
    )
    load(graph, uid := f"{mind}-huge", head, huge, check=list)
    assert sum(len(node.properties["text"]) for node in dump(graph, uid)) == 150_000_000
    brain.minds.purge(uid)
    assert driver.execute_query("MATCH (n) WHERE $uid IN [n.mind, n.uid] RETURN 1", uid=uid).records == []
