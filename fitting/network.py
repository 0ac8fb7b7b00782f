"""Fits the network of edward.recall.ranker, so that each piece of evidence outscores the other lines."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from edward.memory.arrays import Flags, Floats

UNITS = 16
EPOCHS = 8
BATCH = 32
RATE = 0.01
DECAY = 4e-3
DIRECT_DECAY = 1e-3

Weights = dict[str, Floats]


class Example(NamedTuple):
    table: Floats
    setting: Floats
    evidence: Flags
    weight: float  # of each piece of evidence


def fit(examples: Sequence[Example], members: int) -> Weights:
    """The mean of several networks, which is itself one network with a wider hidden layer."""
    fitted = [_fit_one(examples, np.random.default_rng(seed)) for seed in range(members)]
    joined = {name: np.concatenate([each[name] for each in fitted], axis=-1) for name in fitted[0]}
    return joined | {
        "direct": np.mean([each["direct"] for each in fitted], axis=0),
        "out": joined["out"] / members,
    }


def _fit_one(examples: Sequence[Example], chance: np.random.Generator) -> Weights:
    signals, settings = examples[0].table.shape[1], len(examples[0].setting)
    shapes = {
        "direct": signals,
        "hidden": (signals, UNITS),
        "setting": (settings, UNITS),
        "bias": UNITS,
        "out": UNITS,
    }
    weights = {name: chance.normal(0, 0.1, shape).astype(np.float32) for name, shape in shapes.items()}
    momentum = {name: np.zeros_like(held) for name, held in weights.items()}
    variance = {name: np.zeros_like(held) for name, held in weights.items()}
    order = np.concatenate([chance.permutation(len(examples)) for _ in range(EPOCHS)])
    batches = np.array_split(order, len(order) // BATCH)
    for step, batch in enumerate(batches, 1):
        rate = RATE * (1 - step / len(batches)) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for name, gradient in _gradients(weights, [examples[place] for place in batch]).items():  # Adam
            gradient += weights[name] * (DIRECT_DECAY if name == "direct" else DECAY)
            momentum[name] += 0.1 * (gradient - momentum[name])
            variance[name] += 0.01 * (gradient**2 - variance[name])
            weights[name] -= rate * momentum[name] / (np.sqrt(variance[name]) + 1e-8)
    return weights


def _gradients(weights: Weights, batch: Sequence[Example]) -> Weights:
    """The gradient of a softmax loss of each piece of evidence against the lines that are not evidence."""
    sizes = np.array([len(example.table) for example in batch])
    starts = sizes.cumsum() - sizes
    table, evidence = (
        np.concatenate([each.table for each in batch]),
        np.concatenate([each.evidence for each in batch]),
    )
    settings = np.array([example.setting for example in batch])
    hidden = table @ weights["hidden"] + (settings @ weights["setting"] + weights["bias"]).repeat(
        sizes, axis=0
    )
    hidden = np.maximum(hidden, 0)
    scores = table @ weights["direct"] + hidden @ weights["out"]
    odds = np.exp((scores - np.maximum.reduceat(scores, starts).repeat(sizes)).clip(-40))
    others = np.add.reduceat(odds * ~evidence, starts).repeat(sizes) + 1e-12
    weight_of = np.array([example.weight / len(batch) for example in batch], np.float32).repeat(sizes)
    missed = evidence * weight_of * others / (others + odds)
    gradient = ~evidence * odds / others * np.add.reduceat(missed, starts).repeat(sizes) - missed
    inner = gradient[:, None] * weights["out"] * (hidden > 0)
    by_example = np.add.reduceat(inner, starts)
    return {
        "direct": gradient @ table,
        "hidden": table.T @ inner,
        "setting": settings.T @ by_example,
        "bias": by_example.sum(axis=0),
        "out": gradient @ hidden,
    }
