"""Fits the classifier that notices decisions, rules and fixes, and writes edward/notes/weights.json.

    python -m fitting.notes DATA/longmemeval.jsonl.xz

It learns from `exchanges.txt` and from the half of the hook's sessions that is not held out. Ordinary
requests from LongMemEval (Wu et al. 2025, MIT licence) show it what settles nothing.
"""

import json
import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import yaml
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report
from sklearn.model_selection import GroupKFold, cross_val_predict

from benchmarks.hook import CROWD_TURNS, code_talk
from edward.evaluation.haystacks import read_haystacks
from edward.notes import classifier, cues
from edward.notes.own_words import own_words

ROOT = Path(__file__).parents[1]
LABELS = {"decision": "decision", "rule": "preference", "rule-everywhere": "preference", "fix": "gotcha"}
ORDINARY = 900
ADDED_WEIGHT = 0.4
LEAST_USES = 4
WORD_SCALE = 0.5  # a single word is held back more than a cue is
Example = tuple[str, str, str, str]  # label, the reply before, prompt, reply


def written() -> Iterator[Example]:
    label = ""
    for row in Path(__file__).with_name("exchanges.txt").read_text("utf-8").splitlines():
        if row.startswith("["):
            label = row.strip("[]")
        elif row and not row.startswith("#"):
            before, prompt, reply = ["", *row.split(" | ")][-3:]
            yield label, before, prompt, reply


def played() -> Iterator[Example]:
    for file in sorted((ROOT / "benchmarks/sessions/fit").glob("*.yaml")):
        for session in yaml.safe_load(file.read_text("utf-8"))["sessions"]:
            turns = [{"text": ""}, *session["turns"]]
            for before, prompt, reply in zip(turns[::2], turns[1::2], turns[2::2], strict=False):
                label = LABELS.get(prompt.get("is")) or LABELS.get(reply.get("is"), "none")
                yield label, before["text"], prompt["text"], reply["text"]


def terse(examples: list[Example]) -> list[Example]:
    """A decision or a rule is one however little the agent replies."""
    chance = random.Random(0)
    return [
        (label, before, prompt, chance.choice(["", "", "OK, I've done that.", "Got it, I'll do that."]))
        for label, before, prompt, _ in examples
        if label != "gotcha"
    ]


def ordinary(path: Path) -> list[Example]:
    """None of them is in the benchmark's crowd. Those that speak of trouble or of a rule are left out."""
    crowd = {turn["text"] for turn in code_talk(path)[:CROWD_TURNS]}
    found = {
        asked["text"]: reply["text"]
        for haystack in read_haystacks(path)
        for asked, reply in pairwise(haystack.messages)
        if reply["speaker"] == "assistant" and asked["text"] not in crowd
    }
    # Most of the set is made-up talk about the user's life, which opens alike.
    orders = [prompt for prompt in found if not prompt.startswith(("I'", "I ", "That", "Th"))]
    chance = random.Random(0)
    chosen = chance.sample(orders, 2 * ORDINARY // 3) + chance.sample(list(found), ORDINARY // 3)
    return [
        ("none", "", prompt, found[prompt])
        for prompt in chosen
        if not (cues.RULE.search(prompt.lower()) or "error" in prompt.lower())
    ]


def features(example: Example) -> set[str]:
    _, before, prompt, reply = example
    said = own_words(prompt)
    agreed = classifier.agrees(prompt) and cues.PROPOSAL.search(before.lower())
    return classifier.features(said, reply, before if agreed else "", classifier.has_paste(prompt, said))


def scale(name: str) -> float:
    return WORD_SCALE if " has " in name or " opens " in name else 1.0


def main() -> None:
    own = [*written(), *played()]
    examples = own + (others := ordinary(Path(sys.argv[1]))) + terse(own)
    weight = np.where(np.arange(len(examples)) < len(own), 1, ADDED_WEIGHT)
    found = list(map(features, examples))
    uses = Counter(name for names in found[: len(own)] for name in names)
    common = Counter(name for names in found[len(own) :][: len(others)] for name in names)
    uses.update(name for name, count in common.items() if count >= ORDINARY // 50 for _ in range(LEAST_USES))
    vectorizer = DictVectorizer(sparse=False)
    table = vectorizer.fit_transform(
        [{name: scale(name) for name in names if uses[name] >= LEAST_USES} for names in found]
    )
    labels = np.array([classifier.LABELS.index(example[0]) for example in examples])
    model = LogisticRegression(C=1.0, max_iter=1000)
    guessed = cross_val_predict(
        model,
        table,
        labels,
        groups=[example[2] for example in examples],
        cv=GroupKFold(10),
        params={"sample_weight": weight},
    )
    print(classification_report(labels[: len(own)], guessed[: len(own)], target_names=classifier.LABELS))
    print(f"Ordinary requests taken for notes: {np.mean(guessed[len(own) :][: len(others)] > 0):.1%}")
    model.fit(table, labels, sample_weight=weight)
    columns = zip(vectorizer.feature_names_, model.coef_.T, strict=True)
    weights = {"bias": model.intercept_} | {name: column * scale(name) for name, column in columns}
    rows = (f"{json.dumps(name)}: {np.round(column, 2).tolist()}" for name, column in weights.items())
    (ROOT / "edward/notes" / classifier.WEIGHTS_FILE).write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    main()
