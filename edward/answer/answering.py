"""Answers a question in steps, so that no model runs while the mind's lock is held.

It embeds the question, gathers passages from the mind, reads them, gathers and reads the later lines that
may change the answer, and judges.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

import regex

from edward.answer.about_user import answer_from_profile, unless_withdrawn
from edward.answer.answer import Answer, Memory
from edward.answer.candidates import Candidate, Read, candidates_in
from edward.answer.choices import answer_about, answer_with_choices
from edward.answer.collecting import answer_by_collecting
from edward.answer.comparisons import answer_by_comparing
from edward.answer.days import answer_by_day, names_only_a_time
from edward.answer.facts import answer_by_judging
from edward.answer.inquiry import Inquiry, inquire
from edward.answer.judge import Judge, weigh
from edward.answer.moods import answer_by_mood
from edward.answer.names import answer_from_page
from edward.answer.occasions import Match, answer_by_occasions, matches
from edward.answer.passages import COLLECTED_CHARS, FIRST_CHARS, Passage, passages_of
from edward.answer.paths import answer_by_path
from edward.answer.updates import later_passages, likeliest
from edward.language.question import Kind, Wants, asks_how_it_felt
from edward.language.words import words
from edward.recall.embedding import EmbeddedQuery

_MAY_ANSWER = -1.5  # the least bearing of a value whose change is worth looking for
_SEVERAL = (Kind.LIST, Kind.SUM, Kind.COUNT)
_ASKING_WORD = regex.compile(r"\b(?:wh\w+|how|is|are|do|did|my)\b|什么|[哪谁吗几]|多少|怎么")


@dataclass(frozen=True, slots=True)
class Answerer:
    memory: Callable[[], AbstractContextManager[Memory]]  # takes the mind's lock
    embed: Callable[[str], EmbeddedQuery]
    read: Read
    judge: Judge

    def answer(self, text: str) -> tuple[Inquiry, Answer]:
        embedded = self.embed(text)
        with self.memory() as memory:
            inquiry = inquire(memory, embedded)
            found = _without_reading(memory, inquiry)
            counts = inquiry.question.order or inquiry.question.kind in _SEVERAL
            matched = list(matches(memory, inquiry)) if counts and not found else []
            passages = [] if found else first_passages(memory, inquiry)
        found = (
            found
            or answer_by_comparing(inquiry, lambda part: self.answer(part)[1])
            or self._by_reading(inquiry, embedded, passages, matched)
        )
        if (spellings := inquiry.query.spellings) and found.status != "unknown":
            taken = ", ".join(
                f"“{typed}” as a near spelling of “{word}”" for typed, word in spellings.items()
            )
            found = replace(found, text=f"I took {taken}.\n{found.text}")
        return inquiry, found

    def candidates(
        self, inquiry: Inquiry, embedded: EmbeddedQuery, passages: list[Passage]
    ) -> list[Candidate]:
        found, question = candidates_in(inquiry, passages, self.read), inquiry.question
        may_have_changed = question.kind in (Kind.FACT, Kind.ABOUT, Kind.WHEN) and not question.past
        if may_have_changed and (old := likeliest(inquiry, found)) and old.bearing > _MAY_ANSWER:
            with self.memory() as memory:
                later = later_passages(memory, inquiry, embedded, old, passages)
            found += candidates_in(inquiry, later, self.read)
        return found

    def _by_reading(
        self, inquiry: Inquiry, embedded: EmbeddedQuery, passages: list[Passage], matched: list[Match]
    ) -> Answer:
        weighed = weigh(self.judge, inquiry, self.candidates(inquiry, embedded, passages))
        question = inquiry.question
        if question.order or question.wants == Wants.TIMES:
            found = answer_by_occasions(inquiry, matched, weighed)
        else:
            found = answer_by_collecting(inquiry, matched, weighed) if question.kind in _SEVERAL else None
        found = found or answer_by_judging(inquiry, weighed)
        with self.memory() as memory:
            return unless_withdrawn(memory, inquiry, found)


def first_passages(memory: Memory, inquiry: Inquiry) -> list[Passage]:
    chars = COLLECTED_CHARS if inquiry.question.kind in _SEVERAL else FIRST_CHARS
    return passages_of(memory, inquiry, enumerate(inquiry.hits), chars)


def _without_reading(memory: Memory, inquiry: Inquiry) -> Answer | None:
    """The kinds of question that the mind answers by itself. Each way returns None for another kind."""
    question = inquiry.question
    if question.span and names_only_a_time(inquiry) and not asks_how_it_felt(question):
        return answer_by_day(memory, inquiry, question.span)
    return (
        answer_from_profile(memory, inquiry)
        or answer_by_mood(memory, inquiry)
        or answer_by_path(inquiry)
        or answer_with_choices(memory, inquiry)
        or answer_from_page(memory, inquiry)
        or _about(memory, inquiry)
    )


def _about(memory: Memory, inquiry: Inquiry) -> Answer | None:
    plain = inquiry.question.plain
    if len(words(plain)) == 1 and not _ASKING_WORD.search(plain):
        return answer_about(inquiry, memory.associated(plain.strip("?.! ")))
    return answer_about(inquiry, []) if inquiry.question.kind == Kind.ABOUT else None
