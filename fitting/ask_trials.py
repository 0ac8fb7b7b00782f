"""The questions that ask's judge learns from and is measured on, each with its mind."""

import pickle
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

import yaml

from edward.answer.answer import Memory
from edward.answer.answering import Answerer
from edward.answer.judge import Judge
from edward.config import Settings
from edward.evaluation.haystacks import Haystack, Question, read_haystacks
from edward.home import Home
from edward.ingest.reader import Reader
from edward.ingest.versions import VERSIONS
from edward.memory.filters import Filters
from edward.model import USER, Head, Line
from edward.models.catalogue import MULTILINGUAL, READER
from edward.models.span_reader import Marking, SpanReader
from edward.profile.profile import Profile
from edward.recall.embedding import embed_query
from fitting.minds import index_of

MEMORIES = Path(__file__).with_name("memories")
SMALL_MINDS = Path(__file__).with_name("small_minds.yaml")
FOLDS = 4


class Models:
    """Runs the models, and keeps what they give in a folder, so that a second fit runs none."""

    def __init__(self, cache: Path) -> None:
        cache.mkdir(parents=True, exist_ok=True)
        self.reader = Reader(Settings(), Home.from_env().cache)
        self.reader.models.fetch(MULTILINGUAL)
        self._db = sqlite3.connect(cache / "markings.db", isolation_level=None, timeout=60)
        self._db.execute(
            "CREATE TABLE IF NOT EXISTS markings (question, passage, marking, "
            "PRIMARY KEY (question, passage))"
        )
        self._cache = cache

    def lines(self, name: str, lines: list[Line]) -> list[Line]:
        file = self._cache / f"{name} {VERSIONS}.lines"
        if not file.exists():
            file.write_bytes(pickle.dumps(self.reader.read(lines)))
        return pickle.loads(file.read_bytes())

    def read(self, question: str, passages: Sequence[str]) -> list[Marking]:
        return [self._marking(question, passage) for passage in passages]

    def _marking(self, *key: str) -> Marking:
        if kept := self._db.execute(
            "SELECT marking FROM markings WHERE question = ? AND passage = ?", key
        ).fetchone():
            return pickle.loads(kept[0])
        reader = SpanReader(self.reader.models.get(READER), self.reader.embedder.cores)
        [marking] = reader.read(key[0], key[1:])
        self._db.execute("INSERT OR REPLACE INTO markings VALUES (?, ?, ?)", (*key, pickle.dumps(marking)))
        return marking


@dataclass(frozen=True)
class Trial:
    group: str
    fold: int
    memory: Memory
    question: Question
    has_reader: bool = True

    def answerer(self, models: Models, judge: Judge) -> Answerer:
        return Answerer(
            lambda: nullcontext(self.memory),
            lambda text: embed_query(models.reader.embedder, text, self.memory.index.outline),
            models.read if self.has_reader else lambda *_: [],
            judge,
        )


def memory_of(lines: list[Line], at: str | None = None) -> Memory:
    index = index_of(lines)
    now = datetime.fromisoformat(at) if at else max(line.at for line in lines) + timedelta(days=1)
    profile = Profile(index.timeline)
    profile.follow((), ())
    return Memory(index, now, Filters(at=now), Head(""), profile)


def from_haystacks(group: str, path: Path, models: Models) -> Iterator[Trial]:
    """Sorted by genre, so that each fold has diaries and chats."""
    for place, haystack in enumerate(sorted(read_haystacks(path), key=lambda each: each.genre)):
        memory = memory_of(_lines(f"{path.name} {place}", haystack, models), haystack.questions[0].at)
        yield from (Trial(group, place % FOLDS, memory, question) for question in haystack.questions)


def small_minds(group: str, path: Path, models: Models) -> Iterator[Trial]:
    for place, mind in enumerate(yaml.safe_load(path.read_text(encoding="utf-8")).values()):
        lines = []
        for number, row in enumerate(mind["lines"]):
            day, text = row.split(" ", 1)
            speaker, text = text[1:].split(" ", 1) if text.startswith("@") else (USER, text)
            lines.append(Line(str(number), text, datetime.fromisoformat(f"{day}T12:00Z"), speaker=speaker))
        memory = memory_of(models.reader.read(lines))
        for asked, given in mind["questions"].items():
            fields = given if isinstance(given, dict) else {"answer": given, "kind": "fact"}
            holding = [line.id for line in lines if str(fields["answer"]).lower() in line.text.lower()]
            evidence = (holding or [line.id for line in lines]) if given else []
            question = Question(**{"question": asked, "evidence": evidence} | fields)
            yield Trial(group, place % FOLDS, memory, question)


def _lines(name: str, haystack: Haystack, models: Models) -> list[Line]:
    lines = [Line(**said | {"at": datetime.fromisoformat(said["at"])}) for said in haystack.messages]
    return models.lines(name, lines)
