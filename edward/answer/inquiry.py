"""A question, put to one mind: what it asks, whom it is about, and what recall found for it."""

from dataclasses import dataclass

from edward.answer.answer import Memory
from edward.answer.cues import Cue, cues_of
from edward.answer.question import READ_CHARS, Question, read_question
from edward.model import Line
from edward.recall.arrays import Flags
from edward.recall.query import Query
from edward.recall.search import Hit, search
from edward.recall.wording import Asks

HITS = 20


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
    found = search(memory.index, memory.embedder, text[:READ_CHARS], memory.filters, HITS)
    question = read_question(text, found.query.span)
    subjects = frozenset(found.query.speakers)
    if not subjects and question.of_self and Asks.ASSISTANT not in found.query.wording.asks:
        subjects = frozenset(filter(memory.is_me, memory.index.speakers.lines))
    cues = cues_of(question, found.query, memory.index)
    return Inquiry(question, found.query, cues, found.hits, subjects, memory.filters.seen(memory.index))
