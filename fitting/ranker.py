"""Fits edward/recall/weights/ranker.npz: python -m fitting.ranker DATA CACHE [--ablate]

DATA holds locomo.jsonl.xz, longmemeval.jsonl.xz and prefeval.jsonl.xz. CACHE keeps their readings; empty
it when Reader changes. The figures printed are for haystacks left out of the fit, five folds in turn.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from pathlib import Path

import numpy as np

from edward.config import Settings
from edward.evaluation.haystacks import CUTS, Question
from edward.home import Home
from edward.ingest.reader import Reader
from edward.memory.arrays import best
from edward.memory.filters import Filters
from edward.memory.index import LineIndex
from edward.models.embedder import Embedder
from edward.recall.candidates import Candidates
from edward.recall.embedding import embed_query
from edward.recall.query import Query
from edward.recall.ranker import FILE, Ranker
from edward.recall.rules import apply_rules
from edward.recall.search import shortlist
from edward.recall.signals import Signals, measure
from fitting.minds import FOLDS, SETS, Mind, index_of, load_minds
from fitting.network import Lesson, fit
from fitting.spreading import Spreading

ABLATED = (*SETS, "several pieces of evidence")
# LongMemEval has few questions, and the recast minds ask LoCoMo's again.
WORTH = defaultdict(lambda: 0.4, locomo=1.5, longmemeval=4.0, prefeval=1.5)


@dataclass
class Case:
    mind: Mind
    question: Question
    index: LineIndex
    query: Query
    candidates: Candidates
    signals: Signals

    @property
    def ids(self) -> list[str]:
        return [self.index.timeline.lines[row].id for row in self.candidates.rows.tolist()]

    def lesson(self) -> Lesson:
        evidence = np.isin(self.ids, self.question.evidence)
        weight = WORTH[self.mind.kind] / len(set(self.question.evidence))
        return Lesson(np.ascontiguousarray(self.signals.table), self.signals.setting, evidence, weight)

    def ranked(self, ranker: Ranker) -> list[str]:
        scores, _ = apply_rules(
            self.index, self.query, self.candidates, self.signals, ranker.score(self.signals)
        )
        ids = self.ids
        return [ids[place] for place in best(scores, len(ids))]


def cases_of(minds: Sequence[Mind], embedder: Embedder) -> Iterator[Case]:
    for mind in minds:
        index = index_of(mind.lines)
        for question in mind.questions:
            filters = Filters(at=datetime.fromisoformat(question.at) if question.at else None)
            query, candidates = shortlist(index, embed_query(embedder, question.question), filters, 10)
            if candidates:
                yield Case(mind, question, index, query, candidates, measure(index, query, candidates))


def left_out(cases: Sequence[Case]) -> dict[str, np.ndarray]:
    """Recall at each cut and among all candidates, by kind of mind and of question."""
    lessons, recalls = [case.lesson() for case in cases], defaultdict(list)
    for fold in range(FOLDS):
        ranker = Ranker(
            fit([each for each, case in zip(lessons, cases, strict=True) if case.mind.fold != fold])
        )
        for case in (case for case in cases if case.mind.fold == fold):
            ranked = case.ranked(ranker)
            figures = [case.question.recall(ranked, k) for k in (*CUTS, len(ranked))]
            recalls[case.mind.kind].append(figures)
            if case.mind.kind in SETS:
                recalls[f"{case.mind.kind}: {case.question.kind}"].append(figures)
                if len(case.question.evidence) > 1:
                    recalls[ABLATED[-1]].append(figures)
    return {kind: np.mean(recalls[kind], axis=0) for kind in sorted(recalls)}


def ablate(cases: Sequence[Case], settings: Settings) -> None:
    def report(change: str) -> None:
        figures = left_out(cases)
        print(
            f"{change:32}", *(f"{kind} {figures[kind][CUTS.index(10)]:.3f}" for kind in ABLATED), flush=True
        )

    report("every signal")
    for name in cases[0].signals.groups:
        held = [case.signals.groups[name] for case in cases]
        for case, group in zip(cases, held, strict=True):
            case.signals.groups[name] = np.zeros_like(group)
        report(f"without {name}")
        for case, group in zip(cases, held, strict=True):
            case.signals.groups[name] = group
    for index, asked in groupby(cases, lambda case: case.index):
        graph = Spreading(index, settings)
        for case in asked:
            spread = graph.signals(case.query, case.candidates.rows, case.signals.first_scores)
            case.signals.groups["spreading"] = spread
    report("with spreading")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument(
        "--ablate", action="store_true", help="also fit the three sets without each group of signals"
    )
    given, settings = parser.parse_args(), Settings()
    given.cache.mkdir(parents=True, exist_ok=True)
    reader = Reader(settings, Home.from_env().cache)
    cases = list(cases_of(load_minds(given.data, given.cache, reader), reader.embedder))
    np.savez(FILE, **fit([case.lesson() for case in cases]))
    print(f"{'Recall@':44}", *(f"{k:5}" for k in CUTS), "  all")
    for kind, figures in left_out(cases).items():
        print(f"{kind:44}", *(f"{figure:.3f}" for figure in figures), flush=True)
    if given.ablate:
        ablate([case for case in cases if case.mind.kind in SETS], settings)


if __name__ == "__main__":
    main()
