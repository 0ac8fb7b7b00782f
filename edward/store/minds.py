"""The Mind nodes: finding and making them, and what is done to a mind as a whole."""

from typing import NamedTuple

from edward.model import Head, Progress
from edward.replies.minds import MindReply
from edward.store.dump import in_batches
from edward.store.graph import Runner
from edward.store.repository import Repository
from edward.store.rows import head_from, head_properties, progress_from, progress_properties
from edward.version import FORMAT

PURGE_NODES = 2000


class Counts(NamedTuple):
    concepts: int
    synapses: int
    chain_next: int


class Audit(NamedTuple):
    faults: dict[str, int]  # how often each rule that the store can check alone is broken
    lines: int
    moments: set[tuple[str, int]]  # each Moment's id and size
    concepts: dict[str, int]  # each Concept's count


class Catalogue:
    """Looks across minds."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def find(self, name: str) -> tuple[Head, Progress] | None:
        found = self._runner.run("minds/find", name=name)
        return (head_from(found[0]["head"]), progress_from(found[0]["progress"])) if found else None

    def create(self, head: Head) -> None:
        """Does nothing if the name is taken."""
        progress = progress_properties(Progress())
        self._runner.run("minds/create", head=head_properties(head), progress=progress, format=FORMAT)

    def all(self) -> list[MindReply]:
        return [
            {"name": name, "lines": lines, "revision": revision, "created": created}
            for name, revision, created, lines in self._runner.run("minds/list")
        ]

    def revisions(self) -> list[tuple[str, str, int]]:
        """Each mind's name, uid and revision."""
        return [(name, uid, revision) for name, uid, revision in self._runner.run("store/revisions")]

    def is_edwards(self) -> bool:
        """False for a database that Edward has never opened, or that was emptied."""
        return bool(self._runner.run("store/is_edwards")[0]["known"])

    def rebuilding(self) -> list[str]:
        return [name for [name] in self._runner.run("store/rebuilding")]

    def unlearned(self) -> list[str]:
        """The names of the minds whose learning is unfinished."""
        return [name for [name] in self._runner.run("minds/behind")]

    def outdated(self, versions: tuple[int, ...]) -> list[str]:
        """The names of the minds that other code derived, or whose rebuild is unfinished."""
        return [name for [name] in self._runner.run("minds/outdated", versions=list(versions))]

    def awake_since(self, before: float, limit: int) -> list[str]:
        return [name for [name] in self._runner.run("sleep/due", before=before, limit=limit)]

    def discarded(self) -> list[str]:
        """The uids of the minds whose purge is unfinished."""
        return [uid for [uid] in self._runner.run("minds/discarded")]

    def stale_restores(self, idle: float) -> list[str]:
        return [uid for [uid] in self._runner.run("store/stale_restores", idle=idle)]

    def last_backup(self) -> float | None:
        at: float | None = self._runner.run("store/last_backup")[0]["at"]
        return at


class MindRepository(Repository):
    def lock(self) -> int | None:
        """Makes this transaction the mind's one writer. Returns its revision, or None if it is gone."""
        return next((revision for [revision] in self._run("minds/lock")), None)

    def save(self, head: Head) -> None:
        self._run("minds/save", head=head_properties(head))

    def rename(self, name: str) -> int | None:
        """Returns the new revision, or None if the name is taken."""
        return next((revision for [revision] in self._run("minds/rename", name=name)), None)

    def discard(self) -> int:
        """Takes the mind's name away, which hides it at once. Returns its last revision."""
        return int(self._run("minds/discard")[0]["revision"])

    def purge_some_lines(self) -> bool:
        """Deletes a share of a discarded mind's Lines. False when none was left."""
        sizes = self._run("minds/line_sizes", limit=PURGE_NODES)
        for batch in in_batches(sizes, lambda row: row["size"]):
            self._run("lines/delete", ids=[row["id"] for row in batch], hashes=[])
        return bool(sizes)

    def purge_some(self) -> bool:
        """Deletes a share of a discarded mind whose Lines and Concepts are gone. False once it is."""
        return bool(self._run("minds/purge", limit=PURGE_NODES)[0]["found"])

    def counts(self) -> Counts:
        return Counts(*self._run("minds/count")[0])

    def audit(self) -> Audit:
        faults = self._run("minds/invariants")[0].data()
        lines, moments, concepts = (faults.pop(name) for name in ("lines", "moments", "concepts"))
        # Cypher orders text by UTF-16 units, and a synapse's direction goes by code points.
        faults["misplaced"] += sum(target <= source for source, target in faults.pop("descending"))
        return Audit(faults, lines, set(map(tuple, moments)), dict(concepts))

    def created(self) -> str:
        return str(self._run("exports/head")[0]["head"]["created"])

    def holds_anything(self) -> bool:
        return bool(self._run("exports/holds")[0]["holds"])

    def name_restored(self, name: str) -> bool:
        """Shows a restored mind under a name. False if the name is taken."""
        return bool(self._run("exports/name", name=name))

    def abandon_restore(self) -> bool:
        return bool(self._run("exports/abandon"))

    def note_backup(self, now: float) -> None:
        self._run("exports/backed_up", now=now)
