"""One file, on disk or in a zip, that can be read from its start any number of times."""

import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import IO, Any

import chardet
import ijson

from edward import limits
from edward.errors import BadInput, TooLarge
from edward.importers.entries import Item, LeftOut, Outcome, Problem, Reason, Record, attempt
from edward.importers.identity import Occurrences
from edward.importers.trees import Tree

HEAD_BYTES = 200_000
# A transcript's line can hold pasted pictures besides its text.
RECORD_CHARS = 32 * limits.LINE_CHARS


@dataclass
class Source:
    """A file that was found. It holds nothing of the file's content."""

    name: PurePath  # as the user knows it
    size: int
    opener: Callable[[], IO[bytes]]
    folder: PurePath  # where it lies in `tree`
    tree: Tree
    path: str | None = None  # only where it has a lasting place on disk
    named: bool = False  # by the user, and not just found in a folder
    modified: int = 0  # in nanoseconds; known only in a folder on disk


class Document:
    def __init__(self, source: Source, owners: set[str]) -> None:
        self.name, self.size, self.path = source.name, source.size, source.path
        self.folder, self.tree = source.folder, source.tree
        self.suffix = source.name.suffix.lower()
        self.owners = owners  # whose memories this import has taken; shared by its files
        self.occurrences = Occurrences()
        self._opener = source.opener
        self._stream: IO[bytes] | None = None
        with self._opener() as stream:
            start = stream.read(min(self.size + 1, HEAD_BYTES))
        self.encoding = _encoding(start)
        self.is_small = len(start) <= self.size < HEAD_BYTES  # `head` is all of it
        if self.is_small:
            whole = start.decode(self.encoding, errors="surrogateescape")
            self.head = whole.replace("\r\n", "\n").replace("\r", "\n")
        else:
            with self.text() as text:
                self.head = text.read(HEAD_BYTES)

    @property
    def position(self) -> int:
        return self._stream.tell() if self._stream and not self._stream.closed else self.size

    def place(self, kind: str, number: int) -> str:
        return f"{self.name}, {kind} {number}"

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        if self.is_small:
            yield io.StringIO(self.head)
            return
        with self._opener() as self._stream:
            # A byte that is no text is passed on as a surrogate, so that only its own record is refused.
            yield io.TextIOWrapper(self._stream, self.encoding, errors="surrogateescape")

    @cached_property
    def shape(self) -> frozenset[str]:
        """The paths near the start of a JSON or JSON Lines file, such as `entries.item.uuid`."""
        paths = set()
        if "{" not in self.head:
            return frozenset()
        starts = [line for line in self.head.split("\n")[:20] if line.startswith("{")]
        for start in (self.head, *starts):
            with suppress(ijson.JSONError, ValueError, ArithmeticError):
                for path, event, key in ijson.parse(_for_ijson(start), multiple_values=True):
                    # A key counts even if its value runs on past the head.
                    paths.add(f"{path}.{key}".removeprefix(".") if event == "map_key" else path)
        first = self.head.lstrip()[:1]
        mostly_json = first in ("{", "[") or 2 * len(starts) >= len(self.head.strip().split("\n")[:20])
        return frozenset(paths - {"", "item"} if mostly_json else ())

    def lines(self) -> Iterator[tuple[int, str]]:
        with self.text() as text:
            for number, line in enumerate(iter(lambda: text.readline(RECORD_CHARS), ""), 1):
                if len(line) >= RECORD_CHARS:
                    raise TooLarge(f"Line {number} is over the limit of {RECORD_CHARS:,} characters.")
                yield number, line.removesuffix("\n").removeprefix("\ufeff")

    def json_lines(self, read: Callable[[Record], Outcome], *, growing: bool = False) -> Iterator[Item]:
        """A file that is `growing` may end in half a record, which is no fault."""
        broken = None
        for place, record in self.json_records():
            if broken:
                yield broken
            broken = record if isinstance(record, Problem) else None
            if not broken:
                yield from attempt(place, read, record)
        if broken:
            yield LeftOut(broken.place, Reason.UNFINISHED) if growing else broken

    def json_records(self) -> Iterator[tuple[str, Any]]:
        for number, line in self.lines():
            if line.strip():
                place = self.place("line", number)
                try:
                    yield place, json.loads(line, strict=False)
                except (ValueError, RecursionError):
                    yield place, Problem(place, "The line is not valid JSON.")

    def json_items(self, path: str) -> Iterator[Any]:
        return self._json(ijson.items, path)

    def json_tokens(self) -> Iterator[tuple[str, str, Any]]:
        return self._json(ijson.parse)

    def _json(self, parse: Callable[..., Iterator[Any]], *path: str) -> Iterator[Any]:
        with self.text() as text:
            try:
                yield from parse(_Utf8(text), *path, multiple_values=True)
            except (ijson.JSONError, UnicodeError) as error:
                cause = str(
                    error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error
                )
                cause = cause.splitlines()[0].rstrip(".")
                raise BadInput(f"The JSON is damaged or cut off ({cause}); the rest was not read.") from None
            except (ValueError, ArithmeticError):
                raise BadInput("The JSON holds a number that is too large; the rest was not read.") from None

    def close(self) -> None:
        self.occurrences.close()


def _encoding(start: bytes) -> str:
    found = chardet.detect(start)["encoding"]
    return "utf-8" if found in (None, "ascii") else str(found)


@dataclass
class _Utf8:
    """The bytes that ijson reads."""

    text: IO[str]

    def read(self, size: int) -> bytes:
        chunk = self.text.read(size)
        while "\\" in chunk[-3:] and (more := self.text.read(3)):
            chunk += more
        # Some versions of Telegram write a control character as \x1B, which JSON does not allow.
        if "\\x" in chunk:
            chunk = re.sub(r"(\\\\)|\\x(?=[0-9A-F]{2})", lambda escape: escape[1] or "\\u00", chunk)
        return _for_ijson(chunk)


def _for_ijson(text: str) -> bytes:
    """ijson's C parser crashes on an integer of over 4,300 digits, so a run's every 2,000th is escaped.

    In a string that changes nothing, and in a number it is a syntax error.
    """
    if any(text[start : start + 1000].isdigit() for start in range(0, len(text), 1000)):
        text = re.sub(r"([0-9]{1999})([0-9])", r"\1\\u003\2", text)
    return text.encode(errors="replace")
