"""Answers that quote the line which says so, or the few lines that do."""

import numpy as np
import regex

from edward.answer.answer import UNKNOWN, Answer, Memory, Quote
from edward.answer.choices import defining_first
from edward.answer.cues import Role
from edward.answer.evidence import Evidence, line_terms
from edward.answer.inquiry import Inquiry
from edward.answer.occasions import ROW_CHARS, matches, needed_cues
from edward.answer.passages import Passage, day_said, names_in, passage_of, shortened, shows
from edward.answer.phrasing import MOST_LISTED, cited, listed, span_words, within
from edward.answer.stance import Stance, clause_of, stance
from edward.language.languages import ENGLISH
from edward.language.question import Wants, asks
from edward.language.tense import Tense, tense
from edward.plural import counted

ABOUT_SHOWN = 5
SOURCES = 3
# Recall's order stands unless a later hit is this much more likely.
_CLEARLY_LIKELIER = 1.0
_ON_TOPIC = 0.25
# "Have" is a stop word, so nothing else notices it.
_ASKS_WHAT_ONE_HAS = regex.compile(r"^what does .* have\W*$")
_HAS = regex.compile(r"\b(?:has|have|got|owns?)\b", regex.IGNORECASE)


def believed(inquiry: Inquiry, evidence: list[Evidence]) -> list[Evidence]:
    """The evidence that answers, the one to quote first."""
    if (top := max((each.belief for each in evidence), default=-1.0)) < 0:
        return []
    likely = [each for each in evidence if each.belief >= top - _CLEARLY_LIKELIER]
    fitting = [each for each in likely if not _is_beside_the_point(inquiry, each.passage)]
    return (
        fitting
        or [
            each
            for each in evidence
            if each.belief >= max(top - 3 * _CLEARLY_LIKELIER, 0)
            and not _is_beside_the_point(inquiry, each.passage)
        ]
        or likely
    )


def _is_beside_the_point(inquiry: Inquiry, passage: Passage) -> bool:
    """Whether a passage is on the topic without being the kind of thing that was asked for."""
    question, line, sentence = inquiry.question, passage.line, passage.sentence
    if question.plain.startswith("who"):
        return all(name.lower() in question.plain for name in names_in(passage.quote(inquiry.cues).text))
    if _ASKS_WHAT_ONE_HAS.search(question.plain):
        return not _HAS.search(sentence)
    if question.wants == Wants.DAY and tense(question.plain) == Tense.PAST:
        return stance(line, sentence, *clause_of(sentence, inquiry.cues)) != Stance.DONE
    measured = question.wants in (Wants.NUMBER, Wants.CLOCK, Wants.DURATION)
    return measured and not shows(question.wants, sentence, line)


def dated_quote(inquiry: Inquiry, evidence: Evidence) -> Quote:
    """A sentence that names no day tells of the day when it was said, unless it is a plan or a habit."""
    passage = evidence.passage
    quote, sentence = passage.quote(inquiry.cues), passage.sentence
    if quote.happened or stance(passage.line, sentence, sentence, 0) != Stance.DONE:
        return quote
    if Tense.PAST in (tense(sentence), tense(inquiry.question.plain)) or inquiry.language != ENGLISH:
        return quote._replace(happened=day_said(passage.line))
    return quote


def answer_by_quoting(memory: Memory, inquiry: Inquiry, evidence: list[Evidence]) -> Answer:
    if not evidence:
        return UNKNOWN
    quote, *others = (dated_quote(inquiry, each) for each in evidence[:SOURCES])
    text = cited(memory, quote)
    if quote.happened and inquiry.question.wants == Wants.DAY:
        text = f"{span_words(quote.happened)}. {text}"
    else:
        text += _resolved(quote)
    return Answer("answered", text, (quote, *others))


def answer_by_listing(memory: Memory, inquiry: Inquiry, evidence: list[Evidence]) -> Answer:
    """For "which books have I read?" and "how many concerts have I been to?"."""
    question = inquiry.question
    if not evidence or (question.wants == Wants.NUMBER and _states_a_count(inquiry, evidence[0])):
        return answer_by_quoting(memory, inquiry, evidence)
    asks_what_was_done = (
        regex.search(r"\b(?:did|ha(?:ve|s|d))\b(?!\W*$)", question.plain)
        and tense(question.plain) != Tense.FUTURE
    )
    kept = {Stance.DONE} if asks_what_was_done else {Stance.DONE, Stance.MENTIONED, Stance.PLANNED}
    found = list(matches(memory, inquiry, needed_cues(inquiry)))
    quotes = {
        match.quote.row: match.quote for match in found if match.stance in kept and not asks(match.quote.text)
    }
    vague = len(quotes) > MOST_LISTED or all(cue.role == Role.LIGHT for cue in needed_cues(inquiry))
    if quotes and vague and inquiry.language == ENGLISH:
        rows = np.array(list(quotes))
        cosines = memory.index.vectors.cosines(rows, inquiry.query.vector)
        likest = rows[np.argsort(-cosines)[: min(MOST_LISTED, np.count_nonzero(cosines >= _ON_TOPIC))]]
        quotes = {row: quotes[row] for row in likest.tolist()}
    read = {match.quote.row for match in found if match.stance not in kept}
    for each in evidence:
        passage = each.passage
        if passage.row not in read and stance(passage.line, passage.sentence, passage.sentence, 0) in kept:
            row, text, happened = passage.quote(inquiry.cues)
            text = shortened(text, inquiry.cues, ROW_CHARS * 2)
            quotes[row] = Quote(row, text, happened or day_said(passage.line))
    if not quotes and read:
        return UNKNOWN
    ordered = sorted(
        quotes.values(), key=lambda quote: quote.happened or day_said(memory.line(quote.row)) or ()
    )
    if not ordered:
        return answer_by_quoting(memory, inquiry, evidence)
    lead = f"From {counted(len(ordered), 'line')}{within(question.span)}:"
    return Answer("answered", f"{lead}\n{listed(memory, ordered)}", tuple(ordered))


def answer_about(memory: Memory, inquiry: Inquiry, associated: list[str]) -> Answer | None:
    """What has been said of a thing, and what goes with it. None if no line names it."""
    cues = inquiry.cues
    naming = [
        hit for hit in inquiry.hits if cues and all(cue.likeness(line_terms(hit.line)) == 1 for cue in cues)
    ]
    passages = [
        passage_of(hit.row, hit.line, cues, Wants.ANYTHING)
        for hit in defining_first(naming)[: ABOUT_SHOWN * 2]
    ]
    telling = [
        passage.quote(cues)._replace(happened=None) for passage in passages if not asks(passage.sentence)
    ]
    if not (quotes := telling[:ABOUT_SHOWN]):
        return None
    text = listed(memory, quotes) if len(quotes) > 1 else cited(memory, quotes[0])
    if associated:
        text = f"{inquiry.question.text.strip(' ?？.')} goes with {', '.join(associated)}.\n{text}"
    return Answer("answered", text, tuple(quotes))


def _resolved(quote: Quote) -> str:
    """Spells out a date such as "yesterday", which meant another day when it was said."""
    span = quote.happened
    if not span or span.phrase not in quote.text or regex.search(r"\d{4}|^(?:[Tt]oday|今天)?$", span.phrase):
        return ""
    return f" [{span.phrase}: {span_words(span)}]"


def _states_a_count(inquiry: Inquiry, evidence: Evidence) -> bool:
    passage = evidence.passage
    for cue in inquiry.cues:
        lead_in = regex.search(
            rf"((?:\S+ ){{1,3}}){regex.escape(cue.word)}", passage.sentence, regex.IGNORECASE
        )
        if cue.role == Role.KIND and lead_in and shows(Wants.NUMBER, lead_in[1], passage.line):
            return True
    return False
