"""Which lines, and which Moments, stand out among the others of their mind."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from edward.config import Settings
from edward.language.life_events import EXCLAIMED, TELLS_AN_EVENT
from edward.language.marks import Mark
from edward.memory.arrays import Flags, Floats
from edward.memory.index import LineIndex
from edward.memory.timeline import Timeline
from edward.model import Head

FILE = Path(__file__).with_name("weights") / "prominence.npz"

# These signs are counted in standard deviations from the mind's own mean.
EVENT_WEIGHT, FEELING_WEIGHT, LENGTH_WEIGHT = 0.7, 0.3, 0.6
MARK_WEIGHTS = {TELLS_AN_EVENT: 1.6, EXCLAIMED: 1.0}
# The least deviations, so that a mind whose lines are all alike has none that stands out.
EVENT_SPREAD, FEELING_SPREAD, LENGTH_SPREAD = 0.06, 0.06, 0.5
ENOUGH_TERMS = 40
CHUNK_LINES = 4096
SET_ASIDE = -10.0
MEMORY_SHARE = 0.15
LEAST_FOR_A_MEMORY = 1.0
TIE = 1e-4


class EventDirection(NamedTuple):
    """It leads from an ordinary day to a main event."""

    model: str  # the embedding model that it is for
    vector: Floats


@cache
def event_direction() -> EventDirection:
    with np.load(FILE) as held:
        return EventDirection(str(held["model"]), held["direction"])


class Prominence:
    """Scores a mind's lines. Safe to share between readers."""

    def __init__(self) -> None:
        self._eventful: Floats = np.empty(0, np.float32)  # by row; a row's line never changes

    def scores(self, index: LineIndex, seen: Flags, head: Head, settings: Settings) -> Floats:
        """By row: how much a line reads like a main event, how strongly it is felt, and how full it is."""
        scores = np.full(len(seen), SET_ASIDE, np.float32)
        rows = np.flatnonzero(seen & ~index.chatter & (index.marks & (Mark.JUNK | Mark.MACHINE).value == 0))
        if not len(rows):
            return scores
        feeling = np.abs(index.vad[rows, 0] - 0.5) + np.maximum(index.vad[rows, 1] - 0.5, 0) / 2
        length = np.log(np.clip(index.length[rows], 1, ENOUGH_TERMS))
        found = FEELING_WEIGHT * _deviations(feeling, FEELING_SPREAD)
        found += LENGTH_WEIGHT * _deviations(length, LENGTH_SPREAD)
        for mark, weight in MARK_WEIGHTS.items():
            found[index.marks[rows] & mark != 0] += weight
        if event_direction().model == settings.EMBEDDING_MODEL and head.model == settings.embedding:
            found += EVENT_WEIGHT * _deviations(self._eventfulness(index)[rows], EVENT_SPREAD)
        scores[rows] = found
        return scores

    def _eventfulness(self, index: LineIndex) -> Floats:
        known = self._eventful
        starts = range(len(known), index.size, CHUNK_LINES)
        chunks = (np.arange(start, min(start + CHUNK_LINES, index.size)) for start in starts)
        added = (index.vectors.cosines(rows, event_direction().vector) for rows in chunks)
        self._eventful = known = np.concatenate([known, *added])
        return known


def standing_out(scores: Floats, seen: Flags, timeline: Timeline) -> frozenset[int]:
    """The numbers of the few Moments whose best line is most prominent."""
    rows, best = np.flatnonzero(seen), np.full(timeline.moments_made, -np.inf, np.float32)
    np.maximum.at(best, timeline.moment_of[rows], scores[rows])
    if not len(held := np.sort(best[np.isfinite(best)])):
        return frozenset()
    # Moments that tie at the bar all stay out, so that the order of arrival decides nothing.
    bar = max(held[-1 - int(len(held) * MEMORY_SHARE)], LEAST_FOR_A_MEMORY)
    return frozenset(np.flatnonzero(best > bar + TIE).tolist())


def _deviations(values: Floats, least_spread: float) -> Floats:
    found: Floats = (values - values.mean()) / max(float(values.std()), least_spread)
    return found
