"""Listing, renaming, resetting and deleting whole minds."""

from collections.abc import Callable
from dataclasses import replace

from edward.brain.core import Core
from edward.brain.learner import WIPE_EDGES
from edward.brain.mind import Mind
from edward.brain.requests import MindName, Request, Shape
from edward.errors import Conflict
from edward.replies.minds import MindEmptied, MindList, MindRenamed

PURGE_NODES = 2000


class RenameMind(Request):
    to: MindName


class Minding(Core):
    def list_minds(self, request: Shape) -> MindList:
        """Every mind, with its size."""
        return {
            "minds": [
                {
                    "name": row["name"],
                    "lines": row["lines"],
                    "revision": row["revision"],
                    "created": row["created"],
                }
                for row in self.graph.run("minds/list")
            ]
        }

    def rename_mind(self, request: RenameMind) -> MindRenamed:
        """Gives a mind another name, which must be free."""

        def attempt() -> Mind:
            mind = self.existing(request.mind)
            with mind.writing, mind.learning:
                with self.graph.transaction() as transaction:
                    self.lock(mind, transaction)
                    if not (renamed := transaction.run("minds/rename", mind=mind.uid, name=request.to)):
                        raise Conflict(f"There is already a mind named {request.to!r}.")
                self.minds.retire(mind)
                self.working.publish(replace(mind.head, revision=renamed[0]["revision"]), mind.progress, {})
            return mind

        return {"mind": request.to, "lines": len(self.graph.persist(attempt).timeline.lines)}

    def reset_mind(self, request: Request) -> MindEmptied:
        """Deletes all that a mind holds, and keeps its name."""
        return self._discard(request.mind, renew=True)

    def delete_mind(self, request: Request) -> MindEmptied:
        """Deletes a mind and all that it holds."""
        return self._discard(request.mind, renew=False)

    def purge(self, uid: str) -> None:
        """Deletes the nodes of a mind that has no name. If this is cut off, a chore finishes it."""
        for statement, limit in (("learning/wipe", WIPE_EDGES), ("minds/purge", PURGE_NODES)):
            while self.graph.run(statement, mind=uid, limit=limit)[0]["found"]:
                if self.closing.is_set():
                    return

    def chores(self) -> list[Callable[[], None]]:
        return [*super().chores(), self._purge_discarded]

    def _purge_discarded(self) -> None:
        for row in self.graph.run("minds/discarded"):
            self.purge(row["uid"])

    def _discard(self, name: str, renew: bool) -> MindEmptied:
        def attempt() -> Mind:
            mind = self.existing(name)
            with mind.writing, mind.learning:
                with self.graph.transaction() as transaction:
                    self.lock(mind, transaction)
                    [[revision]] = transaction.run("minds/discard", mind=mind.uid)
                    self.on_erase()
                    if renew:
                        transaction.run("minds/create", **self.minds.new(name))
                self.minds.retire(mind)
                self.working.retire(replace(mind.head, revision=revision))
            return mind

        mind = self.graph.persist(attempt)
        self.purge(mind.uid)
        return {"mind": name, "forgotten": len(mind.timeline.lines)}
