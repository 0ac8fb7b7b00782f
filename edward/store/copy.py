"""Fills an empty store with all that another holds, and so with nothing that was deleted from it.

Writes go on meanwhile. Each mind is dumped at one revision, and its later writes are replayed on the copy.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

from edward.errors import Conflict
from edward.store.gate import GateBusy, WriteLog
from edward.store.graph import Graph

CLOSE_SECONDS = 2
PATIENCE_SECONDS = 120
# Played again, these could meet other names, or other nodes under their LIMIT, than they first did.
UNREPEATABLE = frozenset({"minds/discard", "minds/rename", "learning/wipe", "exports/stage"})


class Outrun(Conflict):
    def __init__(self) -> None:
        super().__init__("Minds kept being deleted, renamed, rebuilt or restored; compact when that is done.")


class Census(NamedTuple):
    nodes: int
    edges: int
    minds: list[tuple[str, int, int]]  # each one's name, revision and number of lines


class StoreCopy:
    """`check` is called often, and may raise to give the copy up."""

    def __init__(self, source: Graph, target: Graph, check: Callable[[], None]) -> None:
        self._source, self._target, self._check = source, target, check
        self._log = WriteLog(())

    @contextmanager
    def recording(self) -> Iterator[dict[str, str]]:
        """Copies the tokens, and gives the uid of each mind that the caller must copy, by its name."""
        source = self._source
        try:
            with self._gate_closed():
                if source.run("store/stale_restores", idle=-1):
                    raise Conflict("A restore is under way; compact when it is done.")
                if source.run("minds/discarded"):
                    raise Outrun
                minds = {name: uid for name, uid, _ in source.run("store/revisions")}
                tokens = source.run("tokens/list")
                source.gate.log = self._log = WriteLog(minds.values())
            for [token] in tokens:
                self._target.run("tokens/create", token=token)
            yield minds
        finally:
            source.gate.log = None

    def follow(self, uid: str) -> None:
        """Call it while the mind is held at the revision that is copied."""
        if uid not in self._log.uncopied:
            raise Outrun
        self._log.uncopied.remove(uid)

    def name(self, uid: str, name: str) -> None:
        """Shows a mind that has been loaded into the copy."""
        self._target.run("exports/name", mind=uid, name=name)
        for [head] in self._source.run("exports/head", mind=uid):
            self._target.run("exports/backed_up", mind=uid, now=head.get("backed_up"))

    @contextmanager
    def caught_up(self) -> Iterator[Census]:
        """Holds all writers, with the copy equal to the store."""
        # Neo4j plans a statement on first use, which should not happen while writers wait.
        _census(self._target)
        with self._gate_closed():
            self._replay()
            if (census := _census(self._source)) != _census(self._target):
                raise Conflict(
                    "The store holds or has gained something that Edward did not put there, so it was left"
                    " as it is."
                )
            self._source.gate.log = None
            yield census

    @contextmanager
    def _gate_closed(self) -> Iterator[None]:
        deadline = time.monotonic() + PATIENCE_SECONDS
        with ExitStack() as held:
            while True:
                self._replay()
                with suppress(GateBusy):
                    held.enter_context(self._source.gate.closed(CLOSE_SECONDS))
                    break
                if time.monotonic() > deadline:
                    raise GateBusy
                # Something long is inside, such as an export. Writers get their full speed back meanwhile.
                time.sleep(CLOSE_SECONDS)
            yield

    def _replay(self) -> None:
        self._check()
        for writes in self._log.drain():
            self._check()
            if any(statement in UNREPEATABLE for statement, _ in writes):
                raise Outrun
            if writes:
                with self._target.transaction() as transaction:
                    for statement, parameters in writes:
                        transaction.run(statement, **parameters)
        if not self._log.is_complete:
            raise Conflict("The connection to Neo4j was lost during the copy; compact again.")


def _census(graph: Graph) -> Census:
    [[nodes, edges]] = graph.run("store/size")
    return Census(
        nodes, edges, [(name, revision, lines) for name, revision, _, lines in graph.run("minds/list")]
    )
