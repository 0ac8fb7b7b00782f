"""Which sentences are worth the model's time: a sum of fitted weights, one for each word and kind of word."""

from collections.abc import Mapping
from functools import lru_cache

import regex

from edward.language.lexicon import COMMON, WORDS_CACHED, word_info
from edward.language.name_words import CLASSES
from edward.language.words import sentences
from edward.profile.labels import CODE_WORDS, LOCKS, ROLES

READ_CHARS = 20_000
WORD = regex.compile(r"(?<=\w)['’]s\b|[£$€₹]?\w++(?:(?:[-/!#@*&]|(?<=\d)[.,:](?=\d)|['’](?!s\b))\w++)*+")
_SHAPES = ((regex.compile(r"\p{Lu}+"), "X"), (regex.compile(r"\p{Ll}+"), "x"), (regex.compile(r"\d"), "9"))
_SHAPE_CHARS = 7


def shape(word: str) -> str:
    """ "Xx" for "Leeds", "£999" for "£880", and "99x" for "40mg"."""
    for letters, sign in _SHAPES:
        word = letters.sub(sign, word)
    return regex.sub("[$€₹]", "£", word)[:_SHAPE_CHARS]


@lru_cache(WORDS_CACHED)
def word_features(word: str) -> tuple[str, ...]:
    said, looks = word.lower(), shape(word)
    info = word_info(said)
    label = "role" if said in ROLES else "lock" if said in LOCKS else "code" if said in CODE_WORDS else ""
    return (
        f"shape={looks}",
        f"sense={info.sense} {info.part}",
        f"listed={info.listed} {looks == 'Xx'}",
        f"frequency={info.frequency} {info.listed & COMMON} {min(len(word) // 4, 2)}",
        f"class={CLASSES.get(said)} {label}",
        f"end={'' if info.listed & COMMON else said[-2:]}",
    )


def features(word: str) -> tuple[str, ...]:
    return (*word_features(word), f"word={word.lower()}", f"start={word.lower()[:5]}")


class Gate:
    def __init__(self, weights: Mapping[str, float]) -> None:
        self.weights = weights
        self._features = lru_cache(WORDS_CACHED)(
            lambda word: [one for one in features(word) if one in weights]
        )

    def passes(self, sentence: str) -> bool:
        present = set().union(*map(self._features, WORD.findall(sentence)))
        return sum(map(self.weights.__getitem__, present)) + self.weights[""] > 0

    def passes_any(self, text: str) -> bool:
        return any(map(self.passes, sentences(text[:READ_CHARS])))
