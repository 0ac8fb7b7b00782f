"""A whole mind as JSON Lines: a header, its nodes, its edges, and a checksum. docs/export.md describes it."""

import gzip
import zipfile
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from typing import IO, Any, cast

import orjson

from edward import limits
from edward.errors import BadInput
from edward.store.dump import LABELS, Edge, Node
from edward.store.rows import head_from, line_from, progress_from
from edward.version import FORMAT, VERSION

LAYOUT = 1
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
    name: str
    head: dict[str, Any]
    lines: int = 0
    nodes: int = 0
    edges: int = 0


def write(file: IO[bytes], name: str, head: dict[str, Any], elements: Iterable[Node | Edge], at: str) -> None:
    digest = sha256()

    def put(record: dict[str, Any]) -> None:
        line = orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)
        digest.update(line)
        file.write(line)

    put({"edward_export": LAYOUT, "format": FORMAT, "edward": VERSION, "at": at, "mind": name, "head": head})
    for element in elements:
        if isinstance(element, Node):
            put({"node": element.number, "labels": element.labels} | _packed(element))
        else:
            put({"edge": element.type, "from": element.source, "to": element.target} | _packed(element))
    put({"sha256": digest.hexdigest()})


def check(file: IO[bytes]) -> Contents:
    """Reads the whole file, and refuses one that is damaged."""
    with _refusing():
        header, elements = _open(file)
        contents = Contents(header["mind"], header["head"])
        head_from(contents.head)
        progress = []
        for element in elements:
            if isinstance(element, Edge):
                contents.edges += 1
                sound = all(end in range(contents.nodes) for end in (element.source, element.target))
            else:
                sound = (
                    element.number == contents.nodes and not contents.edges and set(element.labels) <= LABELS
                )
                sound = sound and bool(set(element.labels) - {"Memory"})
                contents.nodes += 1
                if "Line" in element.labels:
                    line_from(element.properties)
                    contents.lines += 1
                elif "Learning" in element.labels:
                    progress.append(progress_from(element.properties))
            if not sound:
                raise ValueError(element)
        [_] = progress
        return contents


def elements_of(file: IO[bytes]) -> Iterator[Node | Edge]:
    return _open(file)[1]


def _open(file: IO[bytes]) -> tuple[dict[str, Any], Iterator[Node | Edge]]:
    file.seek(0)
    packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    plain = cast("IO[bytes]", gzip.GzipFile(fileobj=file, mode="rb")) if packed else file
    first = plain.readline(_HEADER_BYTES)
    if not first.startswith(b'{"edward_export"'):
        raise BadInput("The file is not an export of a whole mind; for other files, use `edward import`.")
    header = orjson.loads(first)
    if header["edward_export"] > LAYOUT or header["format"] > FORMAT:
        raise BadInput("The file was written by a newer Edward; upgrade this one to restore it.")
    return header, _elements(plain, first)


def _elements(plain: IO[bytes], first: bytes) -> Iterator[Node | Edge]:
    digest = sha256(first)
    while "sha256" not in (record := orjson.loads(line := plain.readline(_RECORD_BYTES))):
        digest.update(line)
        properties = record["properties"] | {
            key: b64decode(text) for key, text in record.get("bytes", {}).items()
        }
        timed = record.get("times", [])
        if "node" in record:
            yield Node(record["node"], record["labels"], properties, timed)
        else:
            yield Edge(record["edge"], record["from"], record["to"], properties, timed)
    if record["sha256"] != digest.hexdigest() or plain.read(1):
        raise ValueError("checksum")


def _packed(element: Node | Edge) -> dict[str, Any]:
    plain = {key: value for key, value in element.properties.items() if not isinstance(value, bytes)}
    binary = {key: b64encode(value).decode() for key, value in element.properties.items() if key not in plain}
    extras = {"times": element.timed, "bytes": binary}
    return {"properties": plain} | {key: value for key, value in extras.items() if value}


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except _BROKEN:
        raise BadInput("The file is damaged, cut off or was edited, so nothing was restored.") from None
