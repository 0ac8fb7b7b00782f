"""Fits the network of edward.recall.ranker, so that each piece of evidence outscores the other lines."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from edward.memory.arrays import Flags, Floats

MEMBERS = 3
UNITS = 16
EPOCHS = 10
BATCH = 32
RATE = 0.01
DECAY = 1e-3
DIRECT_DECAY = 3e-4

Weights = dict[str, Floats]


class Lesson(NamedTuple):
    table: Floats
    setting: Floats
    evidence: Flags
    weight: float  # of each piece of evidence


def fit(lessons: Sequence[Lesson]) -> Weights:
    """The mean of several networks, which is itself one network with a wider hidden layer."""
    members = [_fit_one(lessons, np.random.default_rng(seed)) for seed in range(MEMBERS)]
    joined = {name: np.concatenate([each[name] for each in members], axis=-1) for name in members[0]}
    return joined | {
        "direct": np.mean([each["direct"] for each in members], axis=0),
        "out": joined["out"] / MEMBERS,
    }


def _fit_one(lessons: Sequence[Lesson], chance: np.random.Generator) -> Weights:
    signals, settings = lessons[0].table.shape[1], len(lessons[0].setting)
    shapes = {
        "direct": signals,
        "hidden": (signals, UNITS),
        "setting": (settings, UNITS),
        "bias": UNITS,
        "out": UNITS,
    }
    weights = {name: chance.normal(0, 0.1, shape).astype(np.float32) for name, shape in shapes.items()}
    pace = {name: np.zeros_like(held) for name, held in weights.items()}
    spread = {name: np.zeros_like(held) for name, held in weights.items()}
    order = np.concatenate([chance.permutation(len(lessons)) for _ in range(EPOCHS)])
    batches = np.array_split(order, len(order) // BATCH)
    for step, batch in enumerate(batches, 1):
        rate = RATE * (1 - step / len(batches)) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for name, slope in _slopes(weights, [lessons[place] for place in batch]).items():  # Adam
            slope += weights[name] * (DIRECT_DECAY if name == "direct" else DECAY)
            pace[name] += 0.1 * (slope - pace[name])
            spread[name] += 0.01 * (slope**2 - spread[name])
            weights[name] -= rate * pace[name] / (np.sqrt(spread[name]) + 1e-8)
    return weights


def _slopes(weights: Weights, batch: Sequence[Lesson]) -> Weights:
    """The gradient of a softmax loss of each piece of evidence against the lines that are not evidence."""
    sizes = np.array([len(lesson.table) for lesson in batch])
    starts = sizes.cumsum() - sizes
    table, evidence = (
        np.concatenate([each.table for each in batch]),
        np.concatenate([each.evidence for each in batch]),
    )
    settings = np.array([lesson.setting for lesson in batch])
    hidden = table @ weights["hidden"] + (settings @ weights["setting"] + weights["bias"]).repeat(
        sizes, axis=0
    )
    hidden = np.maximum(hidden, 0)
    scores = table @ weights["direct"] + hidden @ weights["out"]
    odds = np.exp((scores - np.maximum.reduceat(scores, starts).repeat(sizes)).clip(-40))
    others = np.add.reduceat(odds * ~evidence, starts).repeat(sizes) + 1e-12
    worth = np.array([lesson.weight / len(batch) for lesson in batch], np.float32).repeat(sizes)
    missed = evidence * worth * others / (others + odds)
    slope = ~evidence * odds / others * np.add.reduceat(missed, starts).repeat(sizes) - missed
    inner = slope[:, None] * weights["out"] * (hidden > 0)
    by_lesson = np.add.reduceat(inner, starts)
    return {
        "direct": slope @ table,
        "hidden": table.T @ inner,
        "setting": settings.T @ by_lesson,
        "bias": by_lesson.sum(axis=0),
        "out": slope @ hidden,
    }
