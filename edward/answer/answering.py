"""Chooses how to answer a question. Each way returns None when the question is not its own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import regex

from edward.answer.about_user import answer_from_profile
from edward.answer.answer import Answer, Memory, Quote
from edward.answer.choices import answer_with_choices
from edward.answer.cues import Role
from edward.answer.days import answer_by_day, names_only_a_time
from edward.answer.evidence import Judge, fitted, weigh
from edward.answer.facts import answer_about, answer_by_listing, answer_by_quoting, believed, dated_quote
from edward.answer.inquiry import Inquiry, inquire
from edward.answer.intervals import answer_by_interval
from edward.answer.moods import answer_by_mood
from edward.answer.occasions import answer_by_occasions
from edward.answer.paths import answer_by_path
from edward.language.question import Kind, Order, Wants, asks_how_it_felt
from edward.language.words import words

Associate = Callable[[str], list[str]]

_ASKING_WORD = regex.compile(r"\b(?:wh\w+|how|is|are|do|did|my)\b|什么|[哪谁吗几]|多少|怎么")


def answer(
    memory: Memory, inquiry: Inquiry, associate: Associate | None = None, judge: Judge | None = None
) -> Answer:
    found = _answer(memory, inquiry, associate, judge or fitted())
    spellings = inquiry.query.spellings
    if not spellings or found.status == "unknown":
        return found
    taken = ", ".join(f"“{typed}” as a near spelling of “{word}”" for typed, word in spellings.items())
    return replace(found, text=f"I took {taken}.\n{found.text}")


def _answer(memory: Memory, inquiry: Inquiry, associate: Associate | None, judge: Judge) -> Answer:
    question = inquiry.question
    if question.span and names_only_a_time(inquiry) and not asks_how_it_felt(question):
        return answer_by_day(memory, inquiry, question.span)
    found = (
        answer_from_profile(memory, inquiry)
        or answer_by_mood(memory, inquiry)
        or answer_by_path(memory, inquiry)
        or answer_by_interval(memory, question, partial(_event, memory, judge))
        or answer_with_choices(memory, inquiry)
        or _about(memory, inquiry, associate)
    )
    if found:
        return found
    evidence = believed(inquiry, weigh(memory, inquiry, judge))
    counts = question.order or question.wants == Wants.TIMES
    counts = counts or (question.kind == Kind.LIST and question.wants == Wants.DAY)
    if not counts and question.kind in (Kind.LIST, Kind.COUNT):
        return answer_by_listing(memory, inquiry, evidence)
    if counts and (found := answer_by_occasions(memory, inquiry, evidence)):
        return found
    return answer_by_quoting(memory, inquiry, evidence)


def _about(memory: Memory, inquiry: Inquiry, associate: Associate | None) -> Answer | None:
    question = inquiry.question
    if len(words(question.plain)) <= 2 and not _ASKING_WORD.search(question.plain):
        named = " ".join(cue.word for cue in inquiry.cues)
        return answer_about(memory, inquiry, associate(named) if associate else [])
    asks_for_a_role = question.plain.startswith("who") and any(cue.role == Role.THING for cue in inquiry.cues)
    return answer_about(memory, inquiry, []) if question.kind == Kind.ABOUT and not asks_for_a_role else None


def _event(memory: Memory, judge: Judge, event: str) -> Quote | None:
    inquiry = inquire(memory, f"When did {event}?")
    evidence = believed(inquiry, weigh(memory, inquiry, judge))
    if inquiry.question.order == Order.LAST and (last := answer_by_occasions(memory, inquiry, evidence)):
        return next(iter(last.quotes), None)
    return dated_quote(inquiry, evidence[0]) if evidence else None
