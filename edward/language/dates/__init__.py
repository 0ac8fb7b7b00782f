"""Dates and spans as people write them. Each counts from the local day on which it was said."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import islice

from edward.errors import BadInput
from edward.language.dates.grammar import Found, Reader
from edward.language.dates.lexicon import lexicon
from edward.language.dates.periods import months, one_day
from edward.language.dates.symbols import may_hold_a_date, symbols
from edward.language.tense import Tense, is_present, tense
from edward.model import Span

MOST_DATES = 32
_MOST_SENTENCES = 64
# A full stop ends a sentence only after a whole word, so "1. März" and "Jan. 5" stay together.
_SENTENCE_END = re.compile(r"[!?;\n。！？；]|(?:(?<=\w{4})|(?<=[^\W\d]))\.\s(?!\d)")
_LONGEST_SENTENCE = 2_000
_ASKS_AHEAD = re.compile(r"\b(?:what['’]s|what is|what are|am i|are we|do (?:i|we) have)\b", re.IGNORECASE)


def dates_in(text: str, said_at: datetime, language: str = "en") -> tuple[Span, ...]:
    """The days that a line speaks of, in the order written."""
    if not may_hold_a_date(text, lexicon(language)):
        return ()
    dated = (part for part in _sentences(text) if may_hold_a_date(part, lexicon(language)))
    spans = (
        span
        for sentence in islice(dated, _MOST_SENTENCES)
        for span in _spans(sentence, said_at.date(), language, tense(sentence))
    )
    return tuple(dict.fromkeys(islice(spans, MOST_DATES)))


def span_asked(question: str, asked_at: datetime, language: str = "en") -> Span | None:
    """The days that a question is about. "Before" and "after" leave one end at `date.min` or `date.max`."""
    question, today = question[:_LONGEST_SENTENCE], asked_at.date()
    if not may_hold_a_date(question, lexicon(language)):
        return None
    lean = tense(question) or (Tense.UNMARKED if _ASKS_AHEAD.search(question) else Tense.PAST)
    reader = _reader(question, today, language, lean)
    spans = [_opened(reader, found, question) for found in reader.spans()]
    if not spans:
        return None
    first, last = max(span.first for span in spans), min(span.last for span in spans)
    if first > last:  # "in May or June" is both, where "after May and before July" is what they share
        first, last = min(span.first for span in spans), max(span.last for span in spans)
    return Span(first, last, ", ".join(span.phrase for span in spans))


def parse_bound(text: str, now: datetime) -> Span:
    """The span that the whole of `text` names, for --since and --until."""
    written = text.strip()
    with suppress(ValueError, OverflowError):
        if month := re.fullmatch(r"(\d{4})(?:-(0?[1-9]|1[0-2]))?", written):
            return months(int(month[1]), int(month[2] or 1), 1 if month[2] else 12)._replace(phrase=written)
        return one_day(datetime.fromisoformat(written).date())._replace(phrase=written)
    for wording in (f"on {written}", f"on {written} ago") if len(written) < _LONGEST_SENTENCE else ():
        for language in ("en",) if "/" in written else ("en", "fr", "es"):
            reader = _reader(wording, now.date(), language, Tense.PAST)
            for found in reader.spans():
                if not (reader.letters[: found.start] + reader.letters[found.stop :]).strip("ipsubf."):
                    return found.span._replace(phrase=written)
    raise BadInput(
        f'{written[:60]!r} is not one clear date: write it like 2023-05-08, "March 2023" or "last week".'
    )


def _sentences(text: str) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(text):
        for start in range(0, len(sentence), _LONGEST_SENTENCE):
            yield sentence[start : start + _LONGEST_SENTENCE]


def _reader(text: str, today: date, language: str, lean: Tense) -> Reader:
    return Reader(symbols(text, lexicon(language), language, today), today, lean, present=is_present(text))


def _spans(sentence: str, today: date, language: str, lean: Tense) -> Iterator[Span]:
    reader = _reader(sentence, today, language, lean)
    return (_quoted(reader, found, sentence) for found in reader.spans())


def _quoted(reader: Reader, found: Found, text: str) -> Span:
    return found.span._replace(
        phrase=text[reader.symbols[found.start].start : reader.symbols[found.stop - 1].end]
    )


def _opened(reader: Reader, found: Found, text: str) -> Span:
    """Applies "since", "until", "before" and "after"."""
    first, last, _ = found.span
    bound = re.compile("[suaP]f?$").search(reader.letters, max(found.start - 2, 0), found.start)
    after = reader.letters.startswith("A", found.stop)
    if not bound and not after:
        return _quoted(reader, found, text)
    word = reader.symbols[bound.start() if bound else found.stop]
    if word.letter == "s":
        last = max(last, reader.today)
    elif word.letter == "u":
        first = date.min
    elif word.value < 0:
        first, last = date.min, max(first, date.min + timedelta(1)) - timedelta(1)
    else:
        first, last = min(last, date.max - timedelta(1)) + timedelta(1), date.max
    start, stop = (bound.start(), found.stop) if bound else (found.start, found.stop + 1)
    return _quoted(reader, Found(Span(first, last), start, stop), text)
