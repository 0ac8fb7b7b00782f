"""Copies a mind's nodes and edges out of Neo4j and into it, whatever properties they have."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from edward.errors import Unavailable
from edward.store.graph import Graph

# Every label that a mind's nodes can have. `exports/nodes` reads them all.
LABELS = frozenset(
    {"Line", "Moment", "Memory", "Concept", "Word", "Forgotten", "Fact", "Import", "Region", "Learning"}
)
_OF_THIS_STORE = ("uid", "name", "backed_up", "staged", "discarded")
_SOURCES_AT_ONCE = 200
_ROWS_AT_ONCE = 2000
_CHARS_AT_ONCE = 1_000_000


class Node(NamedTuple):
    number: int  # its place in the dump, from 0
    labels: list[str]
    properties: dict[str, Any]
    timed: list[str]  # the properties that are times, here as ISO 8601 text


class Edge(NamedTuple):
    type: str
    source: int
    target: int
    properties: dict[str, Any]
    timed: list[str]


def head_of(graph: Graph, uid: str) -> dict[str, Any]:
    [[head]] = graph.run("exports/head", mind=uid)
    return _portable(head)


def dump(graph: Graph, uid: str, lines_read: Callable[[], None] | None = None) -> Iterator[Node | Edge]:
    """All nodes, then all edges. The caller must hold the mind still.

    After `lines_read` is called only edges between Concepts remain, which storing a line does not change.
    """
    numbers: dict[str, int] = {}
    concepts: list[str] = []
    others: list[str] = []
    for element, labels, timed, pairs in graph.stream("exports/nodes", mind=uid):
        properties = dict(pairs)
        del properties["mind"]
        (concepts if "Concept" in labels else others).append(element)
        yield Node(numbers.setdefault(element, len(numbers)), labels, properties, timed)
    yield from _edges(graph, uid, others, numbers)
    if lines_read:
        lines_read()
    yield from _edges(graph, uid, concepts, numbers)


def _edges(graph: Graph, uid: str, elements: list[str], numbers: dict[str, int]) -> Iterator[Edge]:
    for start in range(0, len(elements), _SOURCES_AT_ONCE):
        for source, edges in graph.stream(
            "exports/edges", mind=uid, nodes=elements[start : start + _SOURCES_AT_ONCE]
        ):
            for kind, target, timed, pairs in edges:
                yield Edge(kind, numbers[source], numbers[target], dict(pairs), timed)


def load(graph: Graph, uid: str, head: dict[str, Any], elements: Iterable[Node | Edge]) -> None:
    """Writes a dump as a mind without a name. `exports/name` then shows it, whole, in one step."""
    graph.run("exports/stage", mind=uid, head=_portable(head))
    made: dict[int, str] = {}
    # A batch is not safe to repeat, so each is streamed: `run` would send it again after a lost reply.
    for nodes, edges in _batches(elements):
        if nodes:
            [[created]] = graph.stream(
                "exports/add_nodes", mind=uid, nodes=[node._asdict() for node in nodes]
            )
            made.update(created)
        else:
            rows = [
                [edge.type, made[edge.source], made[edge.target], edge.properties, edge.timed]
                for edge in edges
            ]
            [[created]] = graph.stream("exports/add_edges", mind=uid, edges=rows)
        if not created:
            raise Unavailable("The restore stood still for so long that it was given up; run it again.")


def _portable(head: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in head.items() if key not in _OF_THIS_STORE}


def _batches(elements: Iterable[Node | Edge]) -> Iterator[tuple[list[Node], list[Edge]]]:
    """Batches of nodes alone, then of edges alone."""
    nodes: list[Node] = []
    edges: list[Edge] = []
    size = 0
    for element in elements:
        full = len(nodes) + len(edges) >= _ROWS_AT_ONCE or size >= _CHARS_AT_ONCE
        if full or (nodes and isinstance(element, Edge)):
            yield nodes, edges
            nodes, edges, size = [], [], 0
        if isinstance(element, Edge):
            edges.append(element)
        else:
            nodes.append(element)
            size += sum(len(value) for value in element.properties.values() if isinstance(value, str | bytes))
    if nodes or edges:
        yield nodes, edges
