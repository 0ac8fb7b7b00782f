"""Fits the linear map that carries a question's vector towards the lines that answer it."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logsumexp, softmax

from edward.memory.arrays import Floats
from edward.models.embedder import Embedder
from fitting.minds import Mind, index_of

TOPICS = Path(__file__).with_name("topics.txt")
TOPICS_TOGETHER = 25
SHARPNESS = 15
OUTDATED_WEIGHT = 0.5
EPOCHS = 6
RATE = 0.015
DECAY = 0.01
DROPPED = 0.3


class Batch(NamedTuple):
    questions: Floats
    lines: Floats
    answers: Floats  # for each question and line, the weight of that line as an answer


def batch_of(mind: Mind, embedder: Embedder) -> Batch:
    index = index_of(mind.lines)
    ids = [line.id for line in index.timeline.lines.values()]
    asked = [each for each in mind.questions if each.evidence and each.kind != "day"]
    former = [[id for old in each.outdated for id in old.evidence] for each in asked]
    return Batch(
        np.array([mind.embedded(embedder, each, index.outline).vector for each in asked]),
        index.vectors.of(np.array(list(index.timeline.lines))),
        np.maximum(
            [np.isin(ids, each.evidence) for each in asked],
            [np.isin(ids, each) * OUTDATED_WEIGHT for each in former],
            dtype=np.float32,
        ),
    )


def topic_batches(embedder: Embedder) -> Iterator[Batch]:
    """A topic's lines answer its questions, and the lines of other topics do not."""
    rows = [row.split(" || ") for row in TOPICS.read_text().splitlines() if not row.startswith("#")]
    random.Random(0).shuffle(rows)
    for start in range(0, len(rows), TOPICS_TOGETHER):
        topics = list(enumerate(rows[start : start + TOPICS_TOGETHER]))
        asking, questions = zip(
            *((at, each) for at, row in topics for each in row[0].split(" ; ")), strict=True
        )
        telling, lines = zip(*((at, each) for at, row in topics for each in row[1].split(" | ")), strict=True)
        answers = np.equal.outer(asking, telling).astype(np.float32)
        yield Batch(embedder.embed(questions), embedder.embed(lines), answers)


def fit_map(batches: Sequence[Batch]) -> Floats:
    """What to add to a question's vector: its product with all rows but the last, and the last row."""
    chance, width = np.random.default_rng(0), batches[0].lines.shape[1]
    weights, momentum = np.zeros((2, width + 1, width), np.float32)
    order = np.concatenate([chance.permutation(len(batches)) for _ in range(EPOCHS)])
    for step, place in enumerate(order):
        questions, lines, answers = batches[place]
        questions = questions * (chance.random(questions.shape, np.float32) > DROPPED) / (1 - DROPPED)
        given = np.pad(questions, ((0, 0), (0, 1)), constant_values=1)
        scores = (questions + given @ weights) @ lines.T * SHARPNESS
        # Each answer should outscore all the lines that are none.
        others = np.where(answers > 0, -np.inf, scores)
        missed = expit(logsumexp(others, axis=1, keepdims=True) - scores) * answers
        missed /= answers.sum(axis=1, keepdims=True) * len(questions)
        errors = softmax(others, axis=1) * missed.sum(axis=1, keepdims=True) - missed
        momentum = 0.9 * momentum + given.T @ (errors @ lines) * SHARPNESS + DECAY * weights
        weights -= RATE * (1 - step / len(order)) * momentum
    return weights
