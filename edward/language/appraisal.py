"""The mood of a line, from its sentence vector and its words. `fitting/appraisal.py` fits the weights."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files

import numpy as np
import regex
from numpy.typing import NDArray

from edward.language.languages import ENGLISH, stem
from edward.language.tokens import is_machine_text
from edward.language.words import words
from edward.model import NEUTRAL, Vad

Floats = NDArray[np.float32]

WEIGHTS_FILE = "weights/appraisal.npz"
_READ_CHARS = 2_000
_NEGATIONS = frozenset({"not", "no", "never", "cannot", "without", "hardly", "nothing", "nor"})
_NEGATION_REACH = 3
_NEGATED = -0.6  # "not bad" is less than good
_FACE = regex.compile(r"\p{Extended_Pictographic}|(?<!\S):-?[()D](?!\S)")
_CUE_SCALE = 0.25  # sets the cues' size against a unit vector
# A regression shrinks toward neutral. Scores within the noise stay there; the rest are stretched.
_NOISE = np.array([0.06, 0.01, 0.02], np.float32)
_STRETCH = np.array([3.1, 1.7, 2.4], np.float32)


@dataclass(frozen=True, slots=True)
class Wording:
    """What the appraisal takes from a line's words."""

    stems: frozenset[str]
    cues: list[float]
    charged: bool  # whether the lexicon knew any of them

    @classmethod
    def of(cls, text: str, lexicon: Mapping[str, float]) -> "Wording":
        text = text[:_READ_CHARS]
        said = words(text)
        charges = [lexicon[face] for face in _FACE.findall(text) if face in lexicon]
        negations, reach = 0, 0
        for word in said:
            if word in _NEGATIONS or word.endswith("n't"):
                negations, reach = negations + 1, _NEGATION_REACH
                continue
            if charge := lexicon.get(word):
                charges.append(charge * _NEGATED if reach > 0 else charge)
            reach -= 1
        good, bad = sum(c for c in charges if c > 0), -sum(c for c in charges if c < 0)
        size = len(said) + 1
        cues = [
            *map(math.tanh, (good - bad, good, bad, good / size**0.5, bad / size**0.5)),
            max([0.0, *charges]),
            min([0.0, *charges]),
            min(text.count("!"), 3) / 2,
            "!" in text,
            "?" in text,
            '"' in text or "“" in text,
            math.log(min(size, 60)) / 3,
            1 / size,
            min(negations, 2) / 2,
            sum(map(str.isupper, text)) / (len(text) + 1),
            not {"i", "i'm", "me", "my"}.isdisjoint(said),
            not {"you", "your"}.isdisjoint(said),
        ]
        return cls(frozenset(stem(said, ENGLISH)), [cue * _CUE_SCALE for cue in cues], bool(charges))


@dataclass(frozen=True, slots=True)
class Regression:
    """A quadratic in a line's features, plus a weight for each stem. Its last axis is always V, A, D."""

    centre: Floats
    bias: Floats
    linear: Floats
    axes: Floats  # the directions in which the quadratic curves most
    curvature: Floats
    stems: Floats

    def score(self, features: Floats, known: Sequence[Sequence[int]]) -> Floats:
        centred = features - self.centre
        by_stem = [self.stems[list(rows)].sum(axis=0) / math.sqrt(len(rows) or 1) for rows in known]
        curve = np.square(centred @ self.axes) @ self.curvature
        scores: Floats = self.bias + centred @ self.linear + curve + np.array(by_stem)
        return scores


class Appraiser:
    """Reads English. With an embedding model other than the one it was fitted on, it goes by words alone."""

    def __init__(self, embedding_model: str) -> None:
        with files("edward.language").joinpath(WEIGHTS_FILE).open("rb") as file, np.load(file) as saved:
            self._reads_vectors = embedding_model == str(saved["embedding_model"])
            head = "vectors" if self._reads_vectors else "words"
            self._regression = Regression(
                *(saved[f"{head}.{name}"].astype(np.float32) for name in Regression.__dataclass_fields__)
            )
            self._lexicon = dict(zip(saved["lexicon"].tolist(), saved["charges"].tolist(), strict=True))
            self._rows = {name: row for row, name in enumerate(saved["stems"].tolist())}

    def wording(self, text: str, language: str) -> Wording | None:
        """None for code, logs, whatever is not English, and text with no known word."""
        if language != ENGLISH or is_machine_text(text):
            return None
        wording = Wording.of(text, self._lexicon)
        return wording if wording.charged or not self._rows.keys().isdisjoint(wording.stems) else None

    def appraise(self, wordings: Sequence[Wording | None], vectors: Floats) -> list[Vad]:
        """The VAD of each text. One with no wording is neutral."""
        vads = [NEUTRAL] * len(wordings)
        if read := {place: wording for place, wording in enumerate(wordings) if wording}:
            places, rows = list(read), self._rows
            known = [sorted(rows[name] for name in each.stems if name in rows) for each in read.values()]
            features = np.array([wording.cues for wording in read.values()], np.float32)
            if self._reads_vectors:
                features = np.hstack([vectors[places], features])
            shown = _calibrated(self._regression.score(features, known))
            for place, row in zip(places, shown.tolist(), strict=True):
                vads[place] = Vad(*(round(value, 3) for value in row))
        return vads


def _calibrated(scores: Floats) -> Floats:
    beyond_noise = scores * (0.4 + 0.6 * scores**2 / (scores**2 + _NOISE**2))
    shown: Floats = (0.5 + 0.5 * np.tanh(_STRETCH * beyond_noise)).astype(np.float32)
    return shown
