"""A whole mind as JSON Lines: a header, its nodes, its edges, and a checksum. docs/export.md describes it."""

import gzip
import zipfile
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from itertools import chain
from typing import IO, Any, cast

import orjson

from edward import limits
from edward.errors import BadInput
from edward.exports.archive import ERASURES, refusing_damage
from edward.store.dump import LABELS, SECOND_LABELS, Edge, Node, in_batches
from edward.store.rows import UNREAD, head_from, line_from, progress_from
from edward.version import FORMAT, VERSION

WHOLE_LAYOUT = 1
AUTHORED_LAYOUT = 2
# A line of the greatest length, with its vectors and earlier texts.
_RECORD_BYTES = 256 * limits.LINE_CHARS
_HEADER_BYTES = 1_000_000
_BROKEN = (
    ValueError,
    KeyError,
    TypeError,
    AttributeError,
    EOFError,
    gzip.BadGzipFile,
    zlib.error,
    zipfile.BadZipFile,
)


@dataclass
class Contents:
    """A file that has been checked."""

    file: IO[bytes]
    name: str
    head: dict[str, Any]
    uid: str | None  # of the mind that it was taken from, if it holds only what is authored
    lines: int = 0
    nodes: int = 0
    edges: int = 0

    def elements(self) -> Iterator[Node | Edge]:
        return read(self.file)[1]


def write(file: IO[bytes], header: dict[str, Any], elements: Iterable[Node | Edge]) -> None:
    digest = sha256()
    lines = (
        orjson.dumps(one, option=orjson.OPT_APPEND_NEWLINE) for one in chain([header], map(_record, elements))
    )
    for batch in in_batches(lines, len):
        digest.update(chunk := b"".join(batch))
        file.write(chunk)
    file.write(orjson.dumps({"sha256": digest.hexdigest()}, option=orjson.OPT_APPEND_NEWLINE))


def header(name: str, head: dict[str, Any], at: str, authored_in: str | None = None) -> dict[str, Any]:
    """`authored_in` is the mind's uid, for a file that holds only what is authored."""
    common = {"format": FORMAT, "edward": VERSION, "at": at, "mind": name, "head": head}
    if authored_in:
        return {"edward_export": AUTHORED_LAYOUT, **common, "uid": authored_in}
    return {"edward_export": WHOLE_LAYOUT, **common}


def check(file: IO[bytes]) -> Contents:
    """Reads the whole file, and refuses one that is damaged."""
    with _refusing():
        header, elements = _open(file)
        contents = Contents(file, header["mind"], header["head"], header.get("uid"))
        head_from(contents.head)
        progress = []
        for element in elements:
            if isinstance(element, Edge):
                contents.edges += 1
                sound = element.source in (known := range(contents.nodes)) and element.target in known
            else:
                sound = (
                    element.number == contents.nodes and not contents.edges and set(element.labels) <= LABELS
                )
                sound = sound and bool(set(element.labels) - SECOND_LABELS)
                contents.nodes += 1
                if "Line" in element.labels:
                    line_from(UNREAD | element.properties if contents.uid else element.properties)
                    contents.lines += 1
                elif "Learning" in element.labels:
                    progress.append(progress_from(element.properties))
            if not sound:
                raise ValueError(element)
        if len(progress) != (0 if contents.uid else 1):
            raise ValueError(progress)
        return contents


def check_archive(file: IO[bytes]) -> tuple[dict[str, Contents], bytes]:
    """A backup's minds by name, each checked, and the log of deletions that was sent with it."""
    with refusing_damage():
        packed = zipfile.ZipFile(file)
        log = packed.read(ERASURES) if ERASURES in packed.namelist() else b""
        members = [
            packed.open(one) for one in packed.infolist() if one.file_size and one.filename != ERASURES
        ]
    return {contents.name: contents for contents in map(check, members)}, log


def read(file: IO[bytes]) -> tuple[dict[str, Any], Iterator[Node | Edge]]:
    """The mind's head and its dump, from a file that is known to be whole."""
    header, elements = _open(file)
    return header["head"], elements


def _open(file: IO[bytes]) -> tuple[dict[str, Any], Iterator[Node | Edge]]:
    file.seek(0)
    packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    plain = cast("IO[bytes]", gzip.GzipFile(fileobj=file, mode="rb")) if packed else file
    first = plain.readline(_HEADER_BYTES)
    if not first.startswith(b'{"edward_export"'):
        raise BadInput("The file is not an export of a whole mind; for other files, use `edward import`.")
    header = orjson.loads(first)
    if header["edward_export"] > AUTHORED_LAYOUT or header["format"] > FORMAT:
        raise BadInput("The file was written by a newer Edward; upgrade this one to restore it.")
    return header, _elements(plain, first)


def _elements(plain: IO[bytes], first: bytes) -> Iterator[Node | Edge]:
    digest = sha256(first)
    while "sha256" not in (record := orjson.loads(line := plain.readline(_RECORD_BYTES))):
        digest.update(line)
        properties, timed = record["properties"], record.get("times", [])
        if "node" in record:
            properties.update((key, b64decode(text)) for key, text in record.get("bytes", {}).items())
            yield Node(record["node"], record["labels"], properties, timed)
        else:
            yield Edge(record["edge"], record["from"], record["to"], properties, timed)
    if record["sha256"] != digest.hexdigest() or plain.read(1):
        raise ValueError("checksum")


def _record(element: Node | Edge) -> dict[str, Any]:
    record: dict[str, Any]
    if isinstance(element, Edge):
        kind, source, target, properties, _ = element
        record = {"edge": kind, "from": source, "to": target, "properties": properties}
    else:
        record = {"node": element.number, "labels": element.labels, "properties": element.properties}
        if binary := [key for key, value in element.properties.items() if type(value) is bytes]:
            record["properties"] = plain = dict(element.properties)
            record["bytes"] = {key: b64encode(plain.pop(key)).decode() for key in binary}
    if element.timed:
        record["times"] = element.timed
    return record


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except _BROKEN:
        raise BadInput("The file is damaged, cut off or was edited, so nothing was restored.") from None
