"""A folder that is read again and again, for what has changed in it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz import fuzz

from edward.errors import NotFound
from edward.importers import former
from edward.importers.entries import UNKNOWN_TIME, Entry, Event, Options, Problem
from edward.importers.files import Files
from edward.model import Line

_ALIKE = 70  # of 100


@dataclass
class _File:
    stamp: tuple[int, int]
    ids: dict[str, int]  # each with the hash of its text
    problems: list[Problem]


class Folder:
    def __init__(self, path: Path, options: Options) -> None:
        self._path, self._options = path, options
        self._files: dict[str, _File] = {}
        self.problems: list[Problem] = []
        self.formats: set[str] = set()

    @property
    def size(self) -> int:
        return len(self._files)

    def ids(self) -> set[str]:
        """Of the lines that the folder held when it was last read."""
        return {line_id for file in self._files.values() for line_id in file.ids}

    def changes(self, check: Callable[[], None]) -> list[Entry]:
        """The entries that are new or changed since the last call. `check` may raise to end it."""
        if not self._path.is_dir():
            raise NotFound("The folder is not there. Edward carries on when it is back.")
        entries: list[Entry] = []
        now: dict[str, _File] = {}
        with closing(Files(self._options, open_zips=False)) as files:
            files.add([self._path])
            for source in files.sources:
                key, stamp = source.path or "", (source.modified, source.size)
                if (old := self._files.get(key)) and old.stamp == stamp:
                    now[key] = old
                    continue
                check()
                items, known = list(files.read_one(source)), old.ids if old else {}
                read = [item for item in items if isinstance(item, Entry)]
                problems = [item for item in items if isinstance(item, Problem)]
                ids = {entry.event["id"]: hash(entry.event["text"]) for entry in read}
                entries += (entry for entry in read if known.get(entry.event["id"]) != ids[entry.event["id"]])
                # What could not be read this time has not been deleted.
                now[key] = _File(stamp, known | ids if problems else ids, problems)
            unread = [item for item in files.unread if isinstance(item, Problem)]
            self.formats.update(files.formats)
        self._files = self._files | now if unread else now
        self.problems = [*unread, *(problem for file in now.values() for problem in file.problems)]
        return entries


def note_successors(new: Iterable[Event], gone: Sequence[Line]) -> None:
    """Lets a note that was moved, or a paragraph that was reworded, take the place of its line."""
    by_text = {line.text: line for line in gone}
    by_time: dict[tuple[str, str], list[Line]] = {}
    for line in gone:
        by_time.setdefault((line.source, line.when or UNKNOWN_TIME), []).append(line)
    taken: set[str] = set()
    for event in new:
        text, old = event["text"], by_text.get(event["text"])
        if not old and not event.get("revise"):
            near = (line for line in by_time.get((event["source"], event["at"]), ()) if line.id not in taken)
            same = [line for line in near if line.episode == event.get("episode") and _likeness(line, text)]
            old = max(same, key=lambda line: _likeness(line, text), default=None)
        if old and old.id not in taken:
            taken.add(old.id)
            former.was(event, old.id, old.text)


def _likeness(line: Line, text: str) -> float:
    """An editor saves as its user types, so a text that goes on from a line is that line."""
    return (
        100 if text.startswith(line.text) else fuzz.ratio(line.text[:5000], text[:5000], score_cutoff=_ALIKE)
    )
