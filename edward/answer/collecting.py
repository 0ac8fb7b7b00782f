"""Lists, counts of things and sums: the values of all the lines that answer, with repeats merged."""

import math
from collections.abc import Sequence

import regex

from edward.answer.answer import Answer
from edward.answer.candidates import Candidate
from edward.answer.facts import SURE, unsure
from edward.answer.inquiry import Inquiry
from edward.answer.judge import Weighed
from edward.answer.occasions import Match, answer_by_occasions
from edward.answer.phrasing import day_said, listed, shortened, within
from edward.answer.stance import Stance
from edward.answer.values import NUMBER, number_in
from edward.language.question import Kind, Wants
from edward.plural import counted

_TAKEN = 0.5
_SECOND_OF_A_LINE = 0.8  # a line mostly holds one item, so another must be this likely
_SURE_MATCH = 0.95
_COMPLETE = 0.45


def answer_by_collecting(inquiry: Inquiry, matched: list[Match], weighed: Sequence[Weighed]) -> Answer | None:
    """None when one line gives the whole answer, as "He has five hives" does."""
    question = inquiry.question
    if question.wants == Wants.DAY:
        return answer_by_occasions(inquiry, matched, weighed)
    best = weighed[0] if weighed else None
    if question.kind == Kind.COUNT and best and best.is_right >= SURE and NUMBER.match(best.candidate.short):
        return None
    items, certainty = _items(inquiry, matched, weighed)
    items.sort(key=lambda item: item.sentence.line.at)
    short = lead = ", ".join(item.short for item in items)
    if not items or certainty < _COMPLETE:
        found = f" I found: {shortened(short)}." * bool(items)
        return unsure(inquiry, weighed, f"I am not sure that I can find them all.{found}")
    quotes = tuple(item.quote._replace(happened=day_said(item.sentence.line)) for item in items)
    if question.kind == Kind.COUNT:
        short = str(sum(len(regex.split(r", | and ", item.short)) for item in items))
        lead = f"At least {short}: {lead}"
    elif question.kind == Kind.SUM:
        if not (total := _total(items)):
            return unsure(inquiry, weighed, "I cannot add these up, as their units differ.")
        short = total
        lead = f"{short} = {' + '.join(item.short for item in items)}" if items[1:] else short
    text = (
        f"{lead}.\nFrom {counted(len(items), 'line')}{within(question.span)}:\n{listed(inquiry.head, quotes)}"
    )
    return Answer("answered", text, quotes, short)


def _items(
    inquiry: Inquiry, matched: list[Match], weighed: Sequence[Weighed]
) -> tuple[list[Candidate], float]:
    """The values taken, and the chance that none is wrongly taken or left out."""
    is_sum = inquiry.question.kind == Kind.SUM
    stances = {(match.quote.line.id, match.quote.text): match.stance for match in matched}
    best: dict[tuple[str, str], tuple[float, Candidate]] = {}
    for candidate, fits, _ in sorted(weighed, key=lambda each: -each.fits):
        line, text = candidate.sentence.line, candidate.sentence.text
        told = stances.get((line.id, text))
        if told in (Stance.PLANNED, Stance.DENIED, Stance.ANOTHERS) or not candidate.marked:
            continue
        if (span := inquiry.question.span) and not span.first <= line.at.date() <= span.last and not told:
            continue
        if is_sum and number_in(candidate.short) is None:
            continue
        if fits < _SECOND_OF_A_LINE and any(id == line.id for id, _ in best):
            continue
        # The same price on another day is another payment. The same title is the same book.
        is_repeat = any(
            candidate.agrees_with(other) and (not is_sum or other.sentence.line.at.date() == line.at.date())
            for _, other in best.values()
        )
        if not is_repeat:
            # A line that has the question's own words, and tells of a thing done, is one of those asked for.
            best.setdefault((line.id, text), (max(fits, _SURE_MATCH * (told == Stance.DONE)), candidate))
    certainty = math.prod(fits if fits >= _TAKEN else 1 - fits for fits, _ in best.values())
    return [candidate for fits, candidate in best.values() if fits >= _TAKEN], certainty


def _total(items: Sequence[Candidate]) -> str | None:
    """The sum in the items' own unit. None if they have several."""
    parts = [
        regex.search(rf"(\p{{Sc}}?)(?:{NUMBER.pattern})( ?[\p{{L}}\p{{Sc}}%]*)", item.short, regex.I)
        for item in items
    ]
    signs = {part[1] for part in parts if part and part[1]}
    units = {part[2].lower().strip().removesuffix("s"): part[2] for part in parts if part and part[2].strip()}
    if len(signs) > 1 or (len(units) > 1 and not signs):
        return None
    total = sum(number_in(item.short) or 0 for item in items)
    return f"{signs.pop()}{total:,}" if signs else f"{total:,}{''.join(units.values())}"
