"""Finds the files to read in paths, folders and zips, and the format of each."""

import lzma
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path, PurePath
from tempfile import TemporaryFile
from typing import IO

from edward import limits
from edward.errors import BadInput, TooLarge
from edward.importers.document import Document, Source
from edward.importers.entries import Entry, Event, Item, LeftOut, Note, Options, Problem, Reason
from edward.importers.formats import FORMATS, TEXT_FORMATS, Format, claude_ai, plain
from edward.importers.identity import digest
from edward.importers.layouts import TEXT_SUFFIXES, old_copies, why_left_out
from edward.importers.masking import is_agent_text, mask_secrets
from edward.importers.trees import Disk, Tree, Zip

# Text packs about tenfold; only a zip built to fill a disk packs like this.
ZIP_RATIO = 500
_TOKENS_CHECKED = 100_000
_SMALL_ZIP_BYTES = 50_000_000
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1a\udc80-\udcff]")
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
    open_zips: bool = True  # those that lie in a folder
    sources: list[Source] = field(default_factory=list)
    formats: dict[str, int] = field(default_factory=dict)
    unread: list[Problem | LeftOut] = field(default_factory=list)
    _disk: Disk = field(default_factory=Disk)
    _open: ExitStack = field(default_factory=ExitStack)
    _owners: set[str] = field(default_factory=set)
    _done: int = 0
    _current: Document | None = None

    @property
    def size(self) -> int:
        return sum(source.size for source in self.sources)

    @property
    def position(self) -> int:
        return self._done + (self._current.position if self._current else 0)

    def add(self, paths: Sequence[Path]) -> None:
        for path in paths:
            if path.is_dir():
                self._add_folder(path)
            elif path.is_file():
                real = path.resolve()
                self._add(Source(path, 0, partial(_open, real), real.parent, self._disk, str(real), True))
            else:
                raise BadInput(f"There is no file or folder {path}.")

    def add_upload(self, opener: Callable[[], IO[bytes]], name: str) -> None:
        """A file whose place on the user's disk is not known."""
        self._add(Source(PurePath(name), 0, opener, PurePath(name).parent, Tree(), named=True))

    def read(self) -> Iterator[Item]:
        yield from self.unread
        for source in self.sources:
            yield from self.read_one(source)

    def read_one(self, source: Source) -> Iterator[Item]:
        try:
            self._current = Document(source, self._owners)
            for item in self._read(self._current, source.named):
                if isinstance(item, Entry):
                    _mask(item.event)
                yield item
        except BadInput as error:
            yield Problem(str(source.name), str(error))
        except UnicodeError:
            # Only an encoding such as UTF-16 fails so, where a bad byte cannot be passed on.
            yield Problem(str(source.name), "Its text is damaged or cut off; the rest was not read.")
        except _UNREADABLE as error:
            yield _unreadable(source.name, error)
        finally:
            if self._current:
                self._current.close()
        self._done, self._current = self._done + source.size, None

    def close(self) -> None:
        self._open.close()

    def _read(self, document: Document, named: bool) -> Iterator[Item]:
        if document.is_small and not document.head.strip():
            if named:
                raise BadInput("It is empty.")
            yield LeftOut(str(document.name), Reason.EMPTY)
            return
        if "edward_export" in document.shape:
            raise BadInput("It is an export of a whole mind; use `edward restore`.")
        if claude_ai.is_manifest(document):
            if named:
                raise BadInput(claude_ai.MANIFEST)
            yield Note(f"{document.name}: {claude_ai.MANIFEST}")
            yield LeftOut(str(document.name), Reason.ACCOUNT)
            return
        known = self._format_of(document)
        # Any text would pass for plain, but a file without an ending is more often a licence or a key.
        if not known or (known is plain and not named and not document.suffix):
            if named:
                raise BadInput(_why_unknown(document))
            yield LeftOut(str(document.name), Reason.UNKNOWN_FORMAT)
            return
        self.formats[known.NAME] = self.formats.get(known.NAME, 0) + 1
        if not document.encoding.lower().startswith("utf"):
            yield Note(f"{document.name} is not UTF-8 and was read as {document.encoding}.")
        yield from known.read(document, self.options)

    def _format_of(self, document: Document) -> Format | None:
        if _is_binary(document):
            return None
        formats = FORMATS if document.shape else TEXT_FORMATS
        return next((known for known in formats if known.recognises(document, self.options)), None)

    def _add_folder(self, root: Path) -> None:
        found = dict(self._walk(root, root.resolve(), ""))
        copies = old_copies(found)
        for within, source in found.items():
            if within in copies:
                self.unread.append(LeftOut(str(source.name), Reason.OLD_COPY))
            elif within.lower().endswith(".zip"):
                if self.open_zips:
                    self._add(source)
            else:
                self.sources.append(source)

    def _walk(self, shown: Path, folder: Path, within: str) -> Iterator[tuple[str, Source]]:
        """Each file to read, with its path within the import's folder."""
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: (entry.is_dir(), entry.name))
        except OSError as error:
            self.unread.append(_unreadable(shown, error))
            return
        for entry in entries:
            name, is_folder = shown / entry.name, entry.is_dir(follow_symlinks=False)
            if reason := _why_not(self._disk, folder, name, is_folder=is_folder):
                self.unread.append(LeftOut(str(name), reason))
            elif is_folder:
                yield from self._walk(name, folder / entry.name, f"{within}{entry.name}/")
            elif not entry.is_file():
                self.unread.append(LeftOut(str(name), Reason.UNKNOWN_FORMAT))
            else:
                path = os.path.realpath(entry) if entry.is_symlink() else entry.path
                try:
                    stat = entry.stat()
                except OSError as error:
                    self.unread.append(_unreadable(name, error))
                    continue
                source = Source(
                    name,
                    stat.st_size,
                    partial(_open, path),
                    folder,
                    self._disk,
                    path,
                    modified=stat.st_mtime_ns,
                )
                yield within + entry.name, source

    def _add(self, source: Source) -> None:
        try:
            with source.opener() as stream:
                packed = stream.read(4) in _ZIP_STARTS
                source.size = stream.seek(0, os.SEEK_END)
            if packed:
                self._add_zip(source, self._open.enter_context(source.opener()))
            else:
                self.sources.append(source)
        except BadInput as error:
            self.unread.append(Problem(str(source.name), str(error)))
        except _UNREADABLE as error:
            self.unread.append(_unreadable(source.name, error))

    def _add_zip(self, source: Source, stream: IO[bytes], room: int | None = None) -> int:
        """Returns how many bytes it expands to. A zip within a zip has only the `room` that is left."""
        tree = Zip(zipfile.ZipFile(stream), source.name)
        if any(member.header_offset < 0 for member in tree.members.values()):
            raise zipfile.BadZipFile("a part of it is missing")
        if any(member.flag_bits & 1 for member in tree.members.values()):
            raise BadInput("The zip has a password; unpack it and import the folder.")
        limit = min(limits.UPLOAD_BYTES, max(_SMALL_ZIP_BYTES, ZIP_RATIO * source.size))
        limit = limit if room is None else room
        # zipfile reads no more of a member than the size that it declares.
        if (texts := sum(m.file_size for n, m in tree.members.items() if _is_text(n))) > limits.UPLOAD_BYTES:
            raise _too_large(texts, limit)
        members = self._wanted_members(tree, source.name)
        if (expanded := sum(tree.members[name].file_size for name in members)) > limit:
            raise _too_large(expanded, limit)
        for name in members:
            inner = Source(name, tree.members[name].file_size, partial(tree.open, name), name.parent, tree)
            if name.suffix.lower() != ".zip":
                self.sources.append(inner)
            elif room is not None:
                self.unread.append(Problem(str(name), "Zips are opened two deep; unpack this one first."))
            else:
                expanded += self._add_inner_zip(inner, limit - expanded)
        return expanded

    def _add_inner_zip(self, source: Source, room: int) -> int:
        try:
            # Reading a zip seeks back and forth, which is slow within another.
            spool = self._open.enter_context(TemporaryFile())  # noqa: SIM115
            with source.opener() as packed:
                shutil.copyfileobj(packed, spool)
            return self._add_zip(source, spool, room)
        except BadInput as error:
            self.unread.append(Problem(str(source.name), str(error)))
        except _UNREADABLE as error:
            self.unread.append(_unreadable(source.name, error))
        return 0

    def _wanted_members(self, tree: Zip, root: PurePath) -> list[PurePath]:
        wanted, left_out = {}, {}
        for name in tree.members:
            place = root
            for part in name.parts[len(root.parts) :]:
                folder, place = place, place / part
                if reason := _why_not(tree, folder, place, is_folder=place != name):
                    left_out[place] = reason
                    break
            else:
                wanted[tree.members[name].filename] = name
        left_out |= {wanted.pop(copy): Reason.OLD_COPY for copy in sorted(old_copies(wanted))}
        self.unread += (LeftOut(str(place), reason) for place, reason in left_out.items())
        return list(wanted.values())


def _why_not(tree: Tree, folder: PurePath, name: PurePath, *, is_folder: bool) -> Reason | None:
    reason = why_left_out(tree, folder, name.name, is_folder=is_folder)
    readable = is_folder or _is_text(name) or name.suffix.lower() == ".zip"
    return reason or (None if readable else Reason.UNKNOWN_FORMAT)


def _is_text(name: PurePath) -> bool:
    return name.suffix.lower() in TEXT_SUFFIXES


def _mask(event: Event) -> None:
    """The one place where imported text is masked, whatever its format."""
    if not (event.pop("with_agent", False) or is_agent_text(event.get("source"), event.get("speaker"))):
        return
    if isinstance(title := event.get("metadata", {}).get("title"), str):
        event["metadata"]["title"] = mask_secrets(title)
    # A turn of Claude Code is masked before its id is made, as the hook's is.
    if event.pop("masked", False) or (masked := mask_secrets(event["text"])) == event["text"]:
        return
    event["was"] = {event["id"]: digest(event["text"])} | event.get("was", {})
    event["text"] = masked


def _open(path: str | Path) -> IO[bytes]:
    return open(path, "rb")  # noqa: PTH123 (a Path for each of a vault's notes is slow)


def _too_large(expanded: int, limit: int) -> TooLarge:
    return TooLarge(
        f"The zip expands to {expanded:,} bytes, over its limit of {limit:,}; "
        "if you trust it, unpack it and import the folder."
    )


def _is_binary(document: Document) -> bool:
    odd = len(_NOT_TEXT.findall(document.head))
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
