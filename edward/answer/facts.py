"""Words the answer that the judge chose, with the values that it replaced, or says that it is not sure."""

from collections.abc import Sequence

from edward.answer.answer import Answer, Earlier, Quote
from edward.answer.candidates import Candidate
from edward.answer.cues import terms_of, topic_at
from edward.answer.inquiry import Inquiry
from edward.answer.judge import Weighed
from edward.answer.phrasing import cited, day_words, listed, shortened
from edward.answer.stance import Stance, clause_of, doer, stance
from edward.language.languages import ENGLISH
from edward.language.question import Kind
from edward.recall.excerpt import excerpt

SURE = 0.4
SOURCES = 5
_ONCE_HELD = 0.5
_WORTH_SHOWING = 0.1
_LEAST_SHOWN = 3
_CLOSEST_CHARS = 200


def answer_by_judging(inquiry: Inquiry, weighed: Sequence[Weighed]) -> Answer:
    if not weighed or weighed[0].is_right < SURE:
        return unsure(inquiry, weighed)
    chosen = weighed[0].candidate
    quote, earlier = chosen.quote, _earlier(inquiry, chosen, weighed)
    short = _verdict(inquiry, chosen) or chosen.short
    lead = short if short != quote.text else ""
    if earlier:
        before = ", ".join(each.short for each in earlier)
        since = f"since {day_words(quote.line.at.date())}. Before that: {before}"
        lead = f"{lead}, {since}" if lead else ""
    rows = [f"{lead.removesuffix('.')}."] * bool(lead) + [cited(inquiry.head, quote)]
    # In a chat, a bare reply makes sense only with the message that has the topic.
    topic = max(chosen.passage.sentences, key=lambda each: inquiry.covered_by(each.text, each.line))
    has_more = inquiry.covered_by(topic.text, topic.line) > inquiry.covered_by(quote.text, quote.line)
    context = [Quote(topic.line, topic.text)] * has_more
    rows += [f"In the context of {cited(inquiry.head, each)}" for each in context]
    rows += [f"Earlier: {cited(inquiry.head, each.quote)}" for each in earlier]
    others = [each.candidate.quote for each in weighed if each.fits >= _WORTH_SHOWING]
    told = distinct([quote, *context, *(each.quote for each in earlier)])
    return Answer(
        "answered", "\n".join(rows), distinct([*told, *others])[: max(SOURCES, len(told))], short, earlier
    )


def unsure(inquiry: Inquiry, weighed: Sequence[Weighed], lead: str = "I am not sure.") -> Answer:
    """No answer, but the lines that come closest."""
    likely = [each.candidate.sentence.line for each in weighed if each.is_right >= _WORTH_SHOWING]
    # A chat stores its questions, and an earlier asking of this one tells nothing.
    hits = [hit for hit in inquiry.hits if hit.row not in inquiry.query.verbatim]
    found = [hit.line for rank, hit in enumerate(hits) if rank < _LEAST_SHOWN or hit.is_relevant]
    lines = list({line.id: line for line in likely[:3] + found}.values())[:SOURCES]
    quotes = tuple(Quote(line, excerpt(line, inquiry.query, _CLOSEST_CHARS)) for line in lines)
    if not quotes:
        return Answer("unknown", "I am not sure: memory holds nothing on that.")
    return Answer("unknown", f"{lead} The closest entries:\n{listed(inquiry.head, quotes)}", quotes)


def distinct(quotes: Sequence[Quote]) -> tuple[Quote, ...]:
    """The first quotation from each line."""
    first: dict[str, Quote] = {}
    for quote in quotes:
        first.setdefault(quote.line.id, quote)
    return tuple(first.values())


def _earlier(inquiry: Inquiry, chosen: Candidate, weighed: Sequence[Weighed]) -> tuple[Earlier, ...]:
    """The other values that were told before the chosen one, the newest first."""
    if inquiry.question.past or inquiry.question.kind == Kind.YES_OR_NO:
        return ()
    kept = [chosen]
    for each in sorted(weighed, key=lambda each: -each.fits):
        old = each.candidate
        is_older = old.time < chosen.time and "unknown" not in (
            old.quote.line.precision,
            chosen.quote.line.precision,
        )
        is_another = not any(
            old.agrees_with(other) or old.sentence.line is other.sentence.line for other in kept
        )
        if each.fits >= _ONCE_HELD and is_older and is_another:
            kept.append(old)
    older = sorted(kept[1:], key=lambda old: old.time, reverse=True)
    return tuple(Earlier(shortened(old.short), old.quote) for old in older)


def _verdict(inquiry: Inquiry, chosen: Candidate) -> str | None:
    """Yes or no, where one clause has every word of the question. Otherwise the line speaks for itself."""
    line, text = chosen.sentence.line, chosen.sentence.text
    if inquiry.question.kind != Kind.YES_OR_NO or inquiry.language != ENGLISH or not inquiry.cues:
        return None
    if "still" in inquiry.question.plain:  # a line that names the thing mostly tells of its end
        return None
    clause, _ = clause_of(text, inquiry.cues)
    held = terms_of(clause, line.reading.language)
    if any(cue.terms.isdisjoint(held) for cue in inquiry.cues) or (doer(clause) and inquiry.question.of_self):
        return None
    to_the_topic = stance(line, text, clause, topic_at(inquiry.cues, clause))
    if to_the_topic != stance(line, text, clause, len(clause)) or "n't" in inquiry.question.plain:
        return None
    return {Stance.DONE: "Yes", Stance.DENIED: "No"}.get(to_the_topic)
