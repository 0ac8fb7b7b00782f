"""Neo4j gives nulls for the properties of a node that is deleted while a query reads it."""

import pytest


@pytest.mark.parametrize("change", ["REMOVE c.name", "REMOVE c.probabilities", "SET c.strengths = []"])
def test_a_concept_that_is_read_in_part_is_left_out(brain, mind, tell, cypher, change):
    tell("apple bread")
    brain.engine.learn(mind)
    cypher(f"MATCH (c:Concept {{mind: $mind, name: 'apple'}}) {change}")
    stored = brain.engine.store(brain.engine.minds.get(mind).uid).concepts
    assert [concept.name for concept, _ in stored.since(0)] == ["bread"]
    cypher("MATCH (c:Concept {mind: $mind}) DETACH DELETE c")


def test_a_line_that_is_read_empty_is_left_out(brain, mind, tell, cypher):
    tell("apple", "bread")
    cypher("MATCH (l:Line {mind: $mind, text: 'apple'}) SET l = {mind: l.mind, revision: l.revision}")
    stored = brain.engine.store(brain.engine.minds.get(mind).uid).lines
    assert [line.text for line in stored.since(0)] == ["bread"]
    cypher("MATCH (l:Line {mind: $mind}) WHERE l.id IS NULL DETACH DELETE l")


def test_an_edge_or_a_concept_that_is_read_with_nulls_is_left_out(brain, mind, tell, cypher):
    tell("apple bread", "apple cider")
    brain.engine.learn(mind)
    cypher("MATCH (c:Concept {mind: $mind, name: 'bread'})-[edge]-(:Concept) REMOVE edge.count, c.lived")
    stored = brain.engine.store(brain.engine.minds.get(mind).uid).concepts
    assert [synapse.concept for synapse in stored.strongest(["apple"], 5, 0.0)["apple"]] == ["cider"]
    assert [successor.concept for successor in stored.successors("apple", 5)] == ["cider"]
    assert list(stored.last_used(["bread", "cider"])) == ["cider"]
    cypher("MATCH (c:Concept {mind: $mind}) DETACH DELETE c")
