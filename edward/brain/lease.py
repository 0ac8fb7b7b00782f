"""The right to change a mind's graph."""

from dataclasses import dataclass, replace
from typing import Any

from edward.brain.mind import Mind
from edward.model import Progress
from edward.store.graph import Transaction
from edward.store.rows import progress_from


@dataclass(slots=True)
class Lease:
    """The sole right to change a mind's Concepts and edges, for one transaction."""

    transaction: Transaction
    uid: str
    progress: Progress
    version: int  # what the graph's version becomes, if it changes

    def run(self, statement: str, /, **parameters: Any) -> list[Any]:
        return self.transaction.run(statement, mind=self.uid, **parameters)

    def advance(self, **progress: Any) -> None:
        self.progress = replace(self.progress, version=self.version, **progress)


def take_lease(mind: Mind, transaction: Transaction) -> Lease | None:
    """None when another daemon has learned or deleted something that this one has not taken in."""
    for progress, erased in transaction.run("learning/lock", mind=mind.uid):
        if progress_from(progress) == mind.progress and erased <= mind.head.revision:
            return Lease(transaction, mind.uid, mind.progress, mind.progress.version + 1)
    return None
