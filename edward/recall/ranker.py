"""Scores candidates from their signals, with a small network fitted by `fitting/ranker.py`."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from edward.memory.arrays import Floats
from edward.recall.signals import Signals

FILE = Path(__file__).with_name("weights") / "ranker.npz"


class Ranker:
    """A weighted sum of the signals, plus one hidden layer that also sees the query's setting."""

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._direct, self._hidden, self._setting = weights["direct"], weights["hidden"], weights["setting"]
        self._bias, self._out = weights["bias"], weights["out"]

    def score(self, signals: Signals) -> Floats:
        return self._score(signals.table, signals.setting)

    def shares(self, signals: Signals) -> dict[str, Floats]:
        """For each group of signals, what each candidate would lose if it were average in that group."""
        table, start, shares = signals.table, 0, {}
        scores = self._score(table, signals.setting)
        for name, group in signals.groups.items():
            levelled = table.copy()
            levelled[:, start : start + len(group)] = group.mean(axis=1)
            shares[name] = scores - self._score(levelled, signals.setting)
            start += len(group)
        return shares

    def _score(self, table: Floats, setting: Floats) -> Floats:
        hidden = table @ self._hidden
        hidden += setting @ self._setting + self._bias
        scores: Floats = table @ self._direct + np.maximum(hidden, 0, out=hidden) @ self._out
        return scores


@cache
def fitted() -> Ranker:
    with np.load(FILE) as weights:
        return Ranker(weights)
