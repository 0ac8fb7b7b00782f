"""Search terms: every word of a text, stemmed and hashed, numbers and stop words included."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from zlib import crc32

import numpy as np
import regex

from edward.language.languages import stem
from edward.language.words import is_unspaced

# A packed term is 32 bits: its hash, and in the lowest bits how often the line has it.
PACKED = np.dtype("<u4")
COUNT_BITS = 4
MAX_COUNT = (1 << COUNT_BITS) - 1

_LATIN_ACCENTS = regex.compile(r"(?<=\p{Latin})\p{Mn}+")
_KOREAN_STEM = 4
_JOINT = regex.compile(r"[-']")


def search_words(words: Iterable[str]) -> list[str]:
    """`words` with the parts that also find them: 204 for tb-204, characters and pairs for 花生."""
    found: list[str] = []
    for word in words:
        if is_unspaced(word):
            found += word
            found += (word[start : start + 2] for start in range(len(word) - 1))
            continue
        found.append(word)
        if "가" <= word[0] <= "힣" and len(word) > 1:  # Korean joins its particles to the end of a word
            found += (word[:end] for end in range(1 + (len(word) > 2), min(len(word), _KOREAN_STEM + 1)))
        elif not word.isalnum() and len(parts := _JOINT.split(word)) > 1:
            # The stemmer drops the ending of Anna's; the article of l'eau comes first.
            found += parts if "-" in word else [part for part in parts[1:] if len(part) > 2]
    return found


def terms(words: Sequence[str], language: str) -> list[int]:
    """The term of each word."""
    return [_hash(each if each.isascii() else _unaccented(each)) for each in stem(words, language)]


def whole_wording(text: str, words: Sequence[str]) -> str:
    """A text without its case and punctuation. A text with no words has its symbols."""
    return " ".join(words or text.split())


def whole_term(text: str, words: Sequence[str]) -> int:
    """The term of a text's whole wording. It is a hash, so another text may have it by chance."""
    return _hash(" " + whole_wording(text, words))


def pack(found: Iterable[int]) -> bytes:
    """Each distinct term with its count, in order of first use."""
    counts = Counter(found)
    hashes = np.fromiter(counts, PACKED, len(counts))
    times = np.minimum(np.fromiter(counts.values(), PACKED, len(counts)), MAX_COUNT)
    return np.asarray(hashes << COUNT_BITS | times, PACKED).tobytes()


def _hash(text: str) -> int:
    return crc32(text.encode()) >> COUNT_BITS


def _unaccented(word: str) -> str:
    return _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", word))
