"""Finds the words of a passage that answer a question, with an extractive model."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from edward.models.cores import Cores
from edward.models.encoder import MAX_TOKENS, Encoder

QUESTION_TOKENS = 64
LONGEST_SPAN_WORDS = 14


class Marking(NamedTuple):
    """For each word of a passage: its place in the text, and its logits as an answer's start and end."""

    places: NDArray[np.intp]
    logits: NDArray[np.float32]
    evidence: NDArray[np.float32]  # for each word, the logit that its sentence bears on the answer
    no_answer: float

    def bearing(self, start: int, end: int) -> float:
        """The logit that the text between two places is evidence for the answer."""
        within = self.evidence[(self.places[:, 0] >= start) & (self.places[:, 1] <= end)]
        return float(within.mean() if len(within) else self.evidence.min(initial=0))

    def best(self, start: int, end: int) -> tuple[int, int, float] | None:
        """The likeliest span between two places of the text, and its score."""
        within = np.flatnonzero((self.places[:, 0] >= start) & (self.places[:, 1] <= end))
        if not len(within):
            return None
        scores = self.logits[within, 0, None] + self.logits[within, 1]
        lengths = within - within[:, None]
        scores[(lengths < 0) | (lengths >= LONGEST_SPAN_WORDS)] = -np.inf
        first, last = divmod(int(scores.argmax()), len(within))
        return self.places.item(within[first], 0), self.places.item(within[last], 1), float(scores.max())


class SpanReader:
    """Each passage is read alone, so its marking does not depend on the others."""

    def __init__(self, encoder: Encoder, cores: Cores) -> None:
        self._encoder, self._cores = encoder, cores

    def read(self, question: str, passages: Sequence[str]) -> list[Marking]:
        asked = self._encoder.ids(question)[:QUESTION_TOKENS]
        return self._cores.map(lambda passage: self._mark(asked, passage), passages)

    def _mark(self, asked: list[int], passage: str) -> Marking:
        ids, spans = self._encoder.tokens(passage)
        ids = ids[: MAX_TOKENS - QUESTION_TOKENS - 4]
        output = self._encoder.run(asked, ids)
        places, firsts = np.unique(
            np.array(spans[: len(ids)], np.intp).reshape(-1, 2), axis=0, return_index=True
        )
        logits = np.maximum.reduceat(output[-len(ids) - 1 : -1], firsts)
        return Marking(places, logits[:, :2], logits[:, 2], float(output[0, :2].sum()))
