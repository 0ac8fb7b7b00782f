"""Answers a question in steps, so that no model runs while the mind's lock is held.

It embeds the question, gathers passages from the mind, reads them, takes a second look, and judges. The
second look is at later lines that may change the answer or, if there is none yet, at the next best lines.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import NamedTuple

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
from edward.answer.passages import COLLECTED_CHARS, FIRST_CHARS, MORE_CHARS, Passage, passages_of
from edward.answer.paths import answer_by_path
from edward.answer.updates import later_passages, likeliest
from edward.language.question import Kind, Wants, asks_how_it_felt
from edward.language.words import words
from edward.recall.embedding import EmbeddedQuery

_MAY_ANSWER = -1.5  # the least bearing of a value whose change is worth looking for
_CLEAR_MARGIN = 3.0
_SEVERAL = (Kind.LIST, Kind.SUM, Kind.COUNT)
_ASKING_WORD = regex.compile(r"\b(?:wh\w+|how|is|are|do|did|my)\b|什么|[哪谁吗几]|多少|怎么")


class Gathered(NamedTuple):
    first: list[Passage]
    next_best: list[Passage]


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
            passages = Gathered([], []) if found else gather(memory, inquiry)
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

    def candidates(self, inquiry: Inquiry, embedded: EmbeddedQuery, passages: Gathered) -> list[Candidate]:
        found, question = candidates_in(inquiry, passages.first, self.read), inquiry.question
        may_have_changed = question.kind in (Kind.FACT, Kind.ABOUT, Kind.WHEN) and not question.past
        lead, more = likeliest(inquiry, found), passages.next_best
        if lead and may_have_changed and lead.bearing > _MAY_ANSWER:
            with self.memory() as memory:
                more = later_passages(memory, inquiry, embedded, lead, passages.first)
        elif lead and lead.margin > _CLEAR_MARGIN:
            return found
        return found + candidates_in(inquiry, more, self.read)

    def _by_reading(
        self, inquiry: Inquiry, embedded: EmbeddedQuery, passages: Gathered, matched: list[Match]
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


def gather(memory: Memory, inquiry: Inquiry) -> Gathered:
    ranked = list(enumerate(inquiry.hits))
    if inquiry.question.kind in _SEVERAL:
        return Gathered(passages_of(memory, inquiry, ranked, COLLECTED_CHARS), [])
    first = passages_of(memory, inquiry, ranked, FIRST_CHARS)
    return Gathered(first, passages_of(memory, inquiry, ranked, MORE_CHARS, first))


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
