"""The vectors of a mind's lines, and the search for those nearest a query."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from edward.memory.arrays import Flags, Floats, Rows, runs, with_room
from edward.models.embedder import WIDTH_BYTES, Vectors, packed_width, unit

_CHUNK_LINES = 4096
_UNWANTED = 0xFFFF


class VectorTable:
    """A line has one vector for each of its pieces, and scores as its best piece.

    A search first compares signs alone, 64 at a time, which reads an eighth of the memory.
    """

    def __init__(self) -> None:
        self.size = 0
        self._values = np.zeros((1, 0), np.int8)
        self._signs = np.zeros((0, 1), np.uint64)
        self._scale = np.zeros(1, np.float32)
        self._row = np.zeros(1, np.intp)
        self._first = np.zeros(1, np.intp)
        self._pieces = np.zeros(1, np.intp)

    @property
    def nbytes(self) -> int:
        held = (self._values, self._signs, self._scale, self._row, self._first, self._pieces)
        return sum(array.nbytes for array in held)

    def add(self, rows: Rows, packed: Sequence[bytes]) -> None:
        width = packed_width(packed[0])
        if not self.size:
            self._values = np.zeros((1, width), np.int8)
            self._signs = np.zeros((-(-width // 64), 1), np.uint64)
        pieces = np.array([len(each) - WIDTH_BYTES for each in packed]) // width
        start, end, lines = self.size, self.size + int(pieces.sum()), int(rows.max()) + 1
        self._values, self._signs = with_room(self._values, end), with_room(self._signs, end, axis=1)
        self._scale, self._row = with_room(self._scale, end), with_room(self._row, end)
        self._first, self._pieces = with_room(self._first, lines), with_room(self._pieces, lines)
        self._first[rows], self._pieces[rows] = start + pieces.cumsum() - pieces, pieces
        self._row[start:end] = rows.repeat(pieces)
        for chunk in range(0, len(packed), _CHUNK_LINES):
            joined = b"".join(each[WIDTH_BYTES:] for each in packed[chunk : chunk + _CHUNK_LINES])
            self._append(np.frombuffer(joined, np.int8).reshape(-1, width))

    def near(self, query: Vectors, wanted: Flags, count: int) -> Rows:
        """The rows of the `count` wanted pieces whose signs agree most with `query`, the nearest first."""
        distance = np.zeros(self.size, np.uint16)
        for column, signs in zip(self._signs, _signs(query[None])[0], strict=True):
            distance += np.bitwise_count(column[: self.size] ^ signs)
        rows = self._row[: self.size]
        if not wanted[: rows[-1] + 1].all():
            distance[~wanted[rows]] = _UNWANTED
        furthest = np.partition(distance, count)[count] if count < self.size else _UNWANTED
        places = (distance <= min(furthest, _UNWANTED - 1)).nonzero()[0]
        return rows[places[distance[places].argsort(kind="stable")[:count]]]

    def cosines(self, rows: Rows, query: Vectors) -> Floats:
        """The cosine of each line's best piece with `query`."""
        pieces = self._pieces[rows]
        places = runs(self._first[rows], pieces)
        each = self._values.take(places, axis=0).astype(np.float32) @ query * self._scale[places]
        found: Floats = np.maximum.reduceat(each, pieces.cumsum() - pieces)
        return found

    def openings(self, rows: Rows) -> Vectors:
        """The unit vector of each line's first piece."""
        places = self._first[rows]
        vectors = self._values.take(places, axis=0).astype(np.float32)
        vectors *= self._scale[places, None]
        return vectors

    def compare(self, rows: Rows, query: Vectors) -> tuple[Vectors, Floats]:
        """`openings` and `cosines` in one pass. Each has a zero in front, to stand for no line."""
        places = self._first[rows]
        vectors = np.zeros((len(rows) + 1, len(query)), np.float32)
        vectors[1:] = self._values.take(places, axis=0)
        vectors[1:] *= self._scale[places, None]
        cosines = vectors @ query
        if len(long := (self._pieces[rows] > 1).nonzero()[0]):
            cosines[long + 1] = self.cosines(rows[long], query)
        return vectors, cosines

    def focus(self, row: int, query: Vectors) -> float:
        """How far into a line its best piece lies, from 0 to 1."""
        places = slice(self._first[row], self._first[row] + self._pieces[row])
        cosines = self._values[places] @ query * self._scale[places]
        return int(cosines.argmax()) / max(len(cosines) - 1, 1)

    def of(self, rows: Rows) -> Vectors:
        """One unit vector for each line."""
        pieces = self._pieces[rows]
        places = runs(self._first[rows], pieces)
        each = self._values[places] * self._scale[places, None]
        return each if len(places) == len(rows) else unit(np.add.reduceat(each, pieces.cumsum() - pieces))

    def _append(self, values: NDArray[np.int8]) -> None:
        places = slice(self.size, self.size + len(values))
        floats = values.astype(np.float32)
        self._values[places] = values
        self._signs[:, places] = _signs(floats).T
        self._scale[places] = np.maximum(np.einsum("ij,ij->i", floats, floats), 1) ** -0.5
        self.size = places.stop


def _signs(vectors: Vectors) -> NDArray[np.uint64]:
    bits = np.zeros((len(vectors), -(-vectors.shape[1] // 64) * 64), np.bool_)
    bits[:, : vectors.shape[1]] = vectors > 0
    return np.packbits(bits, axis=1).view(np.uint64)
