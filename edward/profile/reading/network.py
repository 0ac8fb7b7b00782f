"""A small network on the reader's branch. It tags each word, and points to its label and owner.

`forward` takes NumPy's arrays or PyTorch's, so that fitting and reading run the same code.
"""

from collections.abc import Callable, Mapping
from itertools import chain
from types import ModuleType
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from edward.models.encoder import MAX_TOKENS, Encoder
from edward.profile.mentions import OVER
from edward.profile.reading.passages import Passage

# What a word can be. OVER is the value of a Fact that is ending, as "Helen" is in "Helen is leaving".
TAGS = (
    *("", OVER, "role", "employer", "occupation", "city", "home", "rent", "car"),
    *("drug", "dose", "allergy", "code", "favourite"),
)
# The slots of which a passage can say that something has ended.
SLOTS = ("role", "work", "city", "home", "rent", "car", "medication", "allergy", "code", "favourite")
# The labels that a pointer may choose though no word says them, by tag.
USUAL_LABELS = {
    "role": (
        *("manager", "doctor", "landlord", "partner", "roommate", "teacher", "dentist", "dog", "cat"),
        *("sister", "brother", "son", "daughter", "husband", "wife", "neighbour", "coach"),
        *("supervisor", "therapist", "physio", "carer", "cleaner", "nanny"),
    ),
    "rent": ("rent", "mortgage"),
    "code": ("wifi", "door", "gate", "locker", "key safe", "alarm"),
    "favourite": ("food", "drink", "restaurant", "book", "film", "show", "band", "song", "colour", "animal"),
}
# A pointer chooses among these and the words. Each list starts with "not told here".
UNSAID_LABELS = ("", *chain(*USUAL_LABELS.values()))
UNSAID_OWNERS = ("unknown", "user")
FEATURE_ROWS = 768
HEADS = 4
_STEPS = np.array([-20, -9, -5, -3, -2, -1, 0, 1, 2, 3, 4, 6, 10, 21])
DISTANCES = 3 * (len(_STEPS) + 1)
PERSONS_APART = 7

Array = Any


class Inputs(NamedTuple):
    """The first two axes of each are passage and word."""

    states: Array
    features: Array
    distances: Array  # to each other word
    persons: Array  # how many words for people lie on the way to each other word
    absent: Array  # very negative past a passage's end


class Logits(NamedTuple):
    tags: Array
    starts: Array  # whether a value starts at the word, if it is in one
    in_label: Array
    labels: Array
    owners: Array
    endings: Array  # by slot


def word_shares(encoder: Encoder, passage: Passage) -> tuple[list[int], NDArray[np.float32]]:
    """The passage's token ids, and a matrix that takes the mean of their states for each word."""
    ids, spans = encoder.tokens(passage.text)
    ids = ids[: MAX_TOKENS - 2]
    # The states of the start and end tokens belong to no word.
    starts = np.array([-1, *(start for start, _ in spans[: len(ids)]), -1])
    inside = np.array([(word.start <= starts) & (starts < word.end) for word in passage.words], np.float32)
    return ids, inside / np.maximum(inside.sum(axis=1, keepdims=True), 1)


def inputs(passage: Passage, states: NDArray[np.float32]) -> Inputs:
    features = [[crc32(one.encode()) % FEATURE_ROWS for one in row] for row in passage.features()]
    places, parts = np.arange(len(states)), np.array([word.part for word in passage.words])
    lines = np.cumsum([word.name == "speaker" for word in passage.words])
    apart = (parts != parts[:, None]).astype(np.intp) + (lines != lines[:, None])
    distances = np.searchsorted(_STEPS, places - places[:, None], "right") * 3 + apart
    passed = np.isin(places, list(passage.persons())).cumsum()
    persons = np.clip(passed - passed[:, None], -3, 3) + 3
    absent = np.zeros((1, len(states)), np.float32)
    return Inputs(states[None], np.array([features]), distances[None], persons[None], absent)


def forward(
    weights: Mapping[str, Array],
    given: Inputs,
    xp: ModuleType = np,
    drop: Callable[[Array], Array] = lambda x: x,
) -> Logits:
    def dense(name: str, x: Array) -> Array:
        return x @ weights[name] + weights[f"{name} bias"]

    def by_head(x: Array) -> Array:
        return x.reshape(count, size, HEADS, -1).swapaxes(1, 2)

    def pointer(name: str) -> Array:
        matched = dense(f"{name} query", hidden) @ dense(f"{name} key", hidden).swapaxes(1, 2) / 8
        placed = dense(f"{name} distance", hidden)[passages, words, given.distances]
        placed = placed + dense(f"{name} persons", hidden)[passages, words, given.persons]
        placed = placed + dense(f"{name} itself", hidden).swapaxes(1, 2)
        return xp.concatenate([dense(f"{name} unsaid", hidden), matched + placed + given.absent[:, None]], -1)

    count, size = given.absent.shape
    passages, words = xp.arange(count)[:, None, None], xp.arange(size)[None, :, None]
    first = drop((dense("states", given.states) + weights["features"][given.features].sum(2)).clip(0))
    queries, keys, values = (by_head(dense(name, first)) for name in ("query", "key", "value"))
    nearness = weights["nearness"][given.distances].swapaxes(1, 3).swapaxes(2, 3)
    attention = softmax(queries @ keys.swapaxes(2, 3) / 5 + nearness + given.absent[:, None, None], xp)
    around = (attention @ values).swapaxes(1, 2).reshape(count, size, -1)
    hidden = first + drop(dense("mixed", xp.concatenate([first, around], -1)).clip(0))
    marks = dense("marks", hidden)
    endings = xp.amax(dense("endings", hidden) + given.absent[..., None], 1)
    return Logits(
        dense("tags", hidden), marks[..., 0], marks[..., 1], pointer("label"), pointer("owner"), endings
    )


def softmax(logits: Array, xp: ModuleType = np) -> Array:
    odds = xp.exp(logits - xp.amax(logits, -1)[..., None])
    return odds / odds.sum(-1)[..., None]


def chances(logits: Logits) -> Logits:
    """The first passage's logits, as probabilities."""
    own = Logits(*(each[0] for each in logits))
    starts, in_label, endings = (
        0.5 + np.tanh(one / 2) / 2 for one in (own.starts, own.in_label, own.endings)
    )
    return Logits(softmax(own.tags), starts, in_label, softmax(own.labels), softmax(own.owners), endings)
