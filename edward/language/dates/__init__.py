"""Dates and spans as people write them. Each counts from the local day on which it was said."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import islice

from edward.errors import BadInput
from edward.language.clauses import SENTENCE_END
from edward.language.dates.belonging import Clause, dates_by_clause, event_day
from edward.language.dates.lexicon import lexicon
from edward.language.dates.periods import months, one_day
from edward.language.dates.reader import Found, Reader
from edward.language.dates.tokens import may_hold_a_date, pattern
from edward.language.tense import Lean, Tense, tense
from edward.model import Span

__all__ = [
    "MOST_DATES",
    "Clause",
    "dates_by_clause",
    "dates_in",
    "event_day",
    "is_yearly",
    "parse_bound",
    "span_asked",
]

MOST_DATES = 32
_MOST_SENTENCES = 64
_LONGEST_SENTENCE = 2_000
_ASKS_AHEAD = re.compile(r"\b(?:what['’]s|what is|what are|am i|are we|do (?:i|we) have)\b", re.IGNORECASE)
_BOUND = pattern("[since until before_or_after ago_before] of? $")
_FILLER = pattern("[in on for since until from of dot]*")


def dates_in(text: str, said_at: datetime, language: str = "en") -> tuple[Span, ...]:
    """The days that a line speaks of, in the order written. A doubtful date is left out."""
    if not may_hold_a_date(text, lexicon(language)):
        return ()
    parts = (
        sentence[start : start + _LONGEST_SENTENCE]
        for sentence in SENTENCE_END.split(text)
        for start in range(0, len(sentence), _LONGEST_SENTENCE)
    )
    dated = islice((part for part in parts if may_hold_a_date(part, lexicon(language))), _MOST_SENTENCES)
    readers = (Reader(part, said_at.date(), language) for part in dated)
    spans = (reader.quoted(found) for reader in readers for found in reader.spans())
    return tuple(dict.fromkeys(islice(spans, MOST_DATES)))


def span_asked(question: str, asked_at: datetime, language: str = "en") -> Span | None:
    """The days that a question is about. "Before" and "after" leave one end at `date.min` or `date.max`."""
    question = question[:_LONGEST_SENTENCE]
    if not may_hold_a_date(question, lexicon(language)):
        return None
    marked = tense(question)
    lean: Lean = "future" if marked == Tense.FUTURE else "past"
    if not marked and _ASKS_AHEAD.search(question):
        lean = "present"
    reader = Reader(question, asked_at.date(), language, lean)
    spans = [reader.quoted(_opened(reader, found)) for found in reader.spans()]
    if not spans:
        return None
    first, last = max(span.first for span in spans), min(span.last for span in spans)
    if first > last:  # "in May or June" is both, where "after May and before July" is what they share
        first, last = min(span.first for span in spans), max(span.last for span in spans)
    return Span(first, last, ", ".join(span.phrase for span in spans))


def is_yearly(span: Span, language: str = "en") -> bool:
    """Whether its words name a time of any year, as "1 March" and "Christmas Day" do."""
    kinds = {token.kind for token in Reader(span.phrase, span.first, language).tokens}
    of_a_year = kinds & {"month", "name_month", "weak_month", "month_mark", "season", "holiday"}
    return bool(of_a_year) and not kinds & {"year", "near_year", "which", "which_after", "since"}


def parse_bound(text: str, now: datetime) -> Span:
    """The span that the whole of `text` names, for --since and --until."""
    written = text.strip()
    with suppress(ValueError, OverflowError):
        if month := re.fullmatch(r"(\d{4})(?:-(0?[1-9]|1[0-2]))?", written):
            return months(int(month[1]), int(month[2] or 1), 1 if month[2] else 12)._replace(phrase=written)
        return one_day(datetime.fromisoformat(written).date())._replace(phrase=written)
    for wording in (f"on {written}", f"on {written} ago") if len(written) < _LONGEST_SENTENCE else ():
        for language in ("en",) if "/" in written else ("en", "fr", "es"):
            reader = Reader(wording.lower(), now.date(), language, "past")
            for found in reader.spans():
                if _FILLER.fullmatch(reader.row[: found.start] + reader.row[found.stop :]):
                    return found.span._replace(phrase=written)
    raise BadInput(
        f'{written[:60]!r} is not one clear date: write it like 2023-05-08, "March 2023" or "last week".'
    )


def _opened(reader: Reader, found: Found) -> Found:
    """Applies "since", "until", "before" and "after"."""
    (first, last, _), start, stop = found
    if bound := _BOUND.search(reader.row, max(start - 2, 0), start):
        word = reader.tokens[start := bound.start()]
    elif stop < len(reader.tokens) and (word := reader.tokens[stop]).kind == "ago":  # 三月以前
        stop += 1
    else:
        return found
    if word.kind == "since":
        last = max(last, reader.today)
    elif word.kind == "until":
        first = date.min
    elif word.value < 0:
        first, last = date.min, max(first, date.min + timedelta(1)) - timedelta(1)
    else:
        first, last = min(last, date.max - timedelta(1)) + timedelta(1), date.max
    return Found(Span(first, last), start, stop)
