"""What the gate and the network should say of each sentence and word, worked out from the marked threads."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from edward.language.name_words import TITLES
from edward.model import USER as OWN_SPEAKER
from edward.model import Line
from edward.profile.labels import usual_label
from edward.profile.mentions import LABELLED_TAGS, OVER
from edward.profile.reading.decoding import may_own, owner_span
from edward.profile.reading.gate import WORD
from edward.profile.reading.network import SLOTS, TAGS, UNSAID_LABELS, UNSAID_OWNERS
from edward.profile.reading.passages import USER, Passage
from fitting.facts.labelled import Gold, Memory, same_person

IGNORED = -100
_MY = re.compile("^(?:my|our) ", re.IGNORECASE)


class Targets(NamedTuple):
    tags: np.ndarray
    starts: np.ndarray
    in_label: np.ndarray
    labels: np.ndarray  # for each word, the right choices; none where it has no label
    owners: np.ndarray
    endings: np.ndarray


def is_telling(memory: Memory, line: Line, sentence: str) -> bool:
    said = WORD.findall(sentence.lower())
    return any(any(_places(said, one.value)) for one in _told(memory, line)) or (
        line.id in memory.endings or any(_ends_in(one, said, line, sentence) for one in _ended(memory, line))
    )


def targets(memory: Memory, passage: Passage) -> Targets:
    line, size = passage.line, len(passage.words)
    said = [word.text.lower() for word in passage.words]
    is_read = np.array([passage.parts[word.part].is_read for word in passage.words])
    tags, starts, in_label = np.zeros(size, int), np.full(size, IGNORED), np.zeros(size, int)
    labels, owners = (np.zeros((size, len(unsaid) + size), bool) for unsaid in (UNSAID_LABELS, UNSAID_OWNERS))
    for gold in _ended(memory, line):
        for span in _old_places(gold, said):
            tags[span], starts[span], starts[span.start] = TAGS.index(OVER), 0, 1
    for gold in _told(memory, line):
        spans = [span for span in _places(said, gold.value) if is_read[span.start]]
        for span in spans[:1]:
            tags[span], starts[span], starts[span.start] = TAGS.index(gold.tag), 0, 1
            owners[span] = _right_owners(memory, passage, gold.owner)
            if gold.tag in LABELLED_TAGS:
                labels[span] = right = _right_labels(said, gold)
                in_label |= right[len(UNSAID_LABELS) :]
        for span in spans[1:]:
            tags[span] = IGNORED
    tags[~is_read] = IGNORED
    ending = memory.endings.get(line.id, set()) | {one.slot for one in _ended(memory, line)}
    return Targets(tags, starts, in_label, labels, owners, np.array([slot in ending for slot in SLOTS]))


def _told(memory: Memory, line: Line) -> list[Gold]:
    return [one for one in memory.facts if line.id in one.evidence]


def _ended(memory: Memory, line: Line) -> list[Gold]:
    return [one for one in memory.facts if one.ended_by == line.id]


def _ends_in(gold: Gold, said: list[str], line: Line, sentence: str) -> bool:
    return any(_old_places(gold, said)) or len(sentence) > 0.8 * len(line.text)


def _old_places(gold: Gold, said: list[str]) -> list[slice]:
    """An old value is often cut short: "Vasquez" for "Dr Vasquez", "the Fabia" for "Skoda Fabia"."""
    value = gold.label if gold.tag == "dose" else gold.value
    parts = [word for word in WORD.findall(value.lower()) if word not in TITLES and len(word) > 3]
    short = [
        span for word in parts if gold.tag in ("role", "car", "employer") for span in _places(said, word)
    ]
    return list(_places(said, value)) or short[:1]


def _places(said: list[str], value: str) -> Iterator[slice]:
    wanted = [word.lstrip("£$€₹") for word in WORD.findall(value.lower())]
    wanted = wanted[1:] if wanted[:1] in (["the"], ["a"]) and len(wanted) > 1 else wanted
    bare = [word.lstrip("£$€₹") for word in said]
    for first in range(len(said) - len(wanted) + 1) if wanted else ():
        if bare[first : first + len(wanted)] == wanted:
            yield slice(first, first + len(wanted))


def _right_labels(said: list[str], gold: Gold) -> np.ndarray:
    usual, right = usual_label(gold.tag, gold.label), np.zeros(len(UNSAID_LABELS) + len(said), bool)
    in_text = right[len(UNSAID_LABELS) :]
    # A rent's label is one of two, and is never taken from the text.
    if gold.tag != "rent":
        for span in _places(said, gold.label):
            in_text[span] = True
    if gold.tag != "rent" and not in_text.any():
        last = gold.label.rpartition(" ")[2].lower()
        in_text[:] = [usual_label(gold.tag, word) == usual or word in (last, f"{last}s") for word in said]
    if not in_text.any():
        unsaid = [usual_label(gold.tag, one) for one in UNSAID_LABELS]
        right[unsaid.index(usual) if usual in unsaid else 0] = True
    return right


def _right_owners(memory: Memory, passage: Passage, owner: str) -> np.ndarray:
    def name_at(place: int) -> str:
        """When Ben says "my son", it is Ben's son."""
        said, line = passage.said(*owner_span(passage, place)), passage.parts[passage.words[place].part].line
        return said if line.speaker == OWN_SPEAKER else _MY.sub(lambda _: f"{line.speaker}'s ", said)

    names = map(name_at, range(len(passage.words)))
    in_text = [
        may_own(passage, place) and (same_person(memory, name, owner) if owner else name == USER)
        for place, name in enumerate(names)
    ]
    return np.array([bool(owner) and not any(in_text), not owner, *in_text])
