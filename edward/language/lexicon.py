"""What is known of a word before any line is read: its use as a name, its sense, and its worth as a topic."""

from bisect import bisect_left
from functools import cache, lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import numpy as np

FILE = Path(__file__).with_name("weights") / "lexicon.npz"

# Bits of `Word.listed`. COMMON and RARE are dictionary words in lower case; NATIONAL ones are like "French".
BITS = COMMON, PROPER, FIRST_NAME, SURNAME, TOWN, CITY, RARE, NATIONAL = tuple(1 << bit for bit in range(8))
# Values of `Word.part`.
NOUN, VERB, PAST, ADJECTIVE, ADVERB = range(1, 6)
WORDS_CACHED = 20_000
KEY_BYTES = 5
# WordNet takes these for things. In a diary or a chat they say how something was told, or stand for anyone.
_VAGUE_WORDS = """text texts texting message messages msg reply replies email emails call calls chat voicemail
    guy guys girl boy lad lads bloke lady woman man person folks nobody somebody anybody everybody ye yous
    tomorrow tonight yesterday tmrw coming going getting leaving picking saying telling asking putting"""
_VAGUE, _VAGUE_WEIGHT = frozenset(_VAGUE_WORDS.split()), 0.1


class Word(NamedTuple):
    listed: int = 0  # the word lists that hold it
    part: int = 0  # its usual part of speech
    sense: int = 0  # the number of WordNet's file for its commonest sense, such as animal or motion
    frequency: int = 0  # from 0, unseen, to 7
    capitalised: int = 0  # how often it is inside a sentence: 0 unknown, and from 1, never, to 5, always
    topic: int = 60  # from 0 for filler to 100 for a word that names one thing


UNKNOWN = Word()


def key(text: str) -> int:
    """A word or phrase as the file holds it."""
    return int.from_bytes(blake2b(text.encode(), digest_size=KEY_BYTES).digest(), "little")


@lru_cache(WORDS_CACHED)
def word_info(word: str) -> Word:
    """`word` is in lower case."""
    words, columns, _ = _load()
    place = _place(words, key(word))
    return UNKNOWN if place is None else Word(*columns[place].tolist())


def is_settled_phrase(first: str, second: str) -> bool:
    """Whether two English words in a row name one thing, as "half marathon" does."""
    return _place(_load()[2], key(f"{first} {second}")) is not None


def topic_weight(concept: str) -> float:
    """From near 0 for "yesterday" or "went" to 1 for "kayak", a phrase or a full name."""
    if concept in _VAGUE:
        return _VAGUE_WEIGHT
    return 1.0 if " " in concept else max(word_info(concept).topic, 2) / 100


def _place(keys: memoryview, wanted: int) -> int | None:
    place = bisect_left(keys, wanted)
    return place if place < len(keys) and keys[place] == wanted else None


@cache
def _load() -> tuple[memoryview, np.ndarray, memoryview]:
    # Sorted arrays take a twentieth of the memory that dicts would.
    with np.load(FILE) as held:
        return np.cumsum(held["words"]).data, held["columns"], np.cumsum(held["phrases"]).data
