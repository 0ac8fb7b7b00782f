import shutil

import pytest

from edward.errors import Conflict, Unavailable
from edward.ingest.versions import VERSIONS
from edward.models.embedder import fetch_model
from edward.requests.lines import Capture
from edward.requests.recall import Recall


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("MATCH (a)-[n:CHAIN_NEXT]->() SET n.probability = 0.2", "do not sum to 1"),
        (
            "MATCH (a)-[:SYNAPSE]->(b) CREATE (b)-[:SYNAPSE {strength: 1.0, count: 1}]->(a)",
            "wrong way",
        ),
        ("SET a.count = 9", "count more lines"),
        ("DETACH DELETE a", "missing lines"),
        ("MATCH (a)<-[:INVOLVES]-(m) DETACH DELETE m", "not in exactly one Moment"),
    ],
)
def test_damage_is_found_and_a_rebuild_mends_it(tell, call, cypher, graph, damage, finding):
    tell("apple bread cider", "bread dates")
    whole = graph()
    cypher("MATCH (a:Concept {mind: $mind, name: 'apple'}) " + damage)
    assert finding in " ".join(call("GET /invariants")["broken"])
    call("POST /rebuild")
    assert call("GET /invariants")["broken"] == []
    assert graph() == whole


def test_a_rebuild_keeps_all_that_was_authored(tell, call, graph):
    [_, gone] = tell({"text": "nyc pizza", "vad": {"valence": 0.9}}, "secret words")
    call("POST /forget", ids=[gone])
    call("POST /learn", steps="Home -> Park", name="Walk")
    call("POST /concepts/edit", concept="nyc", rename="new york", importance=0.9)
    call("POST /moments/pin", moment=call("GET /moments")["moments"][0]["id"])

    def authored():
        return (
            call("GET /lines")["lines"],
            call("GET /paths")["paths"],
            call("GET /concepts")["concepts"],
            graph(),
        )

    before = authored()
    call("POST /rebuild")
    assert authored() == before
    assert call("POST /capture", events=[{"id": gone, "text": "secret words"}])["stored"] == 0


def test_another_model_is_refused_by_name_until_a_rebuild_even_one_cut_off(
    open_brain, brain, cache, mind, tell, tmp_path
):
    tell("apple bread")
    shutil.copytree(fetch_model(brain.settings, cache), tmp_path / "other")
    question, line = Recall(mind=mind, query="apple"), Capture(mind=mind, events=[{"text": "cider"}])
    with open_brain(EMBEDDING_MODEL=str(tmp_path / "other")) as other:
        for refused in (lambda: other.handle(question), lambda: other.handle(line)):
            with pytest.raises(Conflict, match=r"MiniLM.*edward rebuild"):
                refused()
        other.engine.write(mind, other.derivation._begin_rebuild)
        for refused in (lambda: brain.handle(question), lambda: other.handle(line)):
            with pytest.raises(Unavailable, match="being rebuilt"):
                refused()
        assert mind in other.engine.catalogue.outdated(VERSIONS)
        other.derivation.derive(mind)
        assert other.handle(question)["nodes"][0]["text"] == "apple bread"
        with pytest.raises(Conflict, match="other"):
            brain.handle(question)
