"""Fits edward/recall/weights/ranker.npz: python -m fitting.ranker DATA CACHE [--ablate] [--held-out]

DATA holds the public sets that docs/recall.md credits, as NAME.jsonl.xz. CACHE keeps their readings; empty it
when Reader changes. Sets that are fitted on are scored in two halves, each by a fit on the other.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from edward.config import Settings
from edward.evaluation.haystacks import CUTS, Question
from edward.home import Home
from edward.ingest.reader import Reader
from edward.memory.arrays import Flags, Floats, best
from edward.memory.filters import Filters
from edward.memory.index import LineIndex
from edward.models.embedder import Embedder
from edward.recall.candidates import Candidates
from edward.recall.query import Query
from edward.recall.ranker import FILE, Network, Ranker, relevance_signals, topic_signals, with_feedback
from edward.recall.rules import RULES, apply_rules
from edward.recall.search import look_up, shortlist
from edward.recall.signals import Signals, measure
from fitting.answer_map import batch_of, fit_map, topic_batches
from fitting.directions import fit_directions
from fitting.minds import FOLDS, TUNED_ON, Mind, Sets, index_of
from fitting.network import Example, fit

WEIGHTS = defaultdict(
    lambda: 0.5,
    {
        "natural diaries": 2,
        "natural chats": 3,
        "natural, other languages": 2,
        "longmemeval": 4,
        "friends": 4,
        "preferences": 2,
        "among strangers": 0.25,
    },
)
MAPPED = ("friends", "preferences")
ABLATED = ("natural diaries", "natural chats", "longmemeval", "locomo", "prefeval")
CALIBRATED_LINES = 20
OFF_TOPIC = Path(__file__).with_name("off_topic.txt")
OFF_TOPIC_WEIGHT = 4  # as if a third of all queries were off topic
UNSET = np.empty(0, np.float32)


@dataclass
class Case:
    mind: Mind
    question: Question
    index: LineIndex
    query: Query
    candidates: Candidates
    signals: Signals
    evidence: Flags

    def example(self, table: Floats) -> Example:
        weight = WEIGHTS[self.mind.kind] / len(set(self.question.evidence))
        return Example(np.ascontiguousarray(table.T), self.signals.setting, self.evidence, weight)

    def recalls(self, scores: Floats, rules: Iterable[str] = RULES) -> list[float]:
        """At each cut, and among all candidates."""
        scores, _ = apply_rules(self.index, self.query, self.candidates, self.signals, scores, rules)
        found = self.evidence[best(scores, len(scores))]
        return [found[:k].sum() / len(set(self.question.evidence)) for k in (*CUTS, None)]

    def scores(self, ranker: Ranker) -> Floats:
        return ranker.score(self.index, self.candidates, self.signals)


Scored = list[tuple[Case, Floats]]
Space = tuple[Floats, Floats]  # the ranker's `answer_map` and `directions`


def fit_spaces(minds: Sequence[Mind], embedder: Embedder) -> tuple[Space, list[Space]]:
    """One from all the minds, and one for each fold from the others.

    The networks must not trust them more than new lines allow.
    """
    topics = list(topic_batches(embedder))
    tuning = [
        mind for mind in minds if mind.kind in MAPPED or ("natural" in mind.kind and mind.id in TUNED_ON)
    ]
    batches = [(mind.fold, batch_of(mind, embedder)) for mind in tuning]

    def without(fold: int | None) -> Space:
        answer_map = fit_map(topics + [batch for own, batch in batches if own != fold])
        return answer_map, fit_directions([mind for mind in minds if mind.fold != fold])

    return without(None), [without(fold) for fold in range(FOLDS)]


def cases_of(minds: Sequence[Mind], embedder: Embedder, spaces: Sequence[Space]) -> Iterator[Case]:
    """`spaces` has one for the minds of each fold."""
    for mind in minds:
        index, (answer_map, directions) = index_of(mind.lines), spaces[mind.fold]
        for question in mind.questions:
            filters = Filters(at=datetime.fromisoformat(question.at) if question.at else None)
            embedded = mind.embedded(embedder, question, index.outline)
            query, candidates = shortlist(
                index, look_up(index, embedded, filters), embedded.vector, 10, answer_map
            )
            if candidates:
                evidence = np.isin(
                    [index.timeline.lines[row].id for row in candidates.rows], question.evidence
                )
                signals = measure(index, query, candidates, directions)
                yield Case(mind, question, index, query, candidates, signals, evidence)


def off_topic(minds: Sequence[Mind]) -> list[Mind]:
    """Minds of several kinds, each asked some queries that have nothing to do with it."""
    chance = random.Random(0)
    asked = [Question(question=row) for row in OFF_TOPIC.read_text().splitlines()[1:]]
    counts = {"natural diaries": 20, "natural chats": 20, "natural, other languages": 20, "longmemeval": 2}
    counts |= {"tiny": 1, "cipher: lines": 2}
    return [
        Mind("off topic", mind.fold, mind.lines, chance.sample(asked, counts[mind.kind]))
        for mind in minds
        if mind.kind in counts
    ]


def fit_ranker(cases: Sequence[Case]) -> Ranker:
    cases = [case for case in cases if case.evidence.any()]
    first = Network(**fit([case.example(case.signals.table) for case in cases], members=1))
    tables = (with_feedback(first, case.index, case.candidates, case.signals) for case in cases)
    second = Network(
        **fit([case.example(table) for case, table in zip(cases, tables, strict=True)], members=3)
    )
    return Ranker(UNSET, UNSET, first, second, UNSET, UNSET)


def calibrate(ranker: Ranker, scored: Scored) -> Ranker:
    def regression(signals: Sequence[Floats], labels: Sequence[bool], weight_of_no: float = 1) -> Floats:
        model = LogisticRegression(
            C=10, fit_intercept=False, solver="newton-cholesky", class_weight={False: weight_of_no, True: 1}
        )
        return model.fit(signals, labels).coef_[0].astype(np.float32)

    # Left in, these many easy minds would make any small mind seem to hold the answer.
    scored = [(case, scores) for case, scores in scored if case.mind.kind != "among strangers"]
    told_apart = [
        (case, scores) for case, scores in scored if case.question.evidence or case.mind.kind == "off topic"
    ]
    on_topic = regression(
        [topic_signals(case.signals, scores) for case, scores in told_apart],
        [bool(case.question.evidence) for case, _ in told_apart],
        OFF_TOPIC_WEIGHT,
    )
    tops = [
        (case, scores, best(scores, CALIBRATED_LINES))
        for case, scores in scored
        if case.mind.kind != "off topic"
    ]
    calibration = regression(
        np.concatenate([relevance_signals(case.signals, scores)[:, top].T for case, scores, top in tops]),
        np.concatenate([case.evidence[top] for case, _, top in tops]),
    )
    return replace(ranker, on_topic=on_topic, calibration=calibration)


def save(ranker: Ranker) -> None:
    networks = {"first": ranker.first, "second": ranker.second}
    parts = {f"{name}.{part}": held for name, each in networks.items() for part, held in asdict(each).items()}
    whole = {name: getattr(ranker, name) for name in ("directions", "on_topic", "calibration")}
    np.savez(FILE, answer_map=ranker.answer_map.astype(np.float16), **whole, **parts)


def figures(scored: Scored, rules: Iterable[str] = RULES) -> dict[str, np.ndarray]:
    recalls = defaultdict(list)
    for case, scores in scored:
        if case.question.evidence:
            recalls[case.mind.kind].append(case.recalls(scores, rules))
    return {kind: np.array(recalls[kind]) for kind in sorted(recalls)}


def report(scored: Scored, ranker: Ranker) -> None:
    print(f"{'Recall@':32} questions", *(f"{k:5}" for k in CUTS), "  all")
    for kind, recalls in figures(scored).items():
        print(f"{kind:32} {len(recalls):9}", *(f"{figure:.3f}" for figure in recalls.mean(axis=0)))
    tops = [
        (case, scores, best(scores, CALIBRATED_LINES))
        for case, scores in scored
        if "natural" in case.mind.kind
    ]
    relevance = np.concatenate([ranker.relevance(case.signals, scores)[top] for case, scores, top in tops])
    evidence = np.concatenate([case.evidence[top] for case, _, top in tops])
    bands = np.digitize(relevance, [0.02, 0.1, 0.3, 0.6])
    for inside in (bands == band for band in np.unique(bands)):
        share = evidence[inside].mean()
        print(
            f"{inside.sum()} lines of mean relevance {relevance[inside].mean():.3f}: {share:.3f} are evidence"
        )


def ablate(scored: Scored, apart: Sequence[Ranker]) -> None:
    def row(change: str, found: dict[str, np.ndarray]) -> None:
        print(
            f"{change:32}",
            *("{0:.3f} {2:.3f} ".format(*found[kind].mean(axis=0)) for kind in ABLATED),
            flush=True,
        )

    print(f"{'Recall@1 and @10':32}", *ABLATED, sep=" | ")
    scored = [each for each in scored if each[0].mind.kind in ABLATED]
    row("all", figures(scored))
    for rule in RULES:
        row(f"without the rule {rule}", figures(scored, [other for other in RULES if other != rule]))
    first_pass = [
        (case, apart[case.mind.fold % 2].first.score(case.signals.table, case.signals.setting))
        for case, _ in scored
    ]
    row("the first pass alone", figures(first_pass))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument(
        "--ablate", action="store_true", help="also score without each rule and the second pass"
    )
    parser.add_argument("--held-out", action="store_true", help="also score the memories that are set aside")
    given = parser.parse_args()
    given.cache.mkdir(parents=True, exist_ok=True)
    reader = Reader(Settings(), Home.from_env().cache)
    sets = Sets(given.data, given.cache, reader)
    minds = sets.for_fitting()
    embedder = reader.embedder
    space, by_fold = fit_spaces(minds, embedder)
    cases = list(cases_of(minds + off_topic(minds), embedder, by_fold))
    apart = [fit_ranker([case for case in cases if case.mind.fold % 2 != half]) for half in range(2)]
    scored = [(case, case.scores(apart[case.mind.fold % 2])) for case in cases]
    ranker = calibrate(replace(fit_ranker(cases), answer_map=space[0], directions=space[1]), scored)
    save(ranker)

    def unseen(minds: Sequence[Mind]) -> Scored:
        return [(case, case.scores(ranker)) for case in cases_of(minds, embedder, [space] * FOLDS)]

    scored += unseen(sets.for_measuring())
    report(scored, ranker)
    if given.held_out:
        print("\nThe memories that are set aside")
        report(unseen(sets.held_out()), ranker)
    if given.ablate:
        ablate(scored, apart)


if __name__ == "__main__":
    main()
