"""Finds the names in a line: two small linear models over each word's case, neighbours and lexicon entry.

The first says whether a word is part of a name. The second gives a run of such words its kind.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np
import regex

from edward.language.languages import ENGLISH, stop_words
from edward.language.lexicon import (
    BITS,
    CITY,
    COMMON,
    FIRST_NAME,
    PROPER,
    SURNAME,
    WORDS_CACHED,
    Word,
    word_info,
)
from edward.language.name_words import ABBREVIATED, CLASSES, NEVER_NAMES, PARTICLES, STREETS, TITLES
from edward.language.words import fold, is_unspaced, written_words
from edward.model import EntityKind, Named

FILE = Path(__file__).with_name("weights") / "names.npz"
KINDS: tuple[EntityKind, ...] = get_args(EntityKind)
LEAST_SURE = 0.4
TWO_CAPITALS, INTRODUCED = 0.6, 0.9  # how sure these make it
MOST_WORDS = 5
LONGEST_WORD = 32
CONTEXT_WORDS = 4
NAMES_CACHED = 4096

_CLITIC = regex.compile(r"'(?:s|d|ll|re|ve|m)$", regex.I)
_DRAWN_OUT = regex.compile(r"([a-z])\1\1")  # "noooo"
_OPENS = regex.compile(r"""[.!?…:\n"“¿¡*#>|•]|\s[-–—]\s""")
_ALSO_CALLED = regex.compile(
    r"""[\s,(]*(?:who\ |s?he\ )?
    (?:goes\ by|a\.?k\.?a\.?|(?:also\ |better\ )?known\ as|nicknamed
    |(?:we|everyone|they)\ calls?\ (?:him|her))
    \ ["“']?""",
    regex.I | regex.VERBOSE,
)


class Token(NamedTuple):
    word: str  # in lower case, without an ending such as 's
    start: int
    end: int  # before that ending
    possessive: bool
    gap: str  # what stands between it and the word before
    case: str  # what its capitals, or their absence, show
    info: Word


class Found(NamedTuple):
    first: int  # the places of its words among the line's tokens, both included
    last: int
    name: Named


@lru_cache(NAMES_CACHED)
def name_key(written: str) -> str:
    """The name of a name's Concept: "mrs oyler" for "Mrs. Oyler"."""
    return " ".join(fold(written).replace(". ", " ").split())


def tokenize(text: str) -> tuple[str, list[Token]]:
    """`text` in the one spelling that the tokens' places refer to, and its tokens."""
    matches = written_words(text)
    if not matches:
        return text, []
    text = matches[0].string
    written = [match[0] for match in matches]
    lettered = [word for word in written if word[0].isalpha()] or [""]
    shouted = sum(len(word) > 1 and word.isupper() for word in lettered) * 2 > len(lettered)
    # Someone who starts a message in lower case may write names so too.
    informal = lettered[0].islower()
    tokens: list[Token] = []
    end = 0
    for match, whole in zip(matches, written, strict=True):
        bare = _CLITIC.sub("", whole) if "'" in whole else whole
        gap, word = text[end : match.start()], bare.lower() if bare.isascii() else fold(bare)
        if tokens and gap == ". " and tokens[-1].word in ABBREVIATED:
            gap = " "
        opens = not tokens or (gap != " " and _OPENS.search(gap) is not None)
        case = _case(bare, opens and not informal, informal, shouted)
        start, end = match.span()
        tokens.append(Token(word, start, start + len(bare), bare != whole, gap, case, word_info(word)))
    return text, tokens


@lru_cache(WORDS_CACHED)
def _case(word: str, opens: bool, informal: bool, shouted: bool) -> str:
    if not word[0].isalpha() or is_unspaced(word):
        return "none"
    if word.islower():
        return "unmarked" if informal else "lower"
    if word.isupper():
        return "unmarked" if shouted else "upper" if len(word) > 1 else "initial"
    if not any(map(str.isupper, word)):
        return "none"
    return "opening" if opens and word[1:].islower() else "capital"


class Tagger:
    def __init__(self, is_name: Mapping[str, float], kinds: Mapping[str, Sequence[float]]) -> None:
        self._is_name, self._kinds = is_name, kinds

    def find(self, text: str, tokens: Sequence[Token], language: str) -> list[Found]:
        """The names among the tokens of `text`, in order."""
        sure: list[float] = []
        for place in range(len(tokens)):
            follows = place > 0 and sure[-1] >= LEAST_SURE and joins(tokens[place - 1], tokens[place])
            if may_be_name(tokens[place], follows, language):
                features = word_features(tokens, place, follows, language)
                sure.append(1 / (1 + math.exp(-sum([self._is_name.get(one, 0.0) for one in features]))))
            else:
                sure.append(0.0)
        if language == ENGLISH:
            _complete(tokens, sure)
        found = [
            self._classified(text, tokens, first, last, max(sure[first : last + 1]))
            for first, last in _runs(tokens, sure)
            if _is_whole_name(tokens[first : last + 1])
        ]
        for place, (earlier, later) in enumerate(pairwise(found), 1):
            if _ALSO_CALLED.fullmatch(text, tokens[earlier.last].end, tokens[later.first].start):
                found[place] = later._replace(
                    name=later.name._replace(same_as=name_key(earlier.name.written))
                )
        return found

    def _classified(self, text: str, tokens: Sequence[Token], first: int, last: int, sure: float) -> Found:
        rows = [self._kinds[one] for one in kind_features(tokens, first, last) if one in self._kinds]
        odds = [math.exp(sum(column)) for column in zip(*rows, strict=True)]
        best = max(odds)
        written = text[tokens[first].start : tokens[last].end]
        name = Named(written, KINDS[odds.index(best)], round(sure * 100), round(best / sum(odds) * 100))
        return Found(first, last, name)


@cache
def tagger() -> Tagger:
    with np.load(FILE) as held:
        is_name, kinds = (
            dict(
                zip(
                    held[f"{model}_features"].tobytes().decode().split("\n"),
                    held[model].tolist(),
                    strict=True,
                )
            )
            for model in ("is_name", "kinds")
        )
    return Tagger(is_name, kinds)


def may_be_name(token: Token, follows_name: bool, language: str) -> bool:
    """Spares the model the words that are plainly not names, which is most of them."""
    if token.case == "none" or len(token.word) > LONGEST_WORD or token.word in NEVER_NAMES:
        return False
    if _DRAWN_OUT.search(token.word):
        return False
    if token.case not in ("lower", "unmarked", "opening"):
        return token.word != "i"
    if CLASSES.get(token.word) in ("relative", "title"):
        return True
    if token.word in stop_words(language) and not (
        token.info.listed & (FIRST_NAME | PROPER) and token.case == "opening"
    ):
        return False
    if token.case == "opening" or (token.case == "unmarked" and follows_name):
        return True
    listed = token.info.listed
    if language != ENGLISH:
        return token.case == "unmarked" and bool(listed & (FIRST_NAME | CITY))
    return not listed & COMMON or (bool(listed & (PROPER | FIRST_NAME)) and token.info.capitalised != 1)


def word_features(tokens: Sequence[Token], place: int, follows_name: bool, language: str) -> list[str]:
    token = tokens[place]
    info, word = token.info, token.word
    before, after = _neighbour(tokens, place, -1), _neighbour(tokens, place, 1)
    # German gives every noun a capital. The lexicon knows no other language's common words.
    case = token.case + ("" if language == ENGLISH else " de" if language == "de" else " foreign")
    common = info.listed & COMMON
    general = [
        f"class={CLASSES.get(word)} {info.listed & FIRST_NAME}",
        f"capitalised={info.capitalised}",
        f"before={before}",
        f"after={after}",
        f"end={word[-3:]}",
        f"possessive={token.possessive}",
        f"follows={follows_name} {CLASSES.get(word)}",
    ]
    cased = [
        "",
        f"listed={info.listed}",
        f"frequency={info.frequency} {common}",
        f"part={info.part} {common}",
        f"sense={info.sense}",
        f"length={min(len(word), 5)} {word.isalpha()}",
        f"stop={word in stop_words(language)}",
        f"follows={follows_name}",
        f"first name={info.listed & FIRST_NAME} before={before}",
        f"first name={info.listed & FIRST_NAME} after={after}",
        *(f"first name={info.listed & FIRST_NAME} {trait}" for trait in _traits(tokens, place, 1)),
        *(f"bit={bit} {common}" for bit in BITS[1:] if info.listed & bit),
        *(f"{side} {trait}" for side in (-1, 1) for trait in _traits(tokens, place, side)),
    ]
    return [f"word={word}", *general, *(f"{case}|{feature}" for feature in general + cased)]


def kind_features(tokens: Sequence[Token], first: int, last: int) -> list[str]:
    inside, size = tokens[first : last + 1], min(last - first + 1, 3)
    features = ["", f"size={size}", f"possessive={inside[-1].possessive}", f"case={inside[0].case}"]
    if size > 1:
        features.append(f"whole={word_info(' '.join(token.word for token in inside)).listed}")
    for side, token in (("only", inside[0]),) if size == 1 else (("first", inside[0]), ("last", inside[-1])):
        info, word = token.info, token.word
        features += [
            f"{side} word={word}",
            f"{side} class={CLASSES.get(word)}",
            f"{side} listed={info.listed}",
            f"{side} sense={info.sense}",
            f"{side} frequency={info.frequency} {info.capitalised}",
            f"{side} length={min(len(word), 5)}",
            f"end={word[-2:]}",
            f"end={word[-3:]}",
            *(f"{side} bit={bit}" for bit in BITS if info.listed & bit),
        ]
    before, after = _neighbour(tokens, first, -1), _neighbour(tokens, last, 1)
    features += [f"before={before}", f"after={after}"]
    features += [f"-1 {trait}" for trait in _traits(tokens, first, -1)]
    features += [f"1 {trait}" for trait in _traits(tokens, last, 1)]
    if first > 1:
        earlier = tokens[first - 2]
        features += [f"two before={earlier.word} {before}", f"two before={earlier.info.sense} {before}"]
    near = [*tokens[max(first - CONTEXT_WORDS, 0) : first], *tokens[last + 1 : last + 1 + CONTEXT_WORDS]]
    features += dict.fromkeys(f"near={CLASSES.get(token.word, token.word)}" for token in near)
    return features


def _neighbour(tokens: Sequence[Token], place: int, side: int) -> str:
    """The word on one side, or the punctuation that comes first."""
    if not 0 <= place + side < len(tokens):
        return "."
    return tokens[max(place, place + side)].gap.strip()[:1] or tokens[place + side].word


def _traits(tokens: Sequence[Token], place: int, side: int) -> Iterator[str]:
    if 0 <= place + side < len(tokens) and tokens[max(place, place + side)].gap in (" ", "-"):
        other = tokens[place + side]
        yield f"case={other.case} {other.info.listed & (COMMON | FIRST_NAME)}"
        yield f"class={CLASSES.get(other.word)}"
        yield f"part={other.info.part}"
        yield f"sense={other.info.sense}"


def joins(before: Token, token: Token) -> bool:
    """Whether two words in a row can be part of one name. Without capitals it takes more to tell."""
    if before.possessive:
        return (
            token.gap == " "
            and token.case == "capital"
            and CLASSES.get(token.word) in ("place", "organisation")
        )
    if token.gap != " ":
        return token.gap == "-"
    if token.case not in ("lower", "unmarked") or before.word in TITLES or token.word in STREETS:
        return True
    first, second = before.info.listed, token.info.listed
    if CLASSES.get(token.word) == "place" and not first & CITY:
        return True
    is_full_name = first & FIRST_NAME and second & SURNAME and not (first | second) & COMMON
    return bool(is_full_name or word_info(f"{before.word} {token.word}").listed)


def _complete(tokens: Sequence[Token], sure: list[float]) -> None:
    """Carries a name on over capitals, as in "Small Things Like These", and over the hyphen of "Co-op"."""
    for place, (before, token) in enumerate(pairwise(tokens), 1):
        if token.word == "is" and before.case == "opening" and _is_introduced(tokens, place):
            sure[place - 1] = max(sure[place - 1], INTRODUCED)
        if sure[place] >= LEAST_SURE or before.possessive or CLASSES.get(token.word) == "calendar":
            continue
        capitals = token.gap == " " and token.case == before.case == "capital"
        if capitals and CLASSES.get(before.word) != "calendar" and before.word not in NEVER_NAMES:
            sure[place - 1] = sure[place] = max(sure[place - 1], TWO_CAPITALS)
        elif token.gap == "-" and len(before.word) <= 2:
            sure[place] = sure[place - 1]


def _is_introduced(tokens: Sequence[Token], verb: int) -> bool:
    """As in "Rose is my new neighbour", where the capital alone shows nothing."""
    name, rest = tokens[verb - 1], [token.word for token in tokens[verb + 1 : verb + 4]]
    may_be = name.info.listed & FIRST_NAME
    has_role = any(CLASSES.get(word) in ("role", "pet") for word in rest)
    return (
        bool(may_be) and rest[:1] in (["my"], ["our"]) and has_role and name.word not in stop_words(ENGLISH)
    )


def _runs(tokens: Sequence[Token], sure: Sequence[float]) -> list[tuple[int, int]]:
    runs: list[tuple[int, int]] = []
    for place in (place for place, chance in enumerate(sure) if chance >= LEAST_SURE):
        first, last = runs[-1] if runs else (place, -3)
        if last == place - 1:
            joined = joins(tokens[last], tokens[place])
        else:
            between = tokens[place - 1]
            spaced = between.gap == tokens[place].gap == " "
            joined = tokens[place].case == "capital" and (
                last == place - 2 and between.word in PARTICLES and spaced and not tokens[last].possessive
            )
        if joined:
            runs[-1] = first, place
        else:
            runs.append((place, place))
    return runs


def _is_whole_name(tokens: Sequence[Token]) -> bool:
    """A long run of capitals is a heading, and a title, an initial or "beach" alone names nothing."""
    if len(tokens) == 1 and tokens[0].case != "capital" and CLASSES.get(tokens[0].word) == "place":
        return False
    return len(tokens) <= MOST_WORDS and any(len(one.word) > 1 and one.word not in TITLES for one in tokens)
