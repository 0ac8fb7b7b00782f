"""Finds two directions among vectors: towards lines that get asked about, and towards preferences."""

from collections.abc import Sequence

import numpy as np

from edward.memory.arrays import Floats
from edward.memory.vectors import VectorTable
from edward.model import Line, is_chatter
from fitting.minds import Mind

ASKED_ABOUT = ("natural diaries", "natural chats", "friends", "longmemeval")
OTHERS_OF_EACH = 250


def fit_directions(minds: Sequence[Mind]) -> Floats:
    asked, others, preferences = [], [], []
    for mind in minds:
        evidence = {id for question in mind.questions for id in question.evidence}
        # The lines that a recast mind borrows or adds have a space in their id.
        own = [line for line in mind.lines if not is_chatter(line) and " " not in line.id]
        if mind.kind in ASKED_ABOUT:
            asked += [line for line in own if line.id in evidence]
            others += [line for line in own if line.id not in evidence][:OTHERS_OF_EACH]
        elif mind.kind == "preferences":
            preferences += [line for line in mind.lines if line.id in evidence]
    background = _vectors(others)
    found = [
        _discriminant(_vectors(asked), background, 5),
        _discriminant(_vectors(preferences), background, 3),
    ]
    return np.array(found, np.float32)


def _vectors(lines: list[Line]) -> Floats:
    table = VectorTable()
    table.add(np.arange(len(lines)), [line.reading.vectors for line in lines])
    return table.openings(np.arange(len(lines)))


def _discriminant(wanted: Floats, background: Floats, shrinkage: float) -> Floats:
    """Fisher's linear discriminant, scaled so that the background spreads by a third."""
    covariance = np.cov(background.T)
    covariance += np.eye(len(covariance)) * shrinkage * covariance.diagonal().mean()
    direction = np.linalg.solve(covariance, wanted.mean(axis=0) - background.mean(axis=0))
    return direction / (background @ direction).std() / 3
