"""Copies a mind's nodes and edges out of Neo4j and into it, whatever properties they have."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache, partial
from itertools import groupby
from typing import Any, NamedTuple, TypeVar, cast

from edward.errors import Unavailable
from edward.store.graph import Graph, RolledBack, Runner

T = TypeVar("T")
R = TypeVar("R")

SECOND_LABELS = frozenset({"Memory", "Person", "Pet", "Place", "Organisation"})
# Every label that a mind's nodes can have.
LABELS = frozenset(
    {"Line", "Moment", "Concept", "Word", "Forgotten", "Fact", "Import", "Region", "Learning"} | SECOND_LABELS
)
# Neo4j holds a transaction in its heap until the commit, at many times the size of its text.
BATCH_ROWS = 2000
BATCH_BYTES = 1_000_000
_OF_THIS_STORE = ("uid", "name", "backed_up", "staged", "discarded")
_SOURCES_AT_ONCE = 200
_THREADS = 2
_DEADLOCK_ATTEMPTS = 20
_TOUCH_SECONDS = 10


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


def head_of(runner: Runner, uid: str) -> dict[str, Any]:
    [[head]] = runner.run("exports/head", mind=uid)
    return _portable(head)


def dump(graph: Graph, uid: str, lines_read: Callable[[], None] | None = None) -> Iterator[Node | Edge]:
    """All nodes, then all edges. The caller must hold the mind still.

    After `lines_read` is called only edges between Concepts remain, which storing a line does not change.
    """
    numbers: dict[int, int] = {}
    for id_, labels, properties, timed in _nodes(graph, uid):
        del properties["mind"]
        yield Node(numbers.setdefault(id_, len(numbers)), labels, properties, timed)
    before_concepts = len(numbers)
    for id_, labels, properties in graph.stream("exports/concepts", mind=uid):
        del properties["mind"]
        yield Node(numbers.setdefault(id_, len(numbers)), labels, properties, [])
    yield from _edges(graph, uid, list(numbers)[:before_concepts], numbers)
    if lines_read:
        lines_read()
    yield from _edges(graph, uid, list(numbers)[before_concepts:], numbers)


def decisions(runner: Runner, uid: str) -> list[Node]:
    """The authored nodes other than Lines: Facts, words, regions, imports and forgotten hashes."""
    return [
        Node(number, labels, {key: value for key, value in pairs if key != "mind"}, timed)
        for number, (_, labels, timed, pairs) in enumerate(
            runner.run("exports/nodes", mind=uid, derived=False)
        )
    ]


def load(
    graph: Graph, uid: str, head: dict[str, Any], elements: Iterable[Node | Edge], check: Callable[[], None]
) -> None:
    """Writes a dump as a mind without a name. `exports/name` then shows it, whole, in one step.

    `check` is called between batches, and may raise to give up.
    """
    graph.run("exports/stage", mind=uid, head=_portable(head))
    made: dict[int, int] = {}
    touched = time.monotonic()
    for kind, run in groupby(elements, type):
        add = _add_edges if kind is Edge else _add_nodes
        size = (lambda _: 0) if kind is Edge else (lambda node: stored_bytes(node.properties))
        for created in _in_parallel(partial(add, graph, uid, made), in_batches(cast("Any", run), size)):
            check()
            if not created:
                raise Unavailable("The restore stood still for so long that it was given up; run it again.")
            if time.monotonic() - touched > _TOUCH_SECONDS:
                graph.run("exports/touch", mind=uid)
                touched = time.monotonic()


def in_batches(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """Runs that are few and small enough for one transaction. An item past the limit goes alone."""
    batch: list[T] = []
    total = 0
    for item in items:
        total += (own := size(item))
        if batch and (len(batch) == BATCH_ROWS or total > BATCH_BYTES):
            yield batch
            batch, total = [], own
        batch.append(item)
    if batch:
        yield batch


def stored_bytes(properties: dict[str, Any]) -> int:
    """About how much room the long values take."""
    texts = (*properties.values(), *properties.get("earlier", ()))
    return sum(len(value) for value in texts if isinstance(value, str | bytes))


def _nodes(graph: Graph, uid: str) -> Iterator[tuple[int, list[str], dict[str, Any], list[str]]]:
    for id_, properties in graph.stream("exports/lines", mind=uid):
        yield id_, ["Line"], properties, ["at"]
    for id_, labels, timed, pairs in graph.stream("exports/nodes", mind=uid, derived=True):
        yield id_, labels, dict(pairs), timed


def _edges(graph: Graph, uid: str, sources: list[int], numbers: dict[int, int]) -> Iterator[Edge]:
    def read(start: int) -> Any:
        return graph.run(
            "exports/edges", mind=uid, batch={"nodes": sources[start : start + _SOURCES_AT_ONCE]}
        )

    for [[edges]] in _in_parallel(read, range(0, len(sources), _SOURCES_AT_ONCE)):
        for kind, source, target, properties in edges:
            timed = []
            if (updated := properties.pop("last_updated", None)) is not None:
                properties["last_updated"], timed = _iso(updated), ["last_updated"]
            yield Edge(kind, numbers[source], numbers[target], properties, timed)


@lru_cache(4096)
def _iso(epoch_milliseconds: int) -> str:
    at = datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=epoch_milliseconds)
    return at.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _add_nodes(graph: Graph, uid: str, made: dict[int, int], nodes: list[Node]) -> bool:
    rows = []
    for number, labels, held, timed in nodes:
        properties = held | {"mind": uid}
        rows.append([number, labels, properties, [[key, properties.pop(key)] for key in timed]])
    created = _write_once(graph, "exports/add_nodes", uid, {"nodes": rows})
    made.update(created)
    return bool(created)


def _add_edges(graph: Graph, uid: str, made: dict[int, int], edges: list[Edge]) -> bool:
    times: dict[str, int] = {}
    rows = []
    for kind, source, target, held, timed in edges:
        properties = dict(held)
        place = (
            times.setdefault(properties.pop("last_updated"), len(times)) if "last_updated" in timed else None
        )
        rows.append([kind, made[source], made[target], properties, place])
    return bool(_write_once(graph, "exports/add_edges", uid, {"edges": rows, "times": list(times)}))


def _write_once(graph: Graph, statement: str, uid: str, batch: dict[str, Any]) -> Any:
    """A batch is not safe to repeat, so it is sent again only when Neo4j says that it was rolled back."""
    for attempt in range(_DEADLOCK_ATTEMPTS):
        with suppress(RolledBack):
            [[result]] = graph.stream(statement, mind=uid, batch=batch)
            return result
        time.sleep(0.05 * attempt)
    raise Unavailable("Neo4j kept refusing a part of the copy; run this again.")


def _in_parallel(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """The results in order. Only a few items are taken ahead, so that a large mind never lies in memory."""
    with ThreadPoolExecutor(_THREADS) as pool:
        running = deque[Any]()
        for item in items:
            running.append(pool.submit(work, item))
            if len(running) > _THREADS:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _portable(head: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in head.items() if key not in _OF_THIS_STORE}
