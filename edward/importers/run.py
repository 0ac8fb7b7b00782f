"""One import: batches what the files yield, sends it to a sink, and keeps count."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from edward import limits
from edward.errors import EdwardError
from edward.importers.entries import UNKNOWN_TIME, Entry, LeftOut, Note, Problem, Reason
from edward.importers.files import Files
from edward.importers.identity import stable_id
from edward.model import ASSISTANT, USER
from edward.plural import counted

if TYPE_CHECKING:
    from edward.replies.imports import ImportReport

# Takes a step (`begin`, `events` or `finish`) and its fields, and gives the daemon's reply.
Sink = Callable[[str, dict[str, Any]], Any]

# Small enough that Ctrl-C and other writers never wait long.
BATCH_EVENTS = 250
BATCH_CHARS = 200_000
LISTED = 100
_TRACKED_SPEAKERS = 1000
CONFLICT = "The mind has this id with other text, which was kept; give this record another id."


class Import:
    """With no sink it is a dry run. An unfinished import with the same `key` is carried on."""

    def __init__(
        self, files: Files, sink: Sink | None, name: str, key: str | None = None, *, explain: bool = False
    ) -> None:
        self._explain = explain
        self._files, self._sink, self._name, self._key = files, sink, name[: limits.NAME_CHARS], key
        self._me = list(files.options.me)
        self._speakers: Counter[str] = Counter()
        self._unknown: list[str] = []  # the first files in no known format
        self._sending: tuple[list[Entry], Future[Any]] | None = None
        self.report: ImportReport = {
            "stored": 0,
            "duplicates": 0,
            "skipped": 0,
            "import_id": None,
            "revised": 0,
            "forgotten": 0,
            "found": 0,
            "state": "running",
            "dry_run": sink is None,
            "formats": files.formats,
            "first": None,
            "last": None,
            "speakers": {},
            "left_out": {},
            "left_out_records": [],
            "problems": [],
            "notes": [],
            "bytes_read": 0,
            "bytes": files.size,
        }

    @classmethod
    def of_paths(
        cls, files: Files, paths: Sequence[Path], sink: Sink | None, *, explain: bool = False
    ) -> Self:
        """Finds the files in `paths`, and names the import after them."""
        paths = [path.expanduser() for path in paths]
        files.add(paths)
        places = [path.resolve() for path in paths]
        name = ", ".join(place.name or "/" for place in places)
        return cls(files, sink, name, stable_id("paths", *places), explain=explain)

    def steps(self) -> Generator["ImportReport", None, None]:
        """Yields the report after each batch. Closing this early stops cleanly, after the batch under way."""
        report = self.report
        with ThreadPoolExecutor(1) as sender:
            try:
                # The next batch is read while the last is being stored.
                for batch in self._batches():
                    self._collect()
                    self._send(batch, sender)
                    report["bytes_read"] = self._files.position
                    yield report
                self._collect()
            except BaseException:
                with suppress(EdwardError):
                    self._collect()
                with suppress(EdwardError):
                    self._finish(done=False)
                raise
        self._finish(done=True)

    def _batches(self) -> Iterator[list[Entry]]:
        batch: list[Entry] = []
        size = 0
        for item in self._files.read():
            if isinstance(item, Problem):
                self._skip(item)
            elif isinstance(item, LeftOut):
                self._leave_out(item)
            elif isinstance(item, Note):
                if len(self.report["notes"]) < LISTED:
                    self.report["notes"].append(printable(item.text))
            else:
                self._count(item)
                batch.append(item)
                size += len(item.event["text"])
                if "metadata" in item.event or "was" in item.event:
                    size += len(str((item.event.get("metadata"), item.event.get("was"))))
                if len(batch) == BATCH_EVENTS or size >= BATCH_CHARS:
                    yield batch
                    batch, size = [], 0
        if batch:
            yield batch

    def _count(self, entry: Entry) -> None:
        report, speaker, at = self.report, entry.event.get("speaker", USER), entry.event["at"]
        report["found"] += 1
        if speaker in self._speakers or len(self._speakers) < _TRACKED_SPEAKERS:
            self._speakers[speaker] += 1
        if at != UNKNOWN_TIME:
            report["first"], report["last"] = min(report["first"] or at, at), max(report["last"] or at, at)

    def _leave_out(self, item: LeftOut) -> None:
        counts, reason = self.report["left_out"], item.reason.value
        counts[reason] = counts.get(reason, 0) + 1
        if item.reason is Reason.UNKNOWN_FORMAT and len(self._unknown) < 3:
            self._unknown.append(item.place)
        if self._explain:
            self.report["left_out_records"].append({"place": printable(item.place), "reason": reason})

    def _skip(self, problem: Problem) -> None:
        self.report["skipped"] += 1
        if self._explain or len(self.report["problems"]) < LISTED:
            self.report["problems"].append(
                {"place": printable(problem.place), "reason": printable(problem.reason)}
            )

    def _send(self, batch: list[Entry], sender: ThreadPoolExecutor) -> None:
        if not self._sink:
            return
        # Begun only now, so that a refused file makes no mind.
        if not self.report["import_id"]:
            begun = self._sink("begin", {"name": printable(self._name), "key": self._key, "me": self._me})
            self.report["import_id"] = begun["import_id"]
        fields = {
            "import_id": self.report["import_id"],
            "events": [entry.event for entry in batch],
        }
        self._sending = batch, sender.submit(self._sink, "events", fields)

    def _collect(self) -> None:
        if not self._sending:
            return
        batch, reply, report = self._sending[0], self._sending[1].result(), self.report
        self._sending = None
        report["stored"] += reply["stored"]
        report["duplicates"] += reply["duplicates"]
        report["revised"] += reply["revised"]
        report["forgotten"] += reply["forgotten"]
        for refused in reply["refused"]:
            self._skip(Problem(batch[refused["index"]].place, refused["reason"]))
        places = {entry.event["id"]: entry.place for entry in batch}
        for conflict in reply["conflicts"]:
            self._skip(Problem(places[conflict], CONFLICT))

    def _finish(self, *, done: bool) -> None:
        report, files = self.report, self._files
        report["state"] = "done" if done else "stopped"
        report["speakers"] = dict(self._speakers.most_common(LISTED))
        if done:
            report["bytes_read"] = report["bytes"]
            if not (report["found"] or report["skipped"] or files.formats) and report["left_out"]:
                self._skip(Problem(self._name, "It holds no file in a format that Edward reads."))
        knows_user = not {name.casefold() for name in self._me}.isdisjoint(map(str.casefold, self._speakers))
        if self._sink and report["import_id"]:
            fields = {
                "import_id": report["import_id"],
                "state": report["state"],
                "formats": list(files.formats),
                "skipped": report["skipped"],
                "speakers": list(self._speakers),
            }
            finished = self._sink("finish", fields)
            knows_user = finished["knows_user"]
            if finished["stale"]:
                report["notes"].append(
                    f"An earlier release stored {counted(finished['stale'], 'line')} from here that "
                    "these files do not give now, such as notices or old copies. "
                    "`edward imports stale` lists them."
                )
        report["notes"] += map(printable, self._closing_notes(knows_user))

    def _closing_notes(self, knows_user: bool) -> Iterator[str]:
        if self._unknown:
            rest = self.report["left_out"][Reason.UNKNOWN_FORMAT] - len(self._unknown)
            more = f" and {rest:,} more" if rest else ""
            yield f"Passed over, as in no format that Edward reads: {', '.join(self._unknown)}{more}."
        people = [name for name, _ in self._speakers.most_common() if name not in (USER, ASSISTANT)]
        if people and USER not in self._speakers and not knows_user:
            yield (
                "No speaker is known to be you, so your profile and mood history take nothing from these "
                f"lines. If you are one of {', '.join(people[:5])}, run this again with --me NAME."
            )


def printable(text: str) -> str:
    """A file's name need not be valid Unicode."""
    return text.encode(errors="replace").decode()
