"""Fits the model that tells ask when memory holds an answer: python -m fitting.ask DATA CACHE

DATA holds locomo.jsonl.xz and longmemeval.jsonl.xz. CACHE keeps their lines once they are read.
It writes the weights, and prints what ask does on minds that were left out of a fit.
"""

import json
import pickle
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import yaml
from scipy.optimize import minimize
from scipy.special import expit

from edward.answer.answer import Answer, Memory
from edward.answer.answering import answer
from edward.answer.evidence import BIAS, NAMED, WEIGHTS, Evidence, Judge, weigh
from edward.answer.inquiry import Inquiry, inquire
from edward.config import Settings
from edward.evaluation.haystacks import Question, read_haystacks
from edward.home import Home
from edward.ingest.reader import Reader
from edward.memory.filters import Filters
from edward.model import USER, Line
from fitting.minds import FOLDS, index_of

STRANGERS = 40  # questions put to each LoCoMo conversation from each of the others
ANSWERED = 0.88  # the share of answerable questions that each threshold lets through
SHRINK = 0.003
OWN_PART = 0.7
EITHER_WAY = ("few cues", BIAS)
AGAINST = re.compile("another|by another|tells of another|never|a name never|lacks|nothing|only|echoes")
SMALL_MINDS = Path(__file__).with_name("small_minds.yaml")
UNSEEN_MINDS = Path(__file__).with_name("unseen_minds.yaml")
# What each kind of trial counts for in the fit.
SHARES = {
    "LoCoMo, answerable": 4.0,
    "LoCoMo, unanswerable": 2.0,
    "LoCoMo, another conversation's": 1.0,
    "LoCoMo cut to a few lines, answerable": 1.0,
    "LoCoMo cut to a few lines, answer removed": 1.0,
    "LongMemEval, answerable": 1.0,
    "LongMemEval, answer removed": 1.0,
    "Small minds, answerable": 4.0,
    "Small minds, unanswerable": 4.0,
}


@dataclass
class Trial:
    kind: str
    fold: int
    memory: Memory
    question: str
    evidence: frozenset[str] = frozenset()  # line ids
    words: str | None = None  # what a right answer holds, where no ids are given

    def __post_init__(self) -> None:
        self.inquiry: Inquiry = inquire(self.memory, self.question)
        self.weighed: list[Evidence] = weigh(self.memory, self.inquiry, Judge({}, {}))

    @property
    def answerable(self) -> bool:
        return bool(self.evidence or self.words)

    def is_right(self, given: Answer) -> bool:
        if self.words:
            return self.words.lower() in given.text.lower()
        quoted = (quote for quote in given.quotes if " ".join(quote.text.split()) in given.text)
        return any(self.memory.line(quote.row).id in self.evidence for quote in quoted)


def memory_of(lines: list[Line], reader: Reader) -> Memory:
    index = index_of(lines)
    now = max(line.at for line in lines) + timedelta(days=1)
    return Memory(index, reader.embedder, now, Filters(at=now))


def haystacks(data: Path, cache: Path, name: str, reader: Reader) -> list[tuple[list[Line], list[Question]]]:
    """Of a LongMemEval history, only the sessions with evidence and three others are read."""
    kept = cache / f"{name}.ask"
    if not kept.exists():
        read = []
        for haystack in read_haystacks(data / f"{name}.jsonl.xz"):
            lines = [Line(**said | {"at": datetime.fromisoformat(said["at"])}) for said in haystack.messages]
            if name == "longmemeval":
                sessions = list(dict.fromkeys(line.episode for line in lines))[:3]
                sessions += [line.episode for line in lines if line.id in haystack.questions[0].evidence]
                lines = [line for line in lines if line.episode in sessions]
            read.append((reader.read(lines), haystack.questions))
        kept.write_bytes(pickle.dumps(read))
    return pickle.loads(kept.read_bytes())


def locomo(data: Path, cache: Path, reader: Reader) -> Iterator[Trial]:
    read, chance = haystacks(data, cache, "locomo", reader), random.Random(0)
    for fold, (lines, questions) in enumerate(read):
        memory = memory_of(lines, reader)
        for each in questions:
            kind = "LoCoMo, answerable" if each.evidence else "LoCoMo, unanswerable"
            yield Trial(kind, fold, memory, each.question, frozenset(each.evidence))
        for _, theirs in read[:fold] + read[fold + 1 :]:
            for each in chance.sample(theirs, STRANGERS):
                yield Trial("LoCoMo, another conversation's", fold, memory, each.question)
        for each in chance.sample([each for each in questions if len(each.evidence) == 1], 40):
            [place] = [place for place, line in enumerate(lines) if line.id in each.evidence]
            others = chance.sample([line for line in lines if line.episode != lines[place].episode], 6)
            whole = memory_of(others + lines[max(place - 1, 0) : place + 1], reader)
            kind = "LoCoMo cut to a few lines"
            yield Trial(f"{kind}, answerable", fold, whole, each.question, frozenset(each.evidence))
            yield Trial(f"{kind}, answer removed", fold, memory_of(others, reader), each.question)


def longmemeval(data: Path, cache: Path, reader: Reader) -> Iterator[Trial]:
    for place, (lines, [each]) in enumerate(haystacks(data, cache, "longmemeval", reader)):
        sessions = {line.episode for line in lines if line.id in each.evidence}
        if each.evidence:
            memory = memory_of(lines, reader)
            yield Trial(
                "LongMemEval, answerable", place % FOLDS, memory, each.question, frozenset(each.evidence)
            )
        if others := [line for line in lines if line.episode not in sessions]:
            yield Trial(
                "LongMemEval, answer removed", place % FOLDS, memory_of(others, reader), each.question
            )


def small_minds(path: Path, reader: Reader, name: str = "Small minds") -> Iterator[Trial]:
    for place, mind in enumerate(yaml.safe_load(path.read_text(encoding="utf-8")).values()):
        lines = []
        for number, row in enumerate(mind["lines"]):
            day, text = row.split(" ", 1)
            speaker, text = text[1:].split(" ", 1) if text.startswith("@") else (USER, text)
            lines.append(Line(str(number), text, datetime.fromisoformat(f"{day}T12:00Z"), speaker=speaker))
        memory = memory_of(reader.read(lines), reader)
        for question, words in mind["questions"].items():
            kind = f"{name}, {'answerable' if words else 'unanswerable'}"
            yield Trial(kind, place % FOLDS, memory, question, words=words)


def examples(trial: Trial) -> list[Evidence]:
    """The lines that teach: for an answerable question its evidence, and for another its two best hits."""
    if not trial.answerable:
        return trial.weighed[:2]
    right = [
        each
        for each in trial.weighed
        if each.passage.line.id in trial.evidence or (trial.words and trial.words in each.passage.line.text)
    ]
    return right[:1] or trial.weighed[:1]


def fit(trials: list[Trial]) -> Judge:
    """The two models share most of each weight, since either alone has too little to learn from."""
    sizes = Counter(trial.kind for trial in trials)
    taught = [(trial, each) for trial in trials if trial.inquiry.language == "en" for each in examples(trial)]
    names = [name for name in taught[0][1].signs if name != NAMED]
    signs = np.array([[each.signs[name] for name in names] for _, each in taught])
    named = np.array([[each.signs[NAMED]] for _, each in taught])
    inputs = np.hstack([signs, signs * named * OWN_PART, signs * (1 - named) * OWN_PART])
    labels = np.array([trial.answerable for trial, _ in taught])
    counts = np.array([SHARES[trial.kind] / sizes[trial.kind] for trial, _ in taught])
    shrink = np.array([SHRINK * (name != BIAS) for name in names] * 3)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = inputs @ weights
        cost = counts @ (np.logaddexp(0, odds) - labels * odds) + shrink @ weights**2
        return cost, inputs.T @ (counts * (expit(odds) - labels)) + 2 * shrink * weights

    # Each sign may count only the way that it should, so a quirk of one data set cannot invert it.
    bounds = [
        (None, None) if name in EITHER_WAY else (None, 0) if AGAINST.match(name) else (0, None)
        for name in names
    ]
    shared, *parts = minimize(loss, np.zeros(len(shrink)), jac=True, bounds=bounds * 3).x.reshape(3, -1)
    judge = Judge(
        *(dict(zip(names, (shared + part * OWN_PART).round(3).tolist(), strict=True)) for part in parts)
    )
    for weights, kind in ((judge.named, "LoCoMo, answerable"), (judge.unnamed, "Small minds, answerable")):
        weighed = [trial.weighed for trial in trials if trial.kind == kind and trial.inquiry.language == "en"]
        beliefs = [max((judge.belief(each.signs) for each in found), default=-99.0) for found in weighed]
        weights[BIAS] = round(weights[BIAS] - float(np.quantile(beliefs, 1 - ANSWERED)), 3)
    return judge


def report(answers: list[tuple[Trial, Answer]]) -> None:
    by_kind = defaultdict(list)
    for trial, given in answers:
        by_kind[trial.kind].append((given.status != "unknown", trial.is_right(given)))
    print("| Questions | Count | Answered | Refused | Quotes the evidence |\n|---|---|---|---|---|")
    for kind, outcomes in by_kind.items():
        answered, right = np.mean(outcomes, axis=0)
        figures = (
            f"{answered:.0%} | | {right:.0%}" if kind.endswith(" answerable") else f"| {1 - answered:.0%} |"
        )
        print(f"| {kind} | {len(outcomes)} | {figures} |")


def left_out(trials: list[Trial]) -> list[tuple[Trial, Answer]]:
    judges = [fit([trial for trial in trials if trial.fold != fold]) for fold in range(FOLDS)]
    return [(trial, answer(trial.memory, trial.inquiry, judge=judges[trial.fold])) for trial in trials]


def all_trials(data: Path, cache: Path, reader: Reader) -> list[Trial]:
    return [
        *locomo(data, cache, reader),
        *longmemeval(data, cache, reader),
        *small_minds(SMALL_MINDS, reader),
    ]


def save(judge: Judge) -> None:
    held = {"named": judge.named, "unnamed": judge.unnamed}
    WEIGHTS.write_text(json.dumps(held, indent=2) + "\n", encoding="utf-8")


def main(data: Path, cache: Path) -> None:
    cache.mkdir(parents=True, exist_ok=True)
    reader = Reader(Settings(), Home.from_env().cache)
    trials = all_trials(data, cache, reader)
    save(judge := fit(trials))
    unseen = small_minds(UNSEEN_MINDS, reader, "Unseen small minds")
    report(left_out(trials) + [(trial, answer(trial.memory, trial.inquiry, judge=judge)) for trial in unseen])


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
