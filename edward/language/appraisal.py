"""The mood of a line, from its sentence vectors and its words. `fitting/appraisal.py` fits the weights."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import accumulate
from typing import Literal

import numpy as np
import regex
from numpy.typing import NDArray

from edward.language.languages import ENGLISH, stem
from edward.language.tokens import is_machine_text
from edward.language.words import sentences, words
from edward.model import NEUTRAL, Vad

Floats = NDArray[np.float32]
# What a regression reads: English by its vector and words, English by words alone, or another language by
# its mapped vector, emoji and punctuation.
Head = Literal["vectors", "words", "foreign"]

WEIGHTS_FILE = "weights/appraisal.npz"
_UNREAD_LANGUAGES = ("bn", "km", "lo", "ne", "ta", "te")  # the multilingual model was not taught these
_READ_CHARS = 2_000
_NEGATIONS = frozenset({"not", "no", "never", "cannot", "without", "hardly", "nothing", "nor"})
_NEGATION_REACH = 3
_NEGATED = -0.6  # "not bad" is less than good
_FEELS = frozenset({"feel", "feels", "feeling", "felt", "am", "i'm", "im"})
_FEELING_REACH = 5
_OPENING_WORDS = 15  # writers tend to say first how they are
_FACE = regex.compile(r"\p{Extended_Pictographic}|(?<!\S):-?[()D](?!\S)")
# These two set the cues' size against a unit vector.
_CUE_SCALE = 0.25
_BALANCE_SCALE = 0.3
# A regression shrinks toward neutral. Scores within the noise stay there; the rest are stretched.
_NOISE = np.array([0.05, 0.02, 0.02], np.float32)
_STRETCH = np.array([2.7, 3.0, 2.4], np.float32)


@dataclass(frozen=True, slots=True)
class Lexicon:
    """How pleasant and how stirred each word is, from -1 to 1."""

    valence: Mapping[str, float]
    energy: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Wording:
    """What the appraisal takes from a line's words."""

    text: str
    head: Head
    stems: frozenset[str]
    cues: list[float]
    charged: bool  # whether the lexicon knew any of them

    @classmethod
    def of(cls, text: str, head: Head, lexicon: Lexicon) -> "Wording":
        read = text[:_READ_CHARS]
        said = [] if head == "foreign" else words(read)
        faces = [lexicon.valence[face] for face in _FACE.findall(read) if face in lexicon.valence]
        charges, energies = [_Charge(face, 0.5, False) for face in faces], list[_Charge]()
        negations, negated_until, felt_until = 0, -1, -1
        for place, word in enumerate(said):
            if word in _NEGATIONS or word.endswith("n't"):
                negations, negated_until = negations + 1, place + _NEGATION_REACH
            elif word in _FEELS:
                felt_until = place + _FEELING_REACH
            else:
                for found, table in (charges, lexicon.valence), (energies, lexicon.energy):
                    if charge := table.get(word):
                        charge *= _NEGATED if place <= negated_until else 1
                        found.append(_Charge(charge, math.exp(-place / _OPENING_WORDS), place <= felt_until))
        size = len(said) + 1
        good, bad = _totals(charges)
        cues = [
            *map(math.tanh, (good - bad, good, bad, good / size**0.5, bad / size**0.5, *_totals(energies))),
            *_extremes(charges),
            *_extremes(energies),
            min(read.count("!"), 3) / 2,
            "!" in read,
            "?" in read,
            '"' in read or "“" in read,
            math.log(min(size, 60)) / 3,
            1 / size,
            min(negations, 2) / 2,
            sum(map(str.isupper, read)) / (len(read) + 1),
            not {"i", "i'm", "me", "my"}.isdisjoint(said),
            not {"you", "your"}.isdisjoint(said),
            any(word.startswith("feel") for word in said),
        ]
        cues = [cue * _CUE_SCALE for cue in cues]
        cues += [balance * _BALANCE_SCALE for found in (charges, energies) for balance in _balances(found)]
        return cls(text, head, frozenset(stem(said, ENGLISH)), cues, bool(charges or energies))


@dataclass(frozen=True, slots=True)
class _Charge:
    value: float
    earliness: float
    felt: bool  # it follows "I feel" or "I am"


def _totals(charges: Sequence[_Charge]) -> tuple[float, float]:
    return sum(max(one.value, 0) for one in charges), sum(max(-one.value, 0) for one in charges)


def _extremes(charges: Sequence[_Charge]) -> tuple[float, float]:
    values = [0.0, *(one.value for one in charges)]
    return max(values), min(values)


def _balances(charges: Sequence[_Charge]) -> list[float]:
    """Which way the charges lean, from -1 to 1: all of them, the early ones, and the felt ones."""
    weighings = (
        [one.value for one in charges],
        [one.value * one.earliness for one in charges],
        [one.value for one in charges if one.felt],
    )
    return [sum(values) / (sum(map(abs, values)) + 0.5) for values in weighings]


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
    """With an embedding model other than the one it was fitted on, it reads English alone, by its words."""

    def __init__(self, embedding_model: str) -> None:
        with files("edward.language").joinpath(WEIGHTS_FILE).open("rb") as file, np.load(file) as saved:
            reads_vectors = embedding_model == str(saved["embedding_model"])
            heads: tuple[Head, ...] = ("vectors", "foreign") if reads_vectors else ("words",)
            self._english = heads[0]
            self._regressions = {
                head: Regression(
                    *(saved[f"{head}.{name}"].astype(np.float32) for name in Regression.__dataclass_fields__)
                )
                for head in heads
            }
            self._lexicon = Lexicon(
                dict(zip(saved["lexicon"].tolist(), saved["charges"].tolist(), strict=True)),
                dict(zip(saved["energy_words"].tolist(), saved["energies"].tolist(), strict=True)),
            )
            self._rows = {name: row for row, name in enumerate(saved["stems"].tolist())}

    def wording(self, text: str, language: str, mapped: bool = False) -> Wording | None:
        """None for code, logs, English with nothing known in it, and another language unless it is `mapped`.

        `mapped` says that its language is sure, and that its vectors come from the multilingual model.
        """
        if is_machine_text(text):
            return None
        if language != ENGLISH:
            readable = mapped and "foreign" in self._regressions and language not in _UNREAD_LANGUAGES
            return Wording.of(text, "foreign", self._lexicon) if readable else None
        wording = Wording.of(text, self._english, self._lexicon)
        known = wording.charged or "!" in text or not self._rows.keys().isdisjoint(wording.stems)
        return wording if known else None

    def appraise(self, wording: Wording | None, pieces: Floats) -> Vad:
        """The VAD of a text, given a vector for each of its pieces. One with no wording is neutral."""
        if wording is None:
            return NEUTRAL
        wordings, vectors = [wording], pieces
        if len(pieces) > 1:
            whole = pieces.sum(axis=0)
            passages = _passages(wording.text, len(pieces))
            wordings += [Wording.of(passage, wording.head, self._lexicon) for passage in passages.values()]
            vectors = np.vstack([whole / np.linalg.norm(whole), pieces[list(passages)]])
        rows = self._rows
        known = [sorted(rows[name] for name in each.stems if name in rows) for each in wordings]
        scores = self._regressions[wording.head].score(features(wordings, vectors), known)
        return Vad(*(round(value, 3) for value in _calibrated(_strongest(scores)).tolist()))


def features(wordings: Sequence[Wording], vectors: Floats) -> Floats:
    """A row for each of some wordings, which all have one head."""
    cues = np.array([wording.cues for wording in wordings], np.float32)
    return cues if wordings[0].head == "words" else np.hstack([vectors, cues])


def _passages(text: str, pieces: int) -> dict[int, str]:
    """The sentences of `text`, grouped by the piece that each most likely fell in."""
    parts, passages = sentences(text), dict[int, str]()
    ends = list(accumulate(map(len, parts)))
    for part, end in zip(parts, ends, strict=True):
        piece = int((end - len(part) / 2) / ends[-1] * pieces)
        passages[piece] = f"{passages.get(piece, '')} {part}"
    return passages


def _strongest(scores: Floats) -> Floats:
    """A mean in which strong feeling outweighs any amount of plain text."""
    if len(scores) == 1:
        return scores.ravel()
    weights = np.square(scores[:, :2]).sum(axis=1) ** 2 + 1e-12
    mean: Floats = weights @ scores / weights.sum()
    return mean


def _calibrated(scores: Floats) -> Floats:
    beyond_noise = scores * (0.4 + 0.6 * scores**2 / (scores**2 + _NOISE**2))
    shown: Floats = (0.5 + 0.5 * np.tanh(_STRETCH * beyond_noise)).astype(np.float32)
    return shown
