"""Finds the files to read in paths, folders and zips, and the format of each."""

import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePath
from typing import IO

from edward import limits
from edward.errors import BadInput, TooLarge
from edward.importers.document import HEAD_BYTES, Document
from edward.importers.entries import Item, Note, Options, Problem
from edward.importers.formats import FORMATS, Format, plain

# Text packs about tenfold; only a zip built to fill a disk packs like this.
ZIP_RATIO = 500
_TOKENS_CHECKED = 100_000
_SMALL_ZIP_BYTES = 50_000_000
_TEXT_SUFFIXES = ("", ".txt", ".text", ".md", ".markdown", ".json", ".jsonl", ".ndjson", ".csv", ".tsv")
# Hidden files, and what exports carry beside their messages: attachments, tool output and account details.
_NOT_SAID = re.compile(
    r"""(^|/)(\.[^/]|__MACOSX/|node_modules/|tool-results/|chats/chat_\d+/|ChatExport[^/]*/files/
    |file[-_][A-Za-z0-9]{16}|0000\d{4}-|DOC-\d{8}-WA
    |(users?|projects|memories|message_feedback|shared_conversations|model_comparisons|export_manifest)\.json$)""",
    re.VERBOSE,
)
_UNREADABLE = (
    OSError,
    EOFError,
    UnicodeError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    NotImplementedError,
)


@dataclass
class Files:
    """The files of one import. All are found before any is read, so that their size is known."""

    options: Options
    documents: list[tuple[Document, bool]] = field(default_factory=list)  # and whether the user named it
    formats: dict[str, int] = field(default_factory=dict)
    passed_over: list[str] = field(default_factory=list)
    _problems: list[Problem] = field(default_factory=list)
    _open: ExitStack = field(default_factory=ExitStack)
    _owners: set[str] = field(default_factory=set)
    _done: int = 0
    _current: Document | None = None

    @property
    def size(self) -> int:
        return sum(document.size for document, _ in self.documents)

    @property
    def position(self) -> int:
        return self._done + (self._current.position if self._current else 0)

    def add(self, paths: Sequence[Path]) -> None:
        for path in paths:
            if path.is_dir():
                self._add_folder(path)
            elif path.is_file():
                self._add(partial(_open, path), path, path.resolve(), named=True)
            else:
                raise BadInput(f"There is no file or folder {path}.")

    def add_upload(self, opener: Callable[[], IO[bytes]], name: str) -> None:
        """A file whose place on the user's disk is not known."""
        self._add(opener, PurePath(name), None, named=True)

    def read(self) -> Iterator[Item]:
        yield from self._problems
        for found, named in self.documents:
            # A copy is read, so that what it holds of its file is let go.
            self._current = document = replace(found)
            try:
                yield from self._read(document, named)
            except BadInput as error:
                yield Problem(str(document.name), str(error))
            except UnicodeError:
                # Only an encoding such as UTF-16 fails so, where a bad byte cannot be passed on.
                yield Problem(str(document.name), "Its text is damaged or cut off; the rest was not read.")
            except _UNREADABLE as error:
                yield _unreadable(document.name, error)
            finally:
                document.close()
            self._done, self._current = self._done + document.size, None

    def close(self) -> None:
        self._open.close()

    def _read(self, document: Document, named: bool) -> Iterator[Item]:
        if not document.head.strip() and document.size < HEAD_BYTES:
            if named:
                raise BadInput("It is empty.")
            return
        if "edward_export" in document.shape:
            raise BadInput("It is an export of a whole mind; use `edward restore`.")
        known = self._format_of(document)
        # Any text would pass for plain, but a file without an ending is more often a licence or a key.
        if not known or (known is plain and not named and not document.suffix):
            if named:
                raise BadInput(_why_unknown(document))
            self.passed_over.append(str(document.name))
            return
        self.formats[known.NAME] = self.formats.get(known.NAME, 0) + 1
        if not document.encoding.lower().startswith("utf"):
            yield Note(f"{document.name} is not UTF-8 and was read as {document.encoding}.")
        yield from known.read(document, self.options)

    def _format_of(self, document: Document) -> Format | None:
        if _is_binary(document):
            return None
        return next((known for known in FORMATS if known.recognises(document, self.options)), None)

    def _add_folder(self, root: Path) -> None:
        def report(error: OSError) -> None:
            self._problems.append(_unreadable(PurePath(error.filename), error))

        for folder, folders, names in os.walk(root, onerror=report):
            folders[:] = sorted(name for name in folders if not _NOT_SAID.search(f"{name}/"))
            for path in (Path(folder, name) for name in sorted(names)):
                if path.is_file() and self._wanted(path, path.relative_to(root).as_posix(), ".zip"):
                    self._add(partial(_open, path), path, path.resolve(), named=False)

    def _wanted(self, name: PurePath, within: str, *more_suffixes: str) -> bool:
        if _NOT_SAID.search(within):
            return False
        wanted = name.suffix.lower() in _TEXT_SUFFIXES + more_suffixes
        if not wanted:
            self.passed_over.append(str(name))
        return wanted

    def _add(
        self, opener: Callable[[], IO[bytes]], name: PurePath, path: Path | None, *, named: bool
    ) -> None:
        try:
            with opener() as stream:
                packed = stream.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
                size = stream.seek(0, os.SEEK_END)
            if packed:
                self._add_zip(self._open.enter_context(opener()), name, size, named)
            else:
                self.documents.append((Document(name, size, opener, path, self._owners), named))
        except BadInput as error:
            self._problems.append(Problem(str(name), str(error)))
        except _UNREADABLE as error:
            self._problems.append(_unreadable(name, error))

    def _add_zip(self, stream: IO[bytes], name: PurePath, size: int, named: bool) -> None:
        archive = zipfile.ZipFile(stream)
        members = [
            member
            for member in sorted(archive.infolist(), key=lambda member: member.filename)
            if not member.is_dir() and self._wanted(name / member.filename.lstrip("/"), member.filename)
        ]
        # zipfile reads no more of a member than the size that it declares.
        expanded = sum(member.file_size for member in members)
        limit = min(limits.UPLOAD_BYTES, max(_SMALL_ZIP_BYTES, ZIP_RATIO * size))
        if expanded > limit:
            raise TooLarge(
                f"The zip expands to {expanded:,} bytes, over its limit of {limit:,}; "
                "if you trust it, unpack it and import the folder."
            )
        if any(member.header_offset < 0 for member in members):
            raise zipfile.BadZipFile("a part of it is missing")
        if any(member.flag_bits & 1 for member in members):
            raise BadInput("The zip has a password; unpack it and import the folder.")
        if named and not members:
            raise BadInput(
                "It holds no file in a format that Edward reads; a zip within it must be unpacked first."
            )
        for member in members:
            opener = partial(archive.open, member)
            inner = name / member.filename.lstrip("/")
            self.documents.append((Document(inner, member.file_size, opener, None, self._owners), False))


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _is_binary(document: Document) -> bool:
    odd = len(re.findall(r"[\x00-\x08\x0e-\x1a\udc80-\udcff]", document.head))
    return odd > 1 + len(document.head) / 50 or document.head.startswith(("%PDF", "{\\rtf"))


def _why_unknown(document: Document) -> str:
    if document.head.startswith("gAAAAA"):
        return "It is an encrypted journal; import what `jrnl --format text` prints."
    if _is_binary(document):
        return "It is not text or a zip, so it is in no format that Edward reads."
    if document.suffix == ".json" or document.head.lstrip().startswith(("{", "[")):
        try:
            for _ in islice(document.json_tokens(), _TOKENS_CHECKED):
                pass
        except BadInput as error:
            return str(error)
    if document.suffix in (".html", ".htm"):
        return "It is HTML, which Edward does not read; export the chat as JSON."
    if document.shape:
        return "It is JSON in no format that Edward knows; if a field holds text, give --column text=NAME."
    return "It is in no format that Edward reads; if it is plain text, give it the ending .txt."


def _unreadable(name: PurePath, error: Exception) -> Problem:
    cause = (
        error.strerror if isinstance(error, OSError) and error.strerror else f"the zip is damaged ({error})"
    )
    return Problem(str(name), f"It cannot be read: {cause}.")
