"""Scores candidates from their signals, with small networks fitted by `fitting/ranker.py`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from edward.memory.arrays import Floats, best
from edward.memory.index import LineIndex
from edward.recall.candidates import Candidates
from edward.recall.feedback import GROUPS, feedback
from edward.recall.signals import Signals

FILE = Path(__file__).with_name("weights") / "ranker.npz"
_LEADERS = 3


@dataclass(frozen=True, slots=True)
class Network:
    """A weighted sum of the signals, plus one hidden layer that also sees the query's setting."""

    direct: Floats
    hidden: Floats
    setting: Floats
    bias: Floats
    out: Floats

    def score(self, table: Floats, setting: Floats) -> Floats:
        """`table` has a row for each signal and a column for each candidate."""
        hidden = table.T @ self.hidden
        hidden += setting @ self.setting + self.bias
        scores: Floats = self.direct @ table + np.maximum(hidden, 0, out=hidden) @ self.out
        return scores


@dataclass(frozen=True, slots=True)
class Ranker:
    answer_map: Floats  # carries a query's vector to its `target`; the last row is added as it is
    directions: Floats  # see `measure`
    first: Network  # scores each candidate by its own signals
    second: Network  # scores it again, knowing the best of the first pass
    on_topic: Floats  # a logistic regression on `topic_signals`
    calibration: Floats  # a logistic regression on `relevance_signals`, for queries that are on topic

    @classmethod
    def of(cls, weights: Mapping[str, Floats]) -> "Ranker":
        first, second = (
            Network(*(weights[f"{name}.{part}"] for part in Network.__dataclass_fields__))
            for name in ("first", "second")
        )
        answer_map = weights["answer_map"].astype(np.float32)
        return cls(
            answer_map, weights["directions"], first, second, weights["on_topic"], weights["calibration"]
        )

    def score(self, index: LineIndex, candidates: Candidates, signals: Signals) -> Floats:
        return self.second.score(with_feedback(self.first, index, candidates, signals), signals.setting)

    def relevance(self, signals: Signals, scores: Floats) -> Floats:
        """For each candidate, the chance that it is part of the answer."""
        on_topic = _sigmoid(self.on_topic @ topic_signals(signals, scores))
        return on_topic * _sigmoid(self.calibration @ relevance_signals(signals, scores))

    def shares(self, index: LineIndex, candidates: Candidates, signals: Signals) -> dict[str, Floats]:
        """For each group of signals, what each candidate would lose if it were average in that group."""
        table, start, shares = with_feedback(self.first, index, candidates, signals), 0, {}
        for name, size in (signals.groups | GROUPS).items():
            network, given = (self.second, table) if name in GROUPS else (self.first, signals.table)
            levelled = given.copy()
            levelled[start : start + size] = given[start : start + size].mean(axis=1, keepdims=True)
            if name != "first pass":
                shares[name] = network.score(given, signals.setting) - network.score(
                    levelled, signals.setting
                )
            start += size
        return shares


def with_feedback(first: Network, index: LineIndex, candidates: Candidates, signals: Signals) -> Floats:
    return np.concatenate(
        [
            signals.table,
            feedback(index, candidates, signals.vectors, first.score(signals.table, signals.setting)),
        ]
    )


def topic_signals(signals: Signals, scores: Floats) -> Floats:
    """What tells whether any line bears on the query: how well the best ones match in themselves."""
    strengths = np.array([signals.cosine, signals.matched, signals.related, signals.around])
    leaders, of_any = best(scores, _LEADERS), strengths.max(axis=1)
    # A very short line can be near in meaning by chance, and one common word can match by chance.
    both = (signals.cosine * signals.related).max()
    overall = [
        1,
        1 / np.sqrt(len(scores)),
        both,
        of_any[0] - signals.cosine.mean(),
        scores.max() - scores.mean(),
    ]
    parts: list[Iterable[float]] = [
        overall,
        strengths[:, leaders[0]],
        strengths[:, leaders].mean(axis=1),
        of_any,
        signals.setting,
    ]
    return np.array([signal for part in parts for signal in part], np.float32)


def relevance_signals(signals: Signals, scores: Floats) -> Floats:
    """A score only orders one search. These add how it stands to the best, and how well its line matches."""
    behind = scores - scores.max()
    shared = np.array([1, np.log(np.exp(behind).sum()), *signals.setting])[:, None]
    each = [behind, np.exp(behind / 2), signals.cosine, signals.matched, signals.related, signals.around]
    return np.concatenate([each, shared.repeat(len(scores), axis=1)], dtype=np.float32)


def _sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)


@cache
def fitted() -> Ranker:
    with np.load(FILE) as weights:
        return Ranker.of(weights)
