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
from edward.language.question import Kind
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
    related = relations(candidates)
    odds = _odds(judge[f"{name} together"], joined(own, related, fits))
    # Candidates that give the same answer pool their chances, which go to the likeliest of them.
    same = 1 - related["rival"]
    if inquiry.question.kind == Kind.YES_OR_NO:
        same = np.array([[one.passage is other.passage for other in candidates] for one in candidates])
    pooled = (same * (odds <= odds[:, None])) @ odds / (1 + odds.sum())
    weighed = map(Weighed, candidates, fits.tolist(), pooled.tolist())
    return sorted(weighed, key=lambda each: -each.is_right)


def model_for(candidates: Sequence[Candidate]) -> str:
    return "spans" if any(each.marking for each in candidates) else "sentences"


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
