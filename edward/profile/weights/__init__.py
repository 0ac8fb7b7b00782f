"""The fitted weights of the gate, the network and the two judges."""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
import orjson
from numpy.typing import NDArray

from edward.profile.linking import Judges
from edward.profile.signs import Features

LINEAR_FILE = Path(__file__).with_name("facts.json")
NETWORK_FILE = Path(__file__).with_name("facts.npz")


@cache
def linear_weights() -> dict[str, dict[str, float]]:
    """By model, then by feature. The feature "" is the bias."""
    weights: dict[str, dict[str, float]] = orjson.loads(LINEAR_FILE.read_bytes())
    return weights


@cache
def network_weights() -> dict[str, NDArray[np.float32]]:
    with np.load(NETWORK_FILE) as held:
        return {name: held[name].astype(np.float32) for name in held}


def judges(right: Mapping[str, float], outdated: Mapping[str, float]) -> Judges:
    return Judges(lambda signs, _: _chance(right, signs), lambda signs, *_: _chance(outdated, signs))


def fitted_judges() -> Judges:
    return judges(linear_weights()["right"], linear_weights()["outdated"])


def _chance(weights: Mapping[str, float], signs: Features) -> float:
    return 1 / (
        1 + math.exp(-weights[""] - sum([weights.get(name, 0.0) * one for name, one in signs.items()]))
    )
