"""The right to change a mind's graph."""

from dataclasses import dataclass, replace
from typing import Any, Self

from edward.engine.mind import Mind
from edward.model import Progress
from edward.store.mind_store import MindStore


@dataclass(slots=True)
class Lease:
    """The sole right to change a mind's Concepts and edges, for one transaction."""

    mind: Mind
    store: MindStore
    progress: Progress
    lived: float

    @classmethod
    def take(cls, mind: Mind, store: MindStore, lived: float) -> Self | None:
        """None when another daemon has learned or deleted something that this one has not taken in."""
        progress, erased = store.learning.lock() or (None, 0)
        in_step = progress == mind.progress and erased <= mind.head.revision
        return cls(mind, store, mind.progress, lived) if in_step else None

    @property
    def version(self) -> int:
        """What the graph's version becomes, if it changes."""
        return self.mind.progress.version + 1

    def advance(self, **progress: Any) -> None:
        """Notes that this transaction changes the graph."""
        self.progress = replace(self.progress, version=self.version, **progress)

    def save(self) -> None:
        if self.progress != self.mind.progress:
            self.store.learning.save(self.progress)
