"""The possible answers in a passage: the spans that the reader marks, its dates, or else its sentences."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import regex

from edward.answer.answer import Quote
from edward.answer.cues import Terms, topic_at
from edward.answer.inquiry import Inquiry
from edward.answer.passages import Passage, Sentence, as_a_sentence
from edward.answer.phrasing import day_said, span_words
from edward.answer.stance import is_open_task
from edward.answer.values import AMOUNT, FIRST_PERSON, SECOND_PERSON, WEEKDAY, trimmed, value_terms
from edward.language.dates import event_day
from edward.language.languages import ENGLISH
from edward.language.question import Kind, Wants, asks
from edward.language.words import words
from edward.model import Span
from edward.models.span_reader import Marking
from edward.profile.assertions import own_sentences

Read = Callable[[str, Sequence[str]], list[Marking]]  # gives none while the reader is missing

_SPANS_PER_PASSAGE = 3
_SENTENCES_PER_PASSAGE = 2
_QUOTES = regex.compile(r"[:\"“>]")
_ASKS_FOR_A_WEEKDAY = regex.compile(r"\bday (?:of the week|do|does|is|are)\b|wochentag")


@dataclass(frozen=True, eq=False)
class Candidate:
    passage: Passage
    sentence: Sentence
    short: str
    marked: str = ""  # the words of the sentence that give `short`
    marking: Marking | None = None  # of its passage, if the reader read that
    score: float | None = None  # the reader's, if `short` is a span
    day: Span | None = None  # the date that `short` is

    @property
    def margin(self) -> float:
        """How far the reader prefers it to no answer."""
        return self.score - self.marking.no_answer if self.marking and self.score is not None else 0.0

    @cached_property
    def bearing(self) -> float:
        """The reader's logit that its sentence is evidence."""
        return self.marking.bearing(self.sentence.start, self.sentence.end) if self.marking else 0.0

    @cached_property
    def value(self) -> Terms:
        return value_terms(self.short, self.sentence.line.reading.language)

    @cached_property
    def quote(self) -> Quote:
        return Quote(self.sentence.line, self.sentence.text, self.day, self.marked)

    @property
    def time(self) -> float:
        """When it was said. Of lines that share a time, the one stored later counts as later."""
        line = self.sentence.line
        return line.at.timestamp() + (line.first_seq or line.seq) * 1e-6

    def agrees_with(self, other: "Candidate") -> bool:
        if self.day and other.day:
            return self.day[:2] == other.day[:2]
        return self.value <= other.value or other.value <= self.value


def candidates_in(inquiry: Inquiry, passages: Sequence[Passage], read: Read) -> list[Candidate]:
    """The reader knows only English, and no span gives a count or says yes or no."""
    question = inquiry.question
    wants_a_span = question.kind != Kind.YES_OR_NO and "how many times" not in question.plain
    readable = [passage for passage in passages if inquiry.language == ENGLISH and passage.is_english]
    texts = [passage.text for passage in readable]
    markings = dict(zip(readable, read(as_a_sentence(question.text), texts), strict=False)) if texts else {}
    found: list[Candidate] = []
    for passage in passages:
        marking = markings.get(passage)
        if question.kind == Kind.WHEN and not _ASKS_FOR_A_WEEKDAY.search(question.plain):
            found += _days(inquiry, passage, marking)
        elif marking and wants_a_span:
            found += _spans(passage, marking)
        else:
            found += _sentences(inquiry, passage, marking)
    return [each for each in found if each.value and not _is_ruled_out(inquiry, each)]


def _is_ruled_out(inquiry: Inquiry, candidate: Candidate) -> bool:
    """A question states nothing, an open task has not been done, and one person's "I" is not another."""
    text, question = candidate.sentence.text, inquiry.question
    if asks(text) and not (candidate.day or (candidate.marked and candidate.score is not None)):
        return True
    if (
        question.of_self
        and FIRST_PERSON.search(text)
        and _QUOTES.search(told := candidate.sentence.line.text[:2000])
    ):
        own = set(words(" ".join(own_sentences(told, labelled=True))))
        if text in told and not own.issuperset(words(candidate.marked or text)):
            return True
    line, names = candidate.sentence.line, inquiry.query.wording.names
    if inquiry.query.speakers and not (question.of_self or inquiry.is_subject(line)):
        is_own = FIRST_PERSON.search(line.text[:2000]) and not SECOND_PERSON.search(text)
        if is_own and set(names).isdisjoint(words(text.replace("'s", ""))):
            return True
    return question.past and question.kind in (Kind.WHEN, Kind.YES_OR_NO) and is_open_task(text)


def _spans(passage: Passage, marking: Marking) -> list[Candidate]:
    found = []
    for sentence in passage.sentences:
        # A speaker's name answers "who said…?".
        for start, end in ((sentence.label, sentence.start - 2), (sentence.start, sentence.end)):
            if best := marking.best(start, end):
                short = trimmed(passage.text, best[0], best[1], end)
                marked = short if start == sentence.start else ""
                short = "you" if short == "Me" and not marked else short
                found.append(Candidate(passage, sentence, short, marked, marking, best[2]))
    return sorted(found, key=lambda candidate: -(candidate.score or 0))[:_SPANS_PER_PASSAGE]


def _days(inquiry: Inquiry, passage: Passage, marking: Marking | None) -> Iterator[Candidate]:
    """The day on which the best sentence was said, and each date that the passage names."""

    def dated(sentence: Sentence, day: Span) -> Candidate:
        start = sentence.start + sentence.text.find(day.phrase)
        places = (start, start + len(day.phrase)) if day.phrase else (0, passage.sentences[0].label)
        best = marking.best(*places) if marking else None
        return Candidate(passage, sentence, span_words(day), day.phrase, marking, best and best[2], day)

    focus = _by_fit(inquiry, passage, marking)[0]
    if said := day_said(focus.line):
        yield dated(focus, said)
    for sentence in passage.sentences:
        yield from (dated(sentence, day) for day in sentence.dates[:3])
    # "Since I was ten" and "after the wedding" answer too, and are no dates.
    for span in _spans(passage, marking)[:1] if marking else ():
        if span.marked and not any(
            day.phrase in span.marked or span.marked in day.phrase for day in span.sentence.dates
        ):
            yield span


def own_day(inquiry: Inquiry, sentence: Sentence) -> Span | None:
    """The date in the clause that has the question's topic."""
    return event_day(sentence.text, sentence.dates, topic_at(inquiry.cues, sentence.text))


def _sentences(inquiry: Inquiry, passage: Passage, marking: Marking | None) -> Iterator[Candidate]:
    """A whole sentence, or its one amount if an amount is asked for."""
    question = inquiry.question
    pattern = AMOUNT if question.wants == Wants.NUMBER else WEEKDAY if question.kind == Kind.WHEN else None
    for sentence in _by_fit(inquiry, passage, marking)[:_SENTENCES_PER_PASSAGE]:
        values = [found[0] for found in pattern.finditer(sentence.text)] if pattern else []
        marked = values[0] if len(values) == 1 else ""
        yield Candidate(passage, sentence, marked or sentence.text, marked, marking)


def _by_fit(inquiry: Inquiry, passage: Passage, marking: Marking | None) -> list[Sentence]:
    def fit(sentence: Sentence) -> float:
        covered = inquiry.covered_by(sentence.text, sentence.line)
        if marking:
            return covered + marking.bearing(sentence.start, sentence.end) / 4
        return covered + 0.2 * (sentence.line is passage.hit.line) - asks(sentence.text) / 2

    return sorted(passage.sentences, key=fit, reverse=True)
