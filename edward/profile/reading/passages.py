"""A line's sentences as the model sees them: after what was said just before, and each with its speaker."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple

from edward.language.languages import ENGLISH
from edward.language.name_words import RELATIVES
from edward.language.names import tagger, tokenize
from edward.memory.timeline import NONE, Timeline
from edward.model import Line
from edward.profile.assertions import own_sentences
from edward.profile.reading.gate import READ_CHARS, WORD, word_features

CONTEXT_LINES = 3
MOST_PASSAGES = 12  # for one line
_CONTEXT_CHARS = 130
_PASSAGE_CHARS = 400
_MOST_WORDS = 120
USER = "Me"
_PRONOUNS = {
    word: row.split()[0]
    for row in (
        "i me im ive we us",
        "my our mine",
        "he she hes shes him",
        "his her",
        "you u your ur",
        "they their",
    )
    for word in row.split()
}


class Part(NamedTuple):
    """A speaker's name, or a sentence or more of one line."""

    text: str
    line: Line
    is_speaker: bool = False
    is_read: bool = False  # whether values are looked for in it
    offset: int = 0  # where it starts in an earlier line's text


class Word(NamedTuple):
    text: str
    start: int  # in the passage
    end: int
    part: int
    name: str  # the kind of thing that it names, if any


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    parts: list[Part]
    starts: list[int]  # of the parts
    words: list[Word]

    @classmethod
    def of(cls, parts: list[Part]) -> "Passage":
        text, starts, words = "", [], list[Word]()
        for place, part in enumerate(parts):
            text += ("\n" if part.is_speaker else " ") * bool(text)
            starts.append(len(text))
            words += _words(part, place, len(text))
            text += part.text + ":" * part.is_speaker
        words = words[:_MOST_WORDS]
        return cls(text[: words[-1].end + 1], parts, starts, words)

    @property
    def line(self) -> Line:
        return self.parts[-1].line

    def features(self) -> list[list[str]]:
        """For each word, what the model's states do not tell."""
        is_chat = any(part.is_speaker and part.text != USER for part in self.parts)
        speakers = {part.line.id: part.text for part in self.parts if part.is_speaker}
        persons, rows = self.persons(), []
        for place, word in enumerate(self.words):
            part = self.parts[word.part]
            same_line, same_speaker = part.line is self.line, part.line.speaker == self.line.speaker
            whose = f"{part.is_speaker} {same_line} {same_speaker} {speakers[part.line.id] == USER} {is_chat}"
            before = next((at for at in reversed(persons) if at < place), 0)
            after = next((at for at in persons if at > place), 0)
            is_near = self.words[before].part == word.part
            rows.append(
                [
                    *word_features(word.text),
                    f"name={word.name} {persons.get(place)}",
                    f"part={whose}",
                    f"asks={part.text.endswith('?')}",
                    f"before={persons.get(before)} {is_near} {place - before < 4}",
                    f"after={persons.get(after)} {self.words[after].part == word.part}",
                ]
            )
        return rows

    def persons(self) -> dict[int, str]:
        """The places of the words that stand for someone, in order, each with its kind."""
        found = {}
        for place, word in enumerate(self.words):
            said = word.text.lower().replace("’", "'").partition("'")[0]
            is_named = word.name in ("person", "pet") or said in RELATIVES
            if kind := "speaker" if word.name == "speaker" else _PRONOUNS.get(said, "name" * is_named):
                owns = self.touches(place) and self.words[place + 1].text[1:] == "s" and is_named
                found[place] = kind + "'s" * owns
        return found

    def said(self, first: int, last: int) -> str:
        return self.text[self.words[first].start : self.words[last].end]

    def touches(self, place: int, marks: str = "") -> bool:
        """Whether only spaces and `marks` stand between a word and the next of its sentence."""
        if not 0 <= place < len(self.words) - 1:
            return False
        word, following = self.words[place : place + 2]
        return word.part == following.part and not self.text[word.end : following.start].strip(f" {marks}")


def lines_before(timeline: Timeline, line: Line) -> list[Line]:
    """The last few of its Moment and its project, the nearest first."""
    row, earlier = timeline.rows[line.id], list[Line]()
    while len(earlier) < CONTEXT_LINES and (row := timeline.before.item(row)) != NONE:
        earlier.append(timeline.lines[row])
    return [one for one in earlier if one.project == line.project]


def passages(
    line: Line, earlier: Sequence[Line], is_me: Callable[[str], bool], passes: Callable[[str], bool]
) -> Iterator[Passage]:
    """Only the sentences that pass, and those beside them, are read."""

    def speaker(said: Line) -> Part:
        return Part(USER if is_me(said.speaker) else said.speaker[:40], said, is_speaker=True)

    context, room = list[Part](), _CONTEXT_CHARS
    for said in earlier:
        cut = len(said.text) - room
        if cut > 0 and (context or not (cut := said.text.find(" ", cut) + 1)):
            break
        context[:0] = speaker(said), Part(said.text[max(cut, 0) :], said, offset=max(cut, 0))
        room -= len(said.text) + 10
    own = [one for one in own_sentences(line.text[:READ_CHARS], labelled=True) if WORD.search(one)]
    for run in islice(_runs(own, list(map(passes, own))), MOST_PASSAGES):
        parts = [Part(own[place], line, is_read=is_read) for place, is_read in run]
        yield Passage.of([*(context if run[0][0] == 0 else ()), speaker(line), *parts])


def _runs(own: list[str], passed: list[bool]) -> Iterator[list[tuple[int, bool]]]:
    """The places of the sentences that passed and of their neighbours, and whether each is to be read."""
    for is_near, group in groupby(range(len(own)), lambda at: any(passed[max(at - 1, 0) : at + 2])):
        run, size = list[tuple[int, bool]](), 0
        for place in group if is_near else ():
            if place and not run and not size and len(own[place - 1]) < _CONTEXT_CHARS:
                run = [(place - 1, False)]  # It may name the "she" of what follows.
            if size + len(own[place]) > _PASSAGE_CHARS and size:
                yield run
                size = len(own[place - 1])
                run = [(place - 1, False)] if size < _CONTEXT_CHARS else []
            run.append((place, True))
            size += len(own[place])
        if run:
            yield run


def _words(part: Part, place: int, start: int) -> list[Word]:
    if part.is_speaker:
        return [Word(part.text, start, start + len(part.text), place, "speaker")]
    found = tagger().find(*tokenize(part.text), ENGLISH)
    kinds = {word: one.name.kind for one in found for word in WORD.findall(one.name.written)}
    return [
        Word(word[0], start + word.start(), start + word.end(), place, kinds.get(word[0], ""))
        for word in WORD.finditer(part.text)
    ]
