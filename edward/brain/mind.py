"""One mind, as a daemon holds it in memory. All of it is derived from Neo4j."""

import hmac
import threading
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

from edward.config import Settings
from edward.ingest.lesson import Taught
from edward.memory.concepts import Concepts
from edward.memory.index import LineIndex
from edward.memory.timeline import Moment, Timeline
from edward.model import Head, Line, Progress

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
        self.authored: Sequence[Mapping[str, Any]] = ()  # authored Facts, as they are stored
        self.working: tuple[str, ...] = ()  # the latest tokens of live lines
        self.retired = False  # deleted, renamed or out of step with Neo4j: it must be loaded again
        # Take these in this order. Nothing waits on the network while it holds `lock`, except a delete.
        self.writing = threading.RLock()
        self.learning = threading.RLock()
        self.lock = threading.RLock()
        self._row_of_seq: dict[int, int] = {}
        self._indexed = bool(head.model)  # vectors of two models cannot share an index
        self._text_bytes = 0
        self._parts: dict[Callable[..., Any], Any] = {}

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
    def nbytes(self) -> int:
        lines = len(self.timeline.lines) * BYTES_A_LINE + self._text_bytes
        return lines + self.index.nbytes + self.concepts.nbytes

    def part(self, build: Callable[["Mind"], T]) -> T:
        """State that another topic keeps for this mind, built once and dropped with it."""
        with self.lock:
            if build not in self._parts:
                self._parts[build] = build(self)
            return cast(T, self._parts[build])

    def seal(self, *secrets: str) -> str:
        """A keyed hash, by which something forgotten is known again without being kept."""
        return hmac.digest(self.head.secret.encode(), "\0".join(secrets).encode(), "sha256")[:16].hex()

    def moment(self, moment_id: str) -> Moment | None:
        return next((moment for moment in self.timeline.moments.values() if moment.id == moment_id), None)

    def taught(self, rows: Iterable[int]) -> list[Taught]:
        """What some rows teach, in order of arrival."""
        timeline = self.timeline
        batch = [
            Taught(line := timeline.lines[row], self.concepts.taught_by(line), timeline.moment_of.item(row))
            for row in rows
        ]
        return sorted(batch, key=lambda taught: taught.line.seq)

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
        self._text_bytes += sum(len(line.text) for line in lines)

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
            self._text_bytes -= len(line.text)
