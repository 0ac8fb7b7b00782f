"""Picks the sentence of a line that tells most: a Moment's title, an event in a digest, a line on a name."""

import math
import textwrap
from collections.abc import Collection

import regex

from edward.language.lexicon import topic_weight
from edward.language.life_events import is_exclaimed, tells_an_event
from edward.language.tokens import prose
from edward.language.words import sentences, words

TITLE_CHARS = 80
QUOTE_CHARS = 200
MOST_SENTENCES = 200
MOST_JOINED = 3
# What a sentence gains by being the first, by being shouted, and by a word for a main event.
OPENING, SHOUTED, EVENT = 1.0, 0.7, 1.1
ASKING, LEANING = 0.6, 0.5  # what it loses by asking, and by leaning on the sentence before
ENOUGH_TOLD = 1.0

_MARKUP = regex.compile(r"^(?:[#>*+-]+\s+)+(?:\[[ xX]\]\s+)?")
_LEANS = frozenset(
    {"he", "she", "they", "he's", "she's", "they're", "his", "her", "which", "but", "and", "so"}
)
_CLAUSE_END = regex.compile(r"[,;:]\s|\s[-–—]\s|\s(?=and |but |because |which |so )|[，；]")


def headline(text: str, width: int = TITLE_CHARS) -> str:
    """The most telling sentence of `text`, or a few in a row if they are short."""
    found = _sentences(text)
    if not found:
        return _cut(text, width)
    starts = [_completed(found[place:]) for place in range(len(found))]
    lead = OPENING * min(_told(starts[0]) / ENOUGH_TOLD, 1)
    best = max(range(len(found)), key=lambda place: _score(starts[place]) + lead * (place == 0))
    if width <= TITLE_CHARS:
        return _cut(starts[best], width)
    # With room to spare, it starts where the line does and goes on for as long as whole sentences fit.
    first = 0 if len(" ".join([*found[:best], starts[best]])) <= width else best
    ends = (end for end in range(len(found), best, -1) if len(" ".join(found[first:end])) <= width)
    return _cut(max(" ".join(found[first : next(ends, first)]), starts[best], key=len), width)


def sentence_with(text: str, phrases: Collection[str], width: int = QUOTE_CHARS) -> str:
    """The first sentence of `text` that holds one of `phrases`, with the one before if that fits."""
    found, wanted = _sentences(text, most=None), [_bare(phrase) for phrase in phrases]
    holds = (at for at, one in enumerate(found) if any(phrase in _bare(one) for phrase in wanted))
    if (place := next(holds, None)) is None:
        return headline(text, width)
    chosen = found[place]
    if place and _told(found[place - 1]) < ENOUGH_TOLD and len(found[place - 1]) < width // 5:
        chosen = f"{found[place - 1]} {chosen}"
    if place + 1 < len(found) and len(chosen) + len(found[place + 1]) < width // 2:
        chosen += f" {found[place + 1]}"
    return _cut(chosen, width)


def _sentences(text: str, most: int | None = MOST_SENTENCES) -> list[str]:
    return [bare for one in sentences(prose(text))[:most] if (bare := _MARKUP.sub("", one))]


def _completed(found: list[str]) -> str:
    """The first sentence, with the next ones for as long as it says too little alone."""
    end = next(
        (end for end in range(1, MOST_JOINED) if _told(" ".join(found[:end])) >= ENOUGH_TOLD), MOST_JOINED
    )
    return " ".join(found[:end])


def _bare(text: str) -> str:
    return " ".join(["", *(word.removesuffix("'s") for word in words(text)), ""])


def _told(sentence: str) -> float:
    return sum(topic_weight(word) for word in set(words(sentence)) if word.isalpha() and len(word) > 2)


def _score(sentence: str) -> float:
    said = words(sentence)
    return (
        math.log1p(min(_told(sentence), 4.0))
        + SHOUTED * is_exclaimed(sentence)
        + EVENT * tells_an_event(sentence)
        - ASKING * sentence.endswith("?")
        - LEANING * (not _LEANS.isdisjoint(said[:1]))
    )


def _cut(text: str, width: int) -> str:
    """On one row, ended at a clause if one ends in its second half."""
    row = " ".join(text[: width * 4].split())
    if len(row) <= width:
        return row
    ends = [found.start() for found in _CLAUSE_END.finditer(row, width // 2, width)]
    return (row[: ends[-1]] if ends else textwrap.wrap(row, width - 1)[0]).rstrip(",") + "…"
