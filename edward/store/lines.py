"""A mind's Lines."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from edward.memory.timeline import Joining, RecallContext
from edward.model import Head, Line
from edward.store.moments import moment_row
from edward.store.repository import Repository
from edward.store.rows import derived_properties, head_properties, line_from, line_row

_MOVED_BY_A_LINE = ("revision", "seq", "lived", "lived_at", "mood", "mood_at")


class Remaining(NamedTuple):
    ids: list[str]
    forgotten: frozenset[str]  # hashes
    aliases: dict[str, str]


class LineRepository(Repository):
    def add(
        self, joinings: Sequence[Joining], contexts: Mapping[str, RecallContext], head: Head, revision: int
    ) -> bool:
        """Stores new lines in their Moments, and the mind's new head.

        It stores nothing, and returns False, unless the mind is still at `revision`. It needs a transaction
        only when a line merges two Moments.
        """
        moments, merges = [], []
        for joining in joinings:
            was = joining.merges[0].id if joining.merges else joining.summary.id
            merges += [{"kept": was, "gone": merged.id} for merged in joining.merges[1:]]
            row = moment_row(joining.summary, was, self._settings)
            if context := contexts.get(joining.summary.id):
                row["summary"] |= context._asdict()
            moments.append(row | {"lines": [line_row(line) for line in joining.lines]})
        if merges:
            self._run("moments/absorb", merges=merges)
        moved = {name: value for name, value in head_properties(head).items() if name in _MOVED_BY_A_LINE}
        return bool(self._run("lines/keep", revision=revision, head=moved, batch={"moments": moments})[0][0])

    def since(self, revision: int) -> list[Line]:
        """The lines stored or changed after a revision. It is not retried."""
        rows = self._runner.stream("lines/since", mind=self._uid, revision=revision)
        # A read takes no locks, so a line that another daemon deletes meanwhile can come back empty.
        return [line_from(line) for [line] in rows if line["at"] and "id" in line]

    def remaining(self, with_ids: bool) -> Remaining:
        """What a delete or a rename changes."""
        [[ids, hashes, aliases]] = self._run("lines/remaining", with_ids=with_ids)
        return Remaining(ids, frozenset(hashes), dict(aliases))

    def delete(self, ids: Sequence[str], hashes: Collection[str]) -> None:
        self._run("lines/delete", ids=ids, hashes=list(hashes))

    def pin(self, ids: Sequence[str], pinned: bool, revision: int) -> None:
        self._run("lines/pin", ids=ids, pinned=pinned, revision=revision)

    def count_uses(self, uses: Mapping[str, int], lived: float) -> dict[str, int]:
        """Returns the totals of the lines that have now been used often enough to make a Memory."""
        recalled, often = {"lines": list(uses.items())}, self._settings.MEMORY_MIN_USES
        rows = self._run("lines/use", recalled=recalled, lived=lived, often=often)
        return {row["id"]: row["uses"] for row in rows}

    def write_derived(self, lines: Sequence[Line]) -> None:
        rows = [{"id": line.id, "seq": line.seq, **derived_properties(line)} for line in lines]
        self._run("rebuild/lines", lines=rows)
