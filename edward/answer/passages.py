"""Cuts the lines that recall found into passages that are short enough to read, and make sense alone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import regex

from edward.answer.answer import Memory
from edward.answer.cues import Terms, terms_of
from edward.answer.inquiry import Inquiry
from edward.language.languages import ENGLISH
from edward.language.question import Kind
from edward.language.words import sentences
from edward.memory.timeline import NONE
from edward.model import Line, Span
from edward.models.embedder import Vectors
from edward.recall.excerpt import excerpt
from edward.recall.search import Hit

# The reader's time grows with the text that it reads: at first, for a list or sum, and to look for a change.
FIRST_CHARS, COLLECTED_CHARS, LATER_CHARS = 1_000, 1_800, 550
LINE_CHARS = 300
WINDOW_CHARS = 190
_OVERHEAD_CHARS = 50  # each passage is read together with the question
_LEAST_CHARS = 190  # so that few lines are read, however short: the judge seldom trusts a low-ranked one
# A reply follows its topic more often than it comes before it.
_GROWTH = (1, -1, 1, -1, 1, 1)
_LONE_I = regex.compile(r"\bi\b(?!\.)")
_NO_APOSTROPHE = regex.compile(r"\b(what|who|where|when|how)s\b", regex.IGNORECASE)
_WORDED_AS_QUESTION = regex.compile(
    r"\b(?:wh(?:at|ich|o|om|ose|ere|en|y)|how)\b|^(?:is|are|was|were|am|do|does|did|have|has|can|will)\b",
    regex.IGNORECASE,
)
_DETERMINED = regex.compile(r"(?:my|our|the|all|\w+'s)\b", regex.IGNORECASE)


class Sentence(NamedTuple):
    line: Line
    text: str
    start: int  # in the passage's text
    label: int  # where its speaker's name starts, or `start` if it has none

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def dates(self) -> list[Span]:
        return [span for span in self.line.reading.dates if span.phrase in self.text]


@dataclass(frozen=True, eq=False)
class Passage:
    hit: Hit
    rank: int
    text: str
    sentences: tuple[Sentence, ...]
    vector: Vectors  # of the line found
    is_later: bool = False  # it was found by looking for a change

    @cached_property
    def terms(self) -> Terms:
        return terms_of(self.text[self.sentences[0].label :], self.hit.line.reading.language)

    @property
    def is_english(self) -> bool:
        return all(line.reading.language == ENGLISH for line in self.lines)

    @cached_property
    def lines(self) -> list[Line]:
        return list({sentence.line.id: sentence.line for sentence in self.sentences}.values())


def passages_of(
    memory: Memory,
    inquiry: Inquiry,
    hits: Iterable[tuple[int, Hit]],
    chars: int,
    read: Iterable[Passage] = (),
) -> list[Passage]:
    """A passage for each ranked hit that no other passage holds, until about `chars` characters are taken."""
    taken = {line.id for passage in read for line in passage.lines}
    found = []
    for rank, hit in hits:
        if hit.line.id in taken:
            continue
        passage = passage_of(memory, inquiry, hit, rank)
        cost = max(len(passage.text) + _OVERHEAD_CHARS, _LEAST_CHARS)
        if chars < cost / 2:
            break
        chars -= cost
        taken.update(line.id for line in passage.lines)
        found.append(passage)
    return found


def window(memory: Memory, row: int) -> list[Line]:
    """A line with as many of its neighbours as fit: in a chat, an answer is spread over several messages."""
    steps = {side: _neighbours(memory, row, side) for side in (1, -1)}
    lines = [memory.line(row)]
    room = WINDOW_CHARS - len(lines[0].text)
    for side in _GROWTH:
        line = next(steps[side], None)
        if line and len(line.text) <= room:
            room -= len(line.text) + len(line.speaker)
            lines.insert(len(lines) * (side > 0), line)
        else:
            steps[side] = iter(())
    return lines


def _neighbours(memory: Memory, row: int, side: int) -> Iterator[Line]:
    index = memory.index
    step = index.timeline.after if side > 0 else index.timeline.before
    for _ in _GROWTH:
        row = step.item(row)
        if row == NONE or not memory.wanted[row]:
            return
        if not index.chatter[row]:
            yield memory.line(row)


def passage_of(memory: Memory, inquiry: Inquiry, hit: Hit, rank: int) -> Passage:
    # The reader tells whether a passage dates an event only if the passage has a date to give.
    text = f"On {hit.line.at.day} {hit.line.at:%B}: " if inquiry.question.kind == Kind.WHEN else ""
    found, speaker = [], "Me"
    for line in window(memory, hit.row):
        shown = excerpt(line, inquiry.query, LINE_CHARS, hit.focus)
        name = "Me" if memory.is_me(line.speaker) else line.speaker[:40]
        for sentence in sentences(shown) or ["…"]:
            label = len(text)
            text += f"{name}: " * (name != speaker)
            found.append(Sentence(line, sentence, len(text), label))
            text, speaker = f"{text}{sentence}{'.' * sentence[-1].isalnum()} ", name
    vector = memory.index.vectors.of(np.array([hit.row]))[0]
    return Passage(hit, rank, text.rstrip(), tuple(found), vector)


def as_a_sentence(text: str) -> str:
    """The question as the reader learned to expect it: a whole sentence, with its capital and its mark."""
    text = _LONE_I.sub("I", " ".join(text.split()).rstrip("?.! "))
    text = _NO_APOSTROPHE.sub(r"\1's", text)
    if not _WORDED_AS_QUESTION.search(text):
        text = f"What is {'the ' * (not _DETERMINED.match(text))}{text}"
    return f"{text[0].upper()}{text[1:]}?"
