"""Which part of a line each of its stored dates belongs to."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from edward.language.clauses import SENTENCE_END, clauses
from edward.model import Span

# After these words a date is a limit or a point of comparison, and not the day of what the clause tells.
_NOT_THE_DAY = re.compile(r"\b(?:since|until|till|by|before|after|than|about|seit|bis)(?: the)? $", re.I)
_LEAD_IN = re.compile(r"\W*(?:\w+\W+){0,2}")


class Clause(NamedTuple):
    text: str
    start: int
    end: int
    dates: tuple[Span, ...]


def dates_by_clause(text: str, spans: Sequence[Span]) -> list[Clause]:
    """Every clause of `text`, with those of the line's `spans` that are written in it."""
    placed = _placed(text, spans)
    return [
        Clause(text[start:end], start, end, tuple(span for at, span in placed if start <= at < end))
        for start, end in clauses(text)
    ]


def event_day(text: str, spans: Sequence[Span], offset: int) -> Span | None:
    """The date of what is told at `offset`: its clause's own, or else one that opens its sentence.

    None means that the text gives it no date, so the day on which the line was said is the best guide.
    """
    start, end = next((clause for clause in clauses(text) if offset < clause[1]), (0, 0))
    sentence = max((stop.end() for stop in SENTENCE_END.finditer(text) if stop.end() <= start), default=0)
    days = [
        (not start <= at < end, abs(at - offset), span)
        for at, span in _placed(text, spans)
        if start <= at < end or (sentence <= at < start and _LEAD_IN.fullmatch(text, sentence, at))
        if not _NOT_THE_DAY.search(text, max(at - 12, 0), at)
    ]
    return min(days)[-1] if days else None


def _placed(text: str, spans: Sequence[Span]) -> list[tuple[int, Span]]:
    """Where each span is written. Spans with the same words take their places in order."""
    phrases = sorted({span.phrase for span in spans if span.phrase}, key=len, reverse=True)
    waiting = {phrase: [span for span in spans if span.phrase == phrase] for phrase in phrases}
    written = re.finditer(rf"(?<![A-Za-z\d])(?:{'|'.join(map(re.escape, phrases))})(?![A-Za-z])", text)
    queues = ((found.start(), waiting[found[0]]) for found in written if found[0])
    return [(at, queue.pop(0) if queue[1:] else queue[0]) for at, queue in queues]
