"""A question, put to one mind: what it asks, whom it is about, and what recall found for it."""

from dataclasses import dataclass, replace
from datetime import date, datetime

import regex

from edward.answer.answer import Memory
from edward.answer.cues import Cue, cues_of
from edward.language.dates.lexicon import MONTHS
from edward.language.question import READ_CHARS, Question
from edward.memory.arrays import Flags
from edward.memory.index import UNDATED
from edward.model import Line, Span
from edward.recall.embedding import embed_query
from edward.recall.query import Query
from edward.recall.search import Hit, search

HITS = 20
_STILL_KEPT_DAYS = 90
_YEARLY = regex.compile(
    rf"(?:\d\d?\w{{0,2}} (?:of )?)?(?:{'|'.join(MONTHS.split())})(?: \d\d?(?:st|nd|rd|th)?)?"
    r"|[\d一二三四五六七八九十]{1,2}月(?:\w{1,3}[日号])?",
    regex.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Inquiry:
    question: Question
    query: Query
    cues: list[Cue]
    hits: list[Hit]
    subjects: frozenset[str]  # the speakers whom it is about; none when it could be any
    seen: Flags

    @property
    def language(self) -> str:
        return self.query.wording.languages[0]

    def is_subject(self, line: Line) -> bool:
        return line.speaker in self.subjects


def inquire(memory: Memory, text: str) -> Inquiry:
    seen, text = memory.filters.seen(memory.index), text[:READ_CHARS]
    embedded = embed_query(memory.embedder, text, memory.index.outline)
    found = search(memory.index, embedded, memory.filters, HITS)
    if then := _counted_from(memory, found.query.span, seen):
        found = search(memory.index, embedded, replace(memory.filters, now=then), HITS)
    question = found.query.wording.question
    subjects = frozenset(found.query.speakers)
    if not subjects and question.of_self and not question.of_assistant:
        subjects = frozenset(filter(memory.is_me, memory.index.speakers.lines))
    sample = "\n".join(hit.line.text[:300] for hit in found.hits[:8])
    cues = cues_of(question, found.query, memory.index, sample)
    return Inquiry(question, found.query, cues, found.hits, subjects, seen)


def _counted_from(memory: Memory, span: Span | None, seen: Flags) -> datetime | None:
    """Asked of a diary that ended long ago, "on 1 March" means its last 1 March."""
    if not span or not _YEARLY.fullmatch(span.phrase):
        return None
    newest = int(memory.index.day[seen].max(initial=UNDATED))
    if not UNDATED < newest < span.first.toordinal() - _STILL_KEPT_DAYS:
        return None
    day = date.fromordinal(newest)
    return memory.now.replace(day.year, day.month, day.day)
