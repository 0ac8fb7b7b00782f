"""The part of a line that bears on a question, and the day when what it tells of happened."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

import regex

from edward.answer.answer import Quote
from edward.answer.cues import Cue, Terms, cover, terms_of
from edward.language.dates.lexicon import MONTHS, WEEKDAYS
from edward.language.languages import ENGLISH, stop_words
from edward.language.question import Wants, asks
from edward.language.verbs import forms
from edward.language.words import sentences
from edward.model import Line, Span

QUOTE_CHARS = 320
_LONG_LINE = 900
_STRETCHES = 3

_NUMBER = (
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|\w{3,5}ty"
    r"|hundred|thousand|once|twice|dozen|few|couple)\b|[一二两三四五六七八九十百千万]"
)
_SHOWS = {
    Wants.CLOCK: r"\d[:.]\d\d|\d ?[ap]\.?m|o.clock|\bat \d|noon|midnight|点",
    Wants.DURATION: r"\b(?:second|minute|min|hour|day|night|week|month|year|decade)s?\b|\bsince\b",
    Wants.DAY: r"days?\b|\b(?:week|month|year|ago|just|recently|when|since)",
    Wants.AGE: rf"\b(?:turn\w*|aged?|is|was|am|['’]m|['’]s|now) (?:{_NUMBER})|\bold\b|\bborn\b"
    rf"|\dth birthday|岁|\balt\b",
    Wants.NUMBER: _NUMBER,
    Wants.ORIGIN: r"\b(?:from|born|grew up|native|home)",
    Wants.PLACE: r"\b(?:in|at|to|on|from|under|near|behind|inside|by)\b|(?-i:\p{Ll} \p{Lu})|[在去到]",
}
_SHOWING = {wants: regex.compile(pattern, regex.IGNORECASE) for wants, pattern in _SHOWS.items()}
_LEANS_BACK = regex.compile(
    r"\W*(?:it|its|they|their|he|his|she|her|that|this|these|those)\b", regex.IGNORECASE
)
_NAME = regex.compile(r"\b\p{Lu}\p{Ll}+(?:(?<=Dr|Mrs?|Ms)\.)?(?: \p{Lu}\p{Ll}+){0,2}")


@dataclass(frozen=True, slots=True)
class Passage:
    """A line's sentences, and which of them answers best."""

    row: int
    line: Line
    sentences: list[str]
    terms: list[Terms]
    best: int

    @property
    def sentence(self) -> str:
        return self.sentences[self.best]

    @property
    def understood(self) -> Terms:
        return _understood(self.sentences, self.terms, self.best)

    def quote(self, cues: list[Cue]) -> Quote:
        """The best sentence, with as much around it as a short quotation has room for."""
        first = last = self.best
        room = QUOTE_CHARS - len(self.sentence)

        def fits(place: int) -> bool:
            if not 0 <= place < len(self.sentences) or asks(self.sentences[place]):
                return False
            return len(self.sentences[place]) < room

        if fits(first - 1) and (_LEANS_BACK.match(self.sentence) or self._adds(first - 1, cues)):
            first -= 1
            room -= len(self.sentences[first])
        while last < self.best + 2 and fits(last + 1):
            last += 1
            room -= len(self.sentences[last])
        text = " ".join(self.sentences[first : last + 1])
        return Quote(self.row, shortened(text, cues), named_day(self.line, self.sentences, self.best))

    def _adds(self, place: int, cues: list[Cue]) -> bool:
        own = self.terms[self.best]
        return cover(cues, own | self.terms[place]) > cover(cues, own) + 0.05


def passage_of(row: int, line: Line, cues: list[Cue], wants: Wants, prompt: Terms = frozenset()) -> Passage:
    """`prompt` holds the terms of a question that the line replies to, which the reply need not repeat."""
    said = sentences_near(line, cues)
    held = [terms_of(sentence, line.reading.language) for sentence in said]

    def worth(place: int) -> float:
        sentence, own = said[place], held[place]
        fit = 0.15 * shows(wants, sentence, line) + 0.15 * min(len(own) / 12, 1)
        early = 0.15 / (1 + place) * (len(own) > 4) if prompt else 0.0
        return (
            (cover(cues, own) + cover(cues, _understood(said, held, place) | prompt)) / 2
            + fit
            + early
            - asks(sentence)
        )

    return Passage(row, line, said, held, max(range(len(said)), key=worth))


def _understood(said: list[str], held: list[Terms], place: int) -> Terms:
    """A sentence's terms, with those of the sentence that its "she" or "it" points back to."""
    return held[place] | held[place - 1] if place and _LEANS_BACK.match(said[place]) else held[place]


def sentences_near(line: Line, cues: list[Cue]) -> list[str]:
    """The sentences of a line. Of a long line, only those around the places where it has a cue."""
    text = line.text
    if len(text) <= _LONG_LINE:
        return sentences(text) or [text]
    places = sorted(found.start() for cue in cues for found in islice(mentions(cue, text), _STRETCHES)) or [0]
    stretches: list[list[int]] = []
    for place in places:
        if stretches and place - QUOTE_CHARS <= stretches[-1][1]:
            stretches[-1][1] = place + QUOTE_CHARS
        else:
            stretches.append([max(place - QUOTE_CHARS, 0), place + QUOTE_CHARS])
    found = []
    for start, stop in stretches:
        cut = sentences(text[start:stop])
        found += cut[bool(start) : len(cut) - (stop < len(text))] or cut
    return found or [text.strip()[:QUOTE_CHARS]]


def mentions(cue: Cue, text: str) -> Iterator[regex.Match[str]]:
    """Where `text` seems to have the cue, going by how its forms begin."""
    starts = (regex.escape(form[: max(4, len(form) - 4)]) for form in forms(cue.word.removesuffix("'s")))
    edge = r"\b" if cue.word.isascii() else ""
    yield from regex.finditer(rf"{edge}(?:{'|'.join(starts)})", text, regex.IGNORECASE)


def shortened(text: str, cues: list[Cue], length: int = QUOTE_CHARS) -> str:
    if len(text) <= length * 1.25:
        return text
    by_weight = sorted(cues, key=lambda cue: -cue.share)
    place = next((found.start() for cue in by_weight for found in mentions(cue, text)), 0)
    start = text.rfind(" ", max(place - length // 2, 0), max(place - length // 3, 0)) + 1 or max(
        place - length // 2, 0
    )
    stop = max(text.rfind(" ", start, start + length), start + length - 20)
    return "…" * bool(start) + text[start:stop] + "…" * (stop < len(text))


def shows(wants: Wants, sentence: str, line: Line) -> bool:
    """Whether `sentence` holds the kind of thing that is asked for."""
    if wants == Wants.DAY and days_in(line, sentence):
        return True
    return wants in _SHOWING and _SHOWING[wants].search(sentence) is not None


@cache
def no_names() -> frozenset[str]:
    """The words that can take a capital without being a name."""
    return frozenset({*stop_words(ENGLISH), *MONTHS.split(), *WEEKDAYS.split()})


def names_in(text: str) -> list[str]:
    """The runs of capitalised words in `text`, less those that are capitalised for another reason."""
    runs = ([word for word in run.split() if word.lower() not in no_names()] for run in _NAME.findall(text))
    return [" ".join(run) for run in runs if run]


def days_in(line: Line, text: str) -> list[Span]:
    return [span for span in line.reading.dates if span.phrase in text]


def named_day(line: Line, said: list[str], place: int) -> Span | None:
    """The days that a sentence names or, as a story keeps its day, that the sentence before it does."""
    for sentence in reversed(said[max(place - 1, 0) : place + 1]):
        if spans := days_in(line, sentence):
            return min(spans, key=lambda span: span.last - span.first)
    return None


def day_said(line: Line) -> Span | None:
    return None if line.precision == "unknown" else Span(line.at.date(), line.at.date())
