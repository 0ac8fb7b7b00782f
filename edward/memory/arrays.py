"""The few array operations that the index is built from."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Array = TypeVar("Array", bound=NDArray[Any])

NO_ROWS: Rows = np.empty(0, np.intp)


def with_room(array: Array, size: int, axis: int = 0) -> Array:
    """`array`, or a longer copy, with more than `size` places. The last is spare, so index -1 reads zero."""
    held = array.shape[axis]
    if size < held:
        return array
    shape = list(array.shape)
    shape[axis] = max(size + 1, held * 3 // 2)
    longer: Any = np.zeros(shape, array.dtype)
    longer[(slice(None),) * axis + (slice(held),)] = array
    return longer  # type: ignore[no-any-return]


def runs(starts: Rows, lengths: Rows) -> Rows:
    """The places of several runs, one run after another."""
    ends = lengths.cumsum()
    places: Rows = np.arange(ends[-1] if len(ends) else 0) + (starts - ends + lengths).repeat(lengths)
    return places


def best(scores: NDArray[Any], count: int) -> Rows:
    """The places of the `count` highest scores, highest first."""
    places = np.arange(len(scores)) if count >= len(scores) else scores.argpartition(-count)[-count:]
    return places[(-scores[places]).argsort(kind="stable")]


def distinct(values: Rows) -> Rows:
    """As `np.unique`, which on a few hundred numbers takes ten times as long."""
    ordered = np.sort(values)
    fresh = np.ones(len(ordered), np.bool_)
    fresh[1:] = ordered[1:] != ordered[:-1]
    return ordered[fresh]
