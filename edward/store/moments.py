"""A mind's Moments."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from edward.config import Settings
from edward.memory.timeline import RecallContext, Summary
from edward.store.repository import Repository


class StoredMoment(NamedTuple):
    """What only the graph holds of a Moment."""

    used: float  # the lived time of its last recall
    recall_context: str | None


class Regrouped(NamedTuple):
    summary: Summary
    was: str  # the id of the node that it is written to
    concepts: Collection[str]
    moved: list[str]  # the lines that left another Moment for it


class SweptMoment(NamedTuple):
    id: str
    state: str
    lived: float
    used: float
    memory: bool
    pinned: bool
    often: bool  # recalled often enough to become a Memory


class MomentRepository(Repository):
    def read(self, ids: Sequence[str]) -> dict[str, StoredMoment]:
        return {id_: StoredMoment(*rest) for id_, *rest in self._run("moments/read", ids=ids)}

    def regroup(self, moments: Iterable[Regrouped], emptied: Sequence[str]) -> None:
        rows = [
            moment_row(one.summary, one.was, self._settings)
            | {"concepts": dict.fromkeys(one.concepts, True), "moved": one.moved}
            for one in moments
        ]
        self._run("moments/regroup", moments=rows, emptied=emptied)

    def stand_out(self, ids: Collection[str]) -> None:
        """Records all the Moments that are Memories because they stand out."""
        salient, often = self._settings.MEMORY_MIN_SALIENCE, self._settings.MEMORY_MIN_USES
        self._run("moments/stand_out", ids=dict.fromkeys(ids, True), salient=salient, often=often)

    def naming(self, names: Collection[str]) -> list[str]:
        """The ids of the Moments whose recall context names any of some Concepts or Moments."""
        return [id_ for [id_] in self._run("moments/naming", names=dict.fromkeys(names, True))]

    def describe(self, contexts: Mapping[str, RecallContext]) -> None:
        self._run(
            "moments/describe", contexts=[{"id": id_, **one._asdict()} for id_, one in contexts.items()]
        )

    def place(self, groups: Iterable[tuple[Summary, list[str]]]) -> None:
        """Puts lines, by id, in the Moments that they belong to, making or mending each."""
        rows = [moment_row(summary, summary.id, self._settings) | {"lines": ids} for summary, ids in groups]
        self._run("rebuild/moments", moments=rows)

    def delete_some_empty(self, limit: int) -> bool:
        return bool(self._run("rebuild/empty_moments", limit=limit)[0]["found"])

    def page(self, after: str, limit: int) -> list[SweptMoment]:
        rows = self._run("sleep/moments", after=after, limit=limit, often=self._settings.MEMORY_MIN_USES)
        return [SweptMoment(*row) for row in rows]

    def set_states(self, moved: Iterable[tuple[SweptMoment, str]]) -> None:
        rows = [
            {"id": one.id, "lived": one.lived, "state": state, "promote": one.often} for one, state in moved
        ]
        self._run("sleep/moment_states", states=rows)

    def idleness(self, lived: float, only: Collection[str] | None) -> list[tuple[bool, bool, float, int]]:
        """Groups that share a state: whether they are Memories, whether pinned, their idle days, how many."""
        rows = self._run("states/moments", **self._stages(lived, only))
        return [tuple(row) for row in rows if row["idle"] is not None]


def moment_row(summary: Summary, was: str, settings: Settings) -> dict[str, Any]:
    """A Moment as the statements take it. `was` is the id of the node that it is written to."""
    return {
        "was": was,
        "start": summary.start.isoformat(),
        "end": summary.end.isoformat(),
        "memory": summary.is_memory(settings),
        "summary": {
            "id": summary.id,
            "stream": summary.stream,
            "lines": summary.lines,
            "salience": summary.salience,
            "lived": summary.lived,
            "pinned": summary.pinned,
            **summary.vad._asdict(),
        },
    }
