"""Fills an empty store with all that another holds now, and so with nothing that was deleted from it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from edward.errors import Conflict
from edward.store.dump import Edge, Node, dump, load
from edward.store.graph import Graph

CHECK_EVERY = 500


class Census(NamedTuple):
    nodes: int
    edges: int
    minds: list[dict[str, object]]


def copy_store(source: Graph, target: Graph, check: Callable[[], None]) -> Census:
    """The caller keeps writers from `source`. `check` is called often, and may raise to give the copy up."""
    if source.run("store/stale_restores", idle=-1):
        raise Conflict("A restore is under way; compact when it is done.")
    census = _census(source)
    for mind in census.minds:
        head = source.run("minds/find", name=mind["name"])[0]["head"]
        [[head]] = source.run("exports/head", mind=(uid := head["uid"]))
        load(target, uid, head, _checked(dump(source, uid), check))
        target.run("exports/name", mind=uid, name=head["name"])
        target.run("exports/backed_up", mind=uid, now=head.get("backed_up"))
    for [token] in source.run("tokens/list"):
        target.run("tokens/create", token=token)
    check()
    if not census == _census(target) == _census(source):
        raise Conflict(
            "The store holds or has gained something that Edward did not put there, so it was left as it is."
        )
    return census


def _census(graph: Graph) -> Census:
    [[nodes, edges]] = graph.run("store/size")
    return Census(nodes, edges, [row.data() for row in graph.run("minds/list")])


def _checked(elements: Iterable[Node | Edge], check: Callable[[], None]) -> Iterator[Node | Edge]:
    for count, element in enumerate(elements):
        if count % CHECK_EVERY == 0:
            check()
        yield element
