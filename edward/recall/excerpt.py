"""The part of a long line that matches a query."""

import re

from edward.language.languages import stem
from edward.model import Line
from edward.recall.query import Query

_PLACES_PER_WORD = 24
_SENTENCE_END = re.compile(r"[.!?:]\s+|[。！？\n]\s*")
_SPACE = re.compile(r"\s+")


def excerpt(line: Line, query: Query, chars: int, focus: float = 0.0) -> str:
    """About `chars` characters around the query's words; with none, around the share `focus` of the text."""
    text = line.text
    if len(text) <= chars:
        return text
    first, last = (
        _densest(text, query, line.reading.language, chars * 2 // 3) or (int(len(text) * focus),) * 2
    )
    earliest = max(0, min(first - (chars - (last - first)) // 2, len(text) - chars))
    start = earliest and _boundary(text, earliest, first, 0)
    end = start + chars
    if end < len(text):
        end = _boundary(text, max(last, start + chars * 2 // 3), end, -1)
    return f"{'…' * (start > 0)}{text[start:end].strip()}{'…' * (end < len(text))}"


def _densest(text: str, query: Query, language: str, width: int) -> tuple[int, int] | None:
    """The stretch of up to `width` characters whose distinct query words weigh most."""
    lowered, found = text.replace("İ", "i").lower(), []
    for word, root, weight in zip(
        query.words, stem(query.words, language), query.weights.tolist(), strict=True
    ):
        # A stem can end in a letter that the word lacks, as "happi" does.
        beginning, at = root if word.startswith(root) else root[:-1] or word, -1
        for _ in range(_PLACES_PER_WORD):
            if (at := lowered.find(beginning, at + 1)) < 0:
                break
            if not (at and beginning.isascii() and lowered[at - 1].isascii() and lowered[at - 1].isalnum()):
                found.append((at, word, weight))
    found.sort()
    most, densest, end = 0.0, None, 0
    for start, (at, _, _) in enumerate(found):
        while end < len(found) and found[end][0] <= at + width:
            end += 1
        if (total := sum({word: weight for _, word, weight in found[start:end]}.values())) > most + 1e-6:
            most, densest = total, (at, min(found[end - 1][0] + len(found[end - 1][1]), at + width))
    return densest


def _boundary(text: str, start: int, end: int, which: int) -> int:
    """The first (0) or last (-1) start of a sentence between two places, or else of a word."""
    for pattern in (_SENTENCE_END, _SPACE):
        if found := [each.end() for each in pattern.finditer(text, start, end)]:
            return found[which]
    return end if which else start
