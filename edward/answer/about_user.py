"""Questions that the profile answers: "Where do I live?", "What do you know about me?"."""

from collections.abc import Sequence
from heapq import nlargest

from edward.answer.answer import Answer, Memory, Quote
from edward.answer.cues import Cue, cover, terms_of
from edward.answer.inquiry import Inquiry
from edward.answer.passages import day_said, shortened
from edward.answer.phrasing import cited, day_words, listed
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
    if profile is None:
        return None
    if question.kind == Kind.ABOUT_ME:
        return _portrait(memory, leading(profile, "about me", filters.at))
    facts = leading(profile, question.text, filters.at, allergies=False)
    if slot := slot_asked(question.text):
        return _stated(memory, facts) if facts else _ended(memory, profile, slot)
    accepted = [fact for fact in facts if fact.slot == "statement" and _covers(fact, inquiry.cues)]
    return (
        _stated(memory, accepted[:1])
        if accepted and question.kind in (Kind.FACT, Kind.YES_OR_NO) and not question.order
        else None
    )


def _covers(fact: Fact, cues: list[Cue]) -> bool:
    return cover(cues, terms_of(fact.value, ENGLISH)) >= _COVERS


def _stated(memory: Memory, facts: Sequence[Fact]) -> Answer:
    rows, quotes = [], []
    for fact in facts:
        quote = _source(memory, fact)
        quotes += [quote] if quote else []
        rows.append(f"{_sentence(fact)} {cited(memory, quote) if quote else '(set in the profile)'}")
    return Answer("answered", "\n".join(rows), tuple(quotes))


def _ended(memory: Memory, profile: Profile, slot: str) -> Answer | None:
    """The line that told of a Fact must not answer for it once it has ended."""
    at = memory.filters.at
    past = (fact for fact in profile.facts() if fact.slot == slot)
    ends = [fact.until for fact in past if fact.until and not (at and fact.until > at)]
    if not ends:
        return None
    return Answer("unknown", f"I don't know: what I knew of that ended on {day_words(max(ends).date())}.")


def _portrait(memory: Memory, facts: Sequence[Fact]) -> Answer | None:
    moments = _significant(memory)
    parts = [f"- {_sentence(fact)}" for fact in facts]
    parts += [f"What stands out:\n{listed(memory, moments)}"] if moments else []
    sources = filter(None, (_source(memory, fact) for fact in facts))
    return Answer("answered", "\n".join(parts), (*sources, *moments)) if parts else None


def _significant(memory: Memory) -> list[Quote]:
    """The user's most salient line in each of the most significant Moments."""
    seen = memory.filters.seen(memory.index) & ~memory.index.chatter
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
    lines = {row: memory.line(row) for row in rows[:MOMENTS_SHOWN]}
    return [Quote(row, shortened(line.text, []), day_said(line)) for row, line in lines.items()]


def _sentence(fact: Fact) -> str:
    return f"{fact.sentence().rstrip('.')}{'' if fact.certain else ' (less certain)'}."


def _source(memory: Memory, fact: Fact) -> Quote | None:
    if not fact.lines:
        return None
    line, value = fact.lines[-1], fact.value.lower()
    sentence = next((each for each in sentences(line.text) if value in each.lower()), line.text)
    return Quote(memory.index.timeline.rows[line.id], shortened(sentence, []))
