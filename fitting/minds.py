"""The minds that the ranker learns from: each data set as it is, and recast as minds of other kinds."""

import pickle
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import groupby
from pathlib import Path
from zlib import crc32

import regex

from edward.config import Settings
from edward.evaluation.haystacks import Question, read_haystacks
from edward.ingest.reader import Reader
from edward.language.languages import ENGLISH, stem
from edward.language.tokens import learning_tokens
from edward.language.words import sentences, words
from edward.memory.index import LineIndex
from edward.memory.timeline import Timeline
from edward.model import ASSISTANT, USER, Line

SETS = ("locomo", "longmemeval", "prefeval")
FOLDS = 5
# The commonest Chinese characters: the first level of GB 2312.
HAN = bytes(byte for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF) for byte in (row, cell)).decode(
    "gb2312"
)
ASKING = (
    "What did you say about {}?",
    "{}",
    "What was that about {}?",
    "Remind me what you suggested for {}",
)


@dataclass
class Mind:
    kind: str
    fold: int  # a recast mind stays in the fold of its haystack
    lines: list[Line]
    questions: list[Question]


def index_of(lines: list[Line]) -> LineIndex:
    index = LineIndex(Timeline(Settings().MOMENT_GAP))
    index.add(index.timeline.add(lines))
    return index


def load_minds(data: Path, cache: Path, reader: Reader) -> list[Mind]:
    minds = []
    for name in SETS:
        kept = cache / f"{name}.minds"
        if not kept.exists():
            kept.write_bytes(pickle.dumps(list(_minds(data, name, reader))))
        minds += pickle.loads(kept.read_bytes())
    return minds + [_crowded(mind, minds) for mind in minds if mind.kind == "locomo"]


def _minds(data: Path, name: str, reader: Reader) -> Iterator[Mind]:
    for place, haystack in enumerate(read_haystacks(data / f"{name}.jsonl.xz")):
        lines = [
            Line(**message | {"at": datetime.fromisoformat(message["at"])}) for message in haystack.messages
        ]
        mind = Mind(
            name, place % FOLDS, reader.read(lines), [each for each in haystack.questions if each.evidence]
        )
        chance = random.Random(place)
        yield mind
        if name == "longmemeval":
            yield _quoted(mind, chance)
        if name == "prefeval":
            yield from _tiny(mind, chance)
        if name == "locomo":
            yield _ciphered(mind, reader)
            for speaker in sorted({line.speaker for line in lines}):
                alone = _alone(mind, speaker)
                yield _notes(alone, chance)
                yield from _tiny(alone, chance)
                yield (diary := _diary(alone, reader))
                yield _ciphered(diary, reader)


def _crowded(mind: Mind, minds: list[Mind]) -> Mind:
    """A conversation among some 10,000 lines that other people said."""
    others = [other for other in minds if other.kind == "longmemeval" and other.fold == mind.fold]
    crowd = [
        replace(line, id=f"{place} {line.id}", episode=f"{place} {line.episode}")
        for place, other in enumerate(others)
        for line in other.lines
    ]
    return Mind("crowded", mind.fold, crowd + mind.lines, mind.questions)


def _alone(mind: Mind, speaker: str) -> Mind:
    """One speaker's lines as the user's own, with the questions about them in the first person."""
    lines = [replace(line, speaker=USER) for line in mind.lines if line.speaker == speaker]
    ids, name = {line.id for line in lines}, regex.compile(rf"\b{speaker}('s)?")
    questions = [
        each.model_copy(update={"question": name.sub(lambda found: "my" if found[1] else "I", each.question)})
        for each in mind.questions
        if ids.issuperset(each.evidence)
    ]
    return Mind("alone", mind.fold, lines, questions)


def _notes(mind: Mind, chance: random.Random) -> Mind:
    """Lines typed one after another that have nothing to do with their neighbours."""
    lines = [
        replace(
            line, episode=str(chance.randrange(3)), at=line.at + timedelta(seconds=chance.randrange(3000))
        )
        for line in mind.lines
    ]
    return Mind("notes", mind.fold, lines, mind.questions)


def _tiny(mind: Mind, chance: random.Random) -> Iterator[Mind]:
    """For some questions, a mind of the evidence and a few other lines, in one Moment or in several."""
    others = [line for line in mind.lines if line.speaker == USER and len(line.text) < 300]
    for question in chance.sample(mind.questions, len(mind.questions) // 2):
        picked = {line.id: line for line in chance.sample(others, chance.randint(3, 30))}
        picked |= {line.id: line for line in mind.lines if line.id in question.evidence}
        lines = chance.sample(list(picked.values()), len(picked))
        if chance.random() < 0.6:
            lines = [replace(line, at=mind.lines[0].at, episode=None) for line in lines]
        yield Mind("tiny", mind.fold, lines, [question])


def _diary(mind: Mind, reader: Reader) -> Mind:
    """Each day's lines joined into entries of up to four."""
    entries, entry_of = [], {}
    for _, day in groupby(mind.lines, lambda line: line.episode):
        lines = list(day)
        for start in range(0, len(lines), 4):
            part = lines[start : start + 4]
            at = part[0].at + timedelta(hours=start // 4)
            entries.append(replace(part[0], text=" ".join(line.text for line in part), episode=None, at=at))
            entry_of |= {line.id: part[0].id for line in part}
    questions = [
        each.model_copy(update={"evidence": [entry_of[id] for id in each.evidence]})
        for each in mind.questions
    ]
    return Mind("diary", mind.fold, reader.read(entries), questions)


def _ciphered(mind: Mind, reader: Reader) -> Mind:
    """Each word as two Chinese characters: a language whose words match but that the model cannot read."""

    def cipher(text: str) -> str:
        codes = [crc32(each.encode()) for each in stem(words(text), ENGLISH)]
        return "".join(
            HAN[code % len(HAN)] + HAN[code // len(HAN) % 600 * 6] for code in codes
        ) + "？" * text.endswith("?")

    lines = [
        replace(line, text=cipher(line.text), speaker=USER if line.speaker == USER else cipher(line.speaker))
        for line in mind.lines
    ]
    questions = [each.model_copy(update={"question": cipher(each.question)}) for each in mind.questions]
    return Mind(f"ciphered {mind.kind}", mind.fold, reader.read(lines), questions)


def _quoted(mind: Mind, chance: random.Random) -> Mind:
    """Questions made from words that the assistant used."""
    questions = []
    for line in chance.sample([line for line in mind.lines if line.speaker == ASSISTANT], 4):
        said = [learning_tokens(sentence, ENGLISH) for sentence in sentences(line.text)]
        if long := [tokens for tokens in said if len(tokens) >= 6]:
            tokens = chance.choice(long)
            start = chance.randrange(len(tokens) - 5)
            asked = chance.choice(ASKING).format(" ".join(tokens[start : start + chance.randint(3, 6)]))
            questions.append(Question(question=asked, evidence=[line.id]))
    return Mind("quoted", mind.fold, mind.lines, questions)
