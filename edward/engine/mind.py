"""One mind, as a daemon holds it in memory. All of it is derived from Neo4j."""

import hmac
import threading
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, TypeVar, cast

from edward.config import Settings
from edward.engine.locks import MindLocks
from edward.ingest.versions import stale_parts
from edward.memory.concepts import Concepts
from edward.memory.index import LineIndex
from edward.memory.lesson import Taught, taught_by
from edward.memory.timeline import Timeline
from edward.model import UNREAD, Head, Line, Progress, Ruling
from edward.profile.facts import Fact
from edward.profile.profile import Profile

T = TypeVar("T")
BYTES_A_LINE = 1000


class Mind:
    def __init__(self, head: Head, settings: Settings) -> None:
        self.head = head
        self.progress = Progress()
        self.timeline = Timeline(head.moment_gap or settings.MOMENT_GAP)
        self.index = LineIndex(self.timeline)
        self.concepts = Concepts()
        self.forgotten: frozenset[str] = frozenset()
        self.rulings: Sequence[Ruling] = ()
        self.working: tuple[str, ...] = ()  # the latest tokens of live lines
        self.stale: set[str] = set()  # the ids of the lines that wait to be derived anew
        self.unclaimed: dict[str, None] = {}  # the ids of those that wait for a model, in order of arrival
        self.retired = False  # deleted, renamed or out of step with Neo4j: it must be loaded again
        self.locks = MindLocks()
        self._profile, self._following = Profile(self.timeline), threading.Lock()
        self._row_of_seq: dict[int, int] = {}
        self._indexed = bool(head.model)  # vectors of two models cannot share an index
        self._text_bytes = 0
        self._parts: dict[Callable[[], Any], Any] = {}

    @property
    def uid(self) -> str:
        return self.head.uid

    @property
    def exists(self) -> bool:
        return bool(self.head.uid)

    @property
    def pending(self) -> int:
        """Lines not yet learned. The last of them counts until the graph has settled."""
        unfinished = self.progress.unsettled or self.progress.wiping
        return max(self.head.seq - self.progress.learned, int(unfinished))

    @property
    def unread(self) -> int:
        return max(self.underived, len(self.unclaimed))

    @property
    def underived(self) -> int:
        """Lines that wait to be derived anew. The last of them counts until all that follows from them is."""
        unfinished = self.exists and (self.head.rebuilding or stale_parts(self.head.versions))
        return max(len(self.stale), int(bool(unfinished)))

    @property
    def nbytes(self) -> int:
        lines = len(self.timeline.lines) * BYTES_A_LINE + self._text_bytes
        return lines + self.index.nbytes + self.concepts.nbytes

    def part(self, build: Callable[[], T]) -> T:
        """State that other code keeps for this mind, built once and dropped with it."""
        if build not in self._parts:
            self._parts.setdefault(build, build())
        return cast(T, self._parts[build])

    def profile(self) -> Profile:
        """Up to the last line. The first reader after a write brings it up to date, while the others wait."""
        with self._following:
            self._profile.follow(self.head.me, self.rulings)
        return self._profile

    def facts(self, topics: Iterable[str]) -> dict[str, list[Fact]]:
        """By topic, as the graph shows them. An accepted statement is there already, as an authored Fact."""
        profile = self.profile()
        return {topic: [one for one in profile.facts([topic]) if one.slot != "statement"] for topic in topics}

    def seal(self, *secrets: str) -> str:
        """A keyed hash, by which something forgotten is known again without being kept."""
        return hmac.digest(self.head.secret.encode(), "\0".join(secrets).encode(), "sha256")[:16].hex()

    def taught(self, rows: Iterable[int]) -> list[Taught]:
        return taught_by(rows, self.timeline, self.concepts)

    def rows_between(self, after_seq: int, last_seq: int) -> list[int]:
        seqs = range(after_seq + 1, last_seq + 1)
        return [self._row_of_seq[seq] for seq in seqs if seq in self._row_of_seq]

    def add(self, lines: Sequence[Line]) -> None:
        """Takes in lines. One with a known id replaces the line it was."""
        known = self.timeline.rows
        self.remove([known[line.id] for line in lines if line.id in known])
        if not lines:
            return
        rows = self.timeline.add(lines)
        if self._indexed:
            self.index.add(rows)
        self.concepts.mention(zip(rows, lines, strict=True))
        self._row_of_seq.update((line.seq, row) for row, line in zip(rows, lines, strict=True))
        self.stale.update(line.id for line in lines if stale_parts(line.reading.versions))
        self.unclaimed.update((line.id, None) for line in lines if line.reading.claims == UNREAD)
        self._text_bytes += sum(len(line.text) for line in lines)

    def claim(self, lines: Sequence[Line]) -> None:
        """Takes in lines that differ from its own in their claims alone."""
        rows = [self.timeline.rows[line.id] for line in lines]
        for row, line in zip(rows, lines, strict=True):
            self.timeline.lines[row] = line
            self.unclaimed.pop(line.id, None)
        self._profile.take_claims(rows)

    def remove(self, rows: Collection[int]) -> None:
        if not rows:
            return
        lines = {row: self.timeline.lines[row] for row in rows}
        if self._indexed:
            self.index.remove(list(rows))
        self.concepts.unmention(lines)
        self.timeline.remove(rows)
        for line in lines.values():
            del self._row_of_seq[line.seq]
            self.stale.discard(line.id)
            self.unclaimed.pop(line.id, None)
            self._text_bytes -= len(line.text)
