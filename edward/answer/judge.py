"""Chooses among the candidates, and says how sure it is. fitting/ask.py fits its weights."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from edward.answer.candidates import Candidate
from edward.answer.inquiry import Inquiry
from edward.answer.signals import Signals, own_signals, relations
from edward.memory.arrays import Floats

WEIGHTS = Path(__file__).with_name("weights") / "judge.json"
_ORDER = ("earlier rival", "later rival")

# Two linear models for spans, and two for sentences that the reader did not read.
Judge = Mapping[str, Mapping[str, float]]


class Weighed(NamedTuple):
    candidate: Candidate
    fits: float  # the chance that it is the answer, a part of it, or a value that it once had
    is_right: float  # the chance that it is the answer now, and not another candidate or none


def weigh(judge: Judge, inquiry: Inquiry, candidates: Sequence[Candidate]) -> list[Weighed]:
    """The likeliest answer first. Each candidate is weighed alone, and then beside the rest."""
    if not candidates:
        return []
    name, own = model_for(candidates), own_signals(inquiry, candidates)
    fits = chances(judge[f"{name} alone"], own)
    odds = _odds(judge[f"{name} together"], joined(own, relations(candidates), fits))
    weighed = map(Weighed, candidates, fits.tolist(), (odds / (1 + odds.sum())).tolist())
    return sorted(weighed, key=lambda each: -each.is_right)


def model_for(candidates: Sequence[Candidate]) -> str:
    return "spans" if any(each.score is not None for each in candidates) else "sentences"


def chances(weights: Mapping[str, float], signals: Signals) -> Floats:
    odds = _odds(weights, signals)
    return odds / (1 + odds)


def joined(own: Signals, related: Signals, fits: Floats) -> Signals:
    """Adds, for each relation, the likeliest candidate that it holds with."""
    strongest = {name: (table * fits).max(axis=1) for name, table in related.items()}
    of_now = 2 - 2 * np.maximum(own["asks of the past"], own["asks for several"])
    now = {f"{name}, asked of the present": column * of_now for name, column in strongest.items()}
    now |= {
        f"{name}, asked of the earlier": strongest[name] * own["asks for the earlier"] * 3 for name in _ORDER
    }
    log_odds = (np.log((fits + 0.01) / (1.01 - fits)) / 3).astype(np.float32)
    return own | {"fits": log_odds} | strongest | now


def _odds(weights: Mapping[str, float], signals: Signals) -> Floats:
    odds: Floats = np.exp(np.clip(sum(weight * signals[name] for name, weight in weights.items()), -30, 30))
    return odds


@cache
def fitted() -> Judge:
    judge: Judge = json.loads(WEIGHTS.read_bytes())
    return judge
