"""Questions that the profile answers: "Where do I live?", "What do you know about me?"."""

from collections.abc import Sequence
from heapq import nlargest

from edward.answer.answer import Answer, Memory, Quote
from edward.answer.cues import Cue, cover, terms_of
from edward.answer.inquiry import Inquiry
from edward.answer.phrasing import cited, day_said, day_words, listed, shortened
from edward.answer.values import value_terms
from edward.language.languages import ENGLISH
from edward.language.question import Kind
from edward.language.words import sentences
from edward.memory.timeline import Moment
from edward.profile.facts import Fact
from edward.profile.leading import leading
from edward.profile.profile import Profile
from edward.profile.relevance import slot_asked

MOMENTS_SHOWN = 5
_COVERS = 0.8


def answer_from_profile(memory: Memory, inquiry: Inquiry) -> Answer | None:
    profile, question, filters = memory.profile, inquiry.question, memory.filters
    if filters.since or filters.until or filters.speaker:
        return None
    if question.kind == Kind.ABOUT_ME:
        return _portrait(memory, leading(profile, "about me", filters.at))
    facts = leading(profile, question.text, filters.at, allergies=False)
    if slot := slot_asked(question.text):
        return _stated(memory, facts) if facts else _ended(memory, profile, slot)
    accepted = [fact for fact in facts if fact.slot == "statement" and _covers(fact.value, inquiry.cues)]
    return (
        _stated(memory, accepted[:1])
        if accepted and question.kind in (Kind.FACT, Kind.YES_OR_NO) and not question.order
        else None
    )


def unless_withdrawn(memory: Memory, inquiry: Inquiry, found: Answer) -> Answer:
    """A line that told of a Fact must not answer for it once the Fact has ended or was retracted."""
    for quote in found.quotes[:1]:
        if (fact := withdrawn(memory, quote)) and (fact.retracted or not inquiry.question.past):
            text = f"{no_longer(fact)}\nIt was told in {cited(memory.head, quote)}"
            return Answer("unknown", text, (quote,))
    return found


def withdrawn(memory: Memory, quote: Quote) -> Fact | None:
    """The Fact that a quotation states, if it no longer holds."""
    profile, said = memory.profile, terms_of(quote.text, ENGLISH)
    for fact in profile.facts(profile.topics_near([quote.line])):
        is_over = fact.until and not fact.holds(memory.filters.at)
        is_told = any(line.id == quote.line.id for line in fact.lines)
        if is_over and is_told and value_terms(fact.value, ENGLISH) <= said:
            return fact
    return None


def no_longer(fact: Fact) -> str:
    on = f" on {day_words(fact.until.date())}" if fact.until else ""
    return f"“{fact.sentence()}” {'was retracted' if fact.retracted else 'ended'}{on}."


def _covers(text: str, cues: list[Cue]) -> bool:
    return cover(cues, terms_of(text, ENGLISH)) >= _COVERS


def _stated(memory: Memory, facts: Sequence[Fact]) -> Answer:
    rows, quotes = [], []
    for fact in facts:
        quote = _source(memory, fact)
        quotes += [quote] if quote else []
        rows.append(f"{_sentence(fact)} {cited(memory.head, quote) if quote else '(set in the profile)'}")
    return Answer("answered", "\n".join(rows), tuple(quotes), ", ".join(fact.value for fact in facts))


def _ended(memory: Memory, profile: Profile, slot: str) -> Answer | None:
    """The line that told of a Fact must not answer for it once it has ended."""
    at = memory.filters.at
    past = (fact for fact in profile.facts() if fact.slot == slot)
    if not (ended := [fact for fact in past if fact.until and not (at and fact.until > at)]):
        return None
    return Answer(
        "unknown", f"I don't know. {no_longer(max(ended, key=lambda fact: fact.until or memory.now))}"
    )


def _portrait(memory: Memory, facts: Sequence[Fact]) -> Answer | None:
    moments = _significant(memory)
    parts = [f"- {_sentence(fact)}" for fact in facts]
    parts += [f"What stands out:\n{listed(memory.head, moments)}"] if moments else []
    sources = filter(None, (_source(memory, fact) for fact in facts))
    return Answer("answered", "\n".join(parts), (*sources, *moments)) if parts else None


def _significant(memory: Memory) -> list[Quote]:
    """The user's most salient line in each of the most significant Moments."""
    seen = memory.wanted & ~memory.index.chatter
    anyone = not any(map(memory.is_me, memory.index.speakers.lines))

    def own(moment: Moment) -> list[int]:
        return [
            row for row in moment.rows if seen[row] and (anyone or memory.is_me(memory.line(row).speaker))
        ]

    moments = (moment for moment in memory.index.timeline.moments.values() if seen[moment.rows[0]])
    top = nlargest(
        MOMENTS_SHOWN * 4, moments, key=lambda moment: (moment.summary.pinned, moment.summary.salience)
    )
    rows = [max(rows, key=lambda row: memory.line(row).salience) for moment in top if (rows := own(moment))]
    return [
        Quote(line, shortened(line.text), day_said(line)) for line in map(memory.line, rows[:MOMENTS_SHOWN])
    ]


def _sentence(fact: Fact) -> str:
    return f"{fact.sentence().rstrip('.')}{'' if fact.certain else ' (less certain)'}."


def _source(memory: Memory, fact: Fact) -> Quote | None:
    if not fact.lines:
        return None
    line, value = fact.lines[-1], fact.value.lower()
    sentence = next((each for each in sentences(line.text) if value in each.lower()), line.text)
    return Quote(line, shortened(sentence), marked=fact.value)
