"""Fits ask's judge: python -m fitting.ask CACHE [--measure SET]

CACHE keeps what the models gave, so that a second fit takes about a minute. It writes the weights, and prints
what ask does on memories that were left out of a fit. `--measure` scores the fitted judge on another set.
"""

import argparse
import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from edward.answer.answering import first_passages
from edward.answer.candidates import Candidate
from edward.answer.inquiry import inquire
from edward.answer.judge import WEIGHTS, Judge, chances, fitted, joined, model_for
from edward.answer.signals import Signals, own_signals, relations
from edward.answer.values import number_in
from edward.answer.writing import prompt
from edward.evaluation.grading import AskScores, is_right, matches
from edward.evaluation.haystacks import Question
from fitting.ask_trials import SMALL_MINDS, Models, Trial, from_haystacks, of_the_wrong_person, small_minds
from fitting.minds import FOLDS, MEMORIES, TUNED_ON

DECAY = 2.0


@dataclass
class Lesson:
    fold: int
    model: str
    signals: Signals
    related: Signals
    fits: list[bool]
    is_right: list[bool]


def lesson_of(trial: Trial, models: Models) -> Lesson | None:
    question, answerer = trial.question, trial.answerer(models, {})
    embedded = answerer.embed(question.question)
    inquiry = inquire(trial.memory, embedded)
    if not (found := answerer.candidates(inquiry, embedded, first_passages(trial.memory, inquiry))):
        return None
    return Lesson(
        trial.fold, model_for(found), own_signals(inquiry, found), relations(found), *labels(question, found)
    )


def labels(question: Question, found: Sequence[Candidate]) -> tuple[list[bool], list[bool]]:
    """For each candidate, whether it is or was part of the answer, and whether it is the whole answer now."""

    def is_part(each: Candidate) -> bool:
        in_evidence = each.sentence.line.id in question.evidence
        if question.kind == "list":
            return any(matches(each.short, item) for item in str(question.answer).split(","))
        if question.kind in ("sum", "count"):
            return in_evidence and (question.kind == "count" or number_in(each.short) is not None)
        return any(matches(each.short, old.answer) for old in question.outdated)

    right = [
        bool(question.evidence) and is_right(question, each.short, [each.sentence.line.id]) for each in found
    ]
    return [is_whole or is_part(each) for each, is_whole in zip(found, right, strict=True)], right


def fit(lessons: Sequence[Lesson]) -> Judge:
    judge = {}
    for name in ("spans", "sentences"):
        own = [lesson for lesson in lessons if lesson.model == name]
        alone = _fitted([each.signals for each in own], [each.fits for each in own], compete=False)
        together = [joined(each.signals, each.related, chances(alone, each.signals)) for each in own]
        judge[f"{name} alone"] = alone
        judge[f"{name} together"] = _fitted(together, [each.is_right for each in own], compete=True)
    return judge


def _fitted(signals: Sequence[Signals], answers: Sequence[list[bool]], *, compete: bool) -> dict[str, float]:
    """A softmax over each question's candidates and "no answer". If they do not compete, over each alone."""
    names = list(signals[0])
    table = np.vstack([np.array([each[name] for name in names], np.float32).T for each in signals])
    right = np.concatenate(answers)
    sizes = np.array([len(each) for each in answers]) if compete else np.ones(len(right), int)
    starts = sizes.cumsum() - sizes
    has_none = ~np.logical_or.reduceat(right, starts)
    decay = np.array([DECAY * (name != "bias") for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp((table @ weights.astype(np.float32)).astype(float).clip(-30, 30))
        of_all, of_right = np.add.reduceat(odds, starts) + 1, np.add.reduceat(odds * right, starts) + has_none
        errors = odds / of_all.repeat(sizes) - odds * right / of_right.repeat(sizes)
        cost = np.log(of_all / of_right).sum() + decay @ weights**2 / 2
        return cost, errors.astype(np.float32) @ table + decay * weights

    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"maxiter": 120})
    return dict(zip(names, found.x.round(3).tolist(), strict=True))


def report(trials: Iterable[Trial], judges: Sequence[Judge], models: Models) -> None:
    """Each trial is answered with the judge of its fold."""
    for group, its_trials in groupby(trials, lambda trial: trial.group):
        scores, prompted = AskScores(), []
        for trial in its_trials:
            answerer, question = trial.answerer(models, judges[trial.fold % len(judges)]), trial.question
            inquiry, found = answerer.answer(question.question)
            scores.add(
                question, found.status, found.short, {each.line.id: each.text for each in found.quotes}
            )
            if question.evidence and len(judges) == 1:
                given = {quote.line.id for quote in prompt(trial.memory, inquiry, found)[1]}
                prompted.append(given.issuperset(question.evidence))
        for name, row in scores.summary().items():
            print(f"{group}: {name}: {row['share']:.3f} of {row['questions']}", flush=True)
        if prompted:
            print(f"{group}: whole evidence in a language model's prompt: {np.mean(prompted):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--measure", type=Path, metavar="SET", help="fit nothing, and score this set")
    parser.add_argument("--sample", type=int, help="score only so many of its questions")
    given = parser.parse_args()
    models = Models(given.cache)
    if given.measure:
        trials = list(from_haystacks(given.measure.name, given.measure, models))
        report(random.Random(0).sample(trials, len(trials))[: given.sample], [fitted()], models)
        return
    natural = list(from_haystacks("Natural memories", MEMORIES, models, lambda id: id not in TUNED_ON))
    trials = [
        *natural,
        *list(of_the_wrong_person(natural))[::2],
        *small_minds("Small minds", SMALL_MINDS, models),
    ]
    trials += [
        replace(trial, group=f"{trial.group}, with no reader", has_reader=False) for trial in trials[::2]
    ]
    lessons = [
        lesson for trial in trials if trial.question.kind != "day" and (lesson := lesson_of(trial, models))
    ]
    WEIGHTS.write_text(json.dumps(fit(lessons), indent=1) + "\n", encoding="utf-8")
    report(trials, [fit([each for each in lessons if each.fold != fold]) for fold in range(FOLDS)], models)


if __name__ == "__main__":
    main()
