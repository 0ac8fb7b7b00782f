"""The questions that ask's judge learns from and is measured on, each with its mind."""

import pickle
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from zlib import crc32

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
from edward.models.files import converted_folder
from edward.models.span_reader import Marking, SpanReader
from edward.profile.profile import Profile
from edward.recall.embedding import embed_query
from fitting.minds import FOLDS, index_of

SMALL_MINDS = Path(__file__).with_name("small_minds.yaml")


class Models:
    """Runs the models, and keeps what they give in a folder, so that a second fit runs none."""

    def __init__(self, cache: Path) -> None:
        cache.mkdir(parents=True, exist_ok=True)
        self.reader = Reader(Settings(), Home.from_env().cache)
        self.reader.models.fetch(MULTILINGUAL)
        self._db = sqlite3.connect(
            cache / f"{converted_folder(READER, cache).name}.db", isolation_level=None, timeout=60
        )
        self._db.execute(
            "CREATE TABLE IF NOT EXISTS markings (question, passage, marking, "
            "PRIMARY KEY (question, passage))"
        )
        self._cache = cache

    def lines(self, haystack: Haystack) -> list[Line]:
        file = self._cache / f"{haystack.id} {crc32(repr((haystack.messages, VERSIONS)).encode())}.lines"
        if not file.exists():
            lines = [Line(**said | {"at": datetime.fromisoformat(said["at"])}) for said in haystack.messages]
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


def from_haystacks(
    group: str, path: Path, models: Models, wanted: Callable[[str | int], bool] = lambda _: True
) -> Iterator[Trial]:
    """Of the haystacks whose id is `wanted`. They are sorted by genre, so each fold has diaries and chats."""
    haystacks = sorted(
        (each for each in read_haystacks(path) if wanted(each.id)), key=lambda each: each.genre
    )
    for place, haystack in enumerate(haystacks):
        memory = memory_of(models.lines(haystack), haystack.questions[0].at)
        yield from (Trial(group, place % FOLDS, memory, question) for question in haystack.questions)


def of_the_wrong_person(trials: Iterable[Trial]) -> Iterator[Trial]:
    """Where two named people talk, what one of them did is asked of the other, and has no answer."""
    for trial in trials:
        question, timeline = trial.question, trial.memory.index.timeline
        tellers = {timeline.lines[timeline.rows[id]].speaker for id in question.evidence}
        speakers = {line.speaker for line in timeline.lines.values()}
        if (
            len(speakers) == 2
            and USER not in speakers
            and len(tellers) == 1
            and question.kind in ("fact", "when")
        ):
            [teller], [other] = tellers, speakers - tellers
            if teller in question.question and other not in question.question:
                asked = Question(question=question.question.replace(teller, other), kind="none")
                yield replace(trial, group="Asked of the wrong person", question=asked)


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
