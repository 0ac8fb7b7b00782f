"""A question, put to one mind: what it asks, whom it is about, and what recall found for it."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from edward.answer.answer import Memory
from edward.answer.cues import Cue, cover, cues_of, terms_of
from edward.language.dates import is_yearly
from edward.language.question import Question
from edward.memory.index import UNDATED
from edward.model import Head, Line
from edward.recall.embedding import EmbeddedQuery
from edward.recall.query import Query
from edward.recall.search import Hit, search

HITS = 50
_STILL_KEPT_DAYS = 90


@dataclass(frozen=True, slots=True)
class Inquiry:
    """It stays valid once the mind's lock is released, but for the rows of its hits."""

    question: Question
    query: Query
    cues: list[Cue]
    hits: list[Hit]
    subjects: frozenset[str]  # the speakers whom it is about; none when it could be any
    head: Head
    now: datetime

    @property
    def language(self) -> str:
        return self.query.wording.languages[0]

    def is_subject(self, line: Line) -> bool:
        return line.speaker in self.subjects

    def covered_by(self, text: str, line: Line) -> float:
        """The share of the question that some words of a line hold."""
        return cover(self.cues, terms_of(text, line.reading.language))


def inquire(memory: Memory, embedded: EmbeddedQuery) -> Inquiry:
    index, filters = memory.index, memory.filters
    found = search(index, embedded, filters, HITS)
    if then := _counted_from(memory, found.query):
        found = search(index, embedded, replace(filters, at=filters.at and then, now=then), HITS)
    question = found.query.wording.question
    subjects = frozenset(found.query.speakers)
    if not subjects and question.of_self and not question.of_assistant:
        subjects = frozenset(filter(memory.is_me, index.speakers.lines))
    sample = "\n".join(hit.line.text[:300] for hit in found.hits[:8])
    cues = cues_of(question, found.query, sample)
    return Inquiry(question, found.query, cues, found.hits, subjects, memory.head, memory.now)


def _counted_from(memory: Memory, query: Query) -> datetime | None:
    """Asked of a diary that ended long ago, "on 1 March" means its last 1 March."""
    if not query.span or not is_yearly(query.span, query.wording.languages[0]):
        return None
    newest = int(memory.index.day[memory.wanted].max(initial=UNDATED))
    if not UNDATED < newest < query.span.first.toordinal() - _STILL_KEPT_DAYS:
        return None
    day = date.fromordinal(newest + 1)
    return memory.now.replace(day.year, day.month, day.day, 23, 59)
