"""What is known of an English word in any mind: its near synonyms, and how much meaning it carries."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

FILE = Path(__file__).with_name("weights") / "thesaurus.npz"


class Entry(NamedTuple):
    synonyms: NDArray[np.uint32]  # the terms of nearest meaning
    likeness: NDArray[np.float32]  # the cosine of each
    pull: float  # how far the word moves the vector of a sentence


class Thesaurus:
    def __init__(self) -> None:
        with np.load(FILE) as held:
            self._terms, self._near = held["terms"], held["near"]
            self._likeness, self._pull = held["likeness"], held["pull"]
        self._places = {term: place for place, term in enumerate(self._terms.tolist())}

    def entry(self, term: int) -> Entry | None:
        place = self._places.get(term)
        if place is None:
            return None
        likeness = self._likeness[place] * np.float32(0.01)
        return Entry(self._terms[self._near[place]], likeness, int(self._pull[place]) / 100)


@cache
def thesaurus() -> Thesaurus:
    return Thesaurus()
