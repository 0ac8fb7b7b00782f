"""Writes edward/memory/weights/prominence.npz: python -m fitting.prominence

It holds the direction in the embedding model's space that leads from an ordinary day to a main event, and
the words that lie furthest along it. Each memory is measured by a direction that never saw it.
"""

import json
import random
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from edward.config import Settings
from edward.home import Home
from edward.language.lexicon import PROPER, word_info
from edward.language.words import words
from edward.memory.prominence import FILE
from edward.models.embedder import Embedder, unit
from fitting.names import LABELS, MEMORIES

WRITTEN_WEIGHT = 2.0
EVENT_WORDS = 70
DILUTED = 60
FOLDS = 4


def direction(parts):
    vectors, labels, weights = (np.concatenate(column) for column in zip(*parts, strict=True))
    model = LogisticRegression(C=0.5, class_weight="balanced").fit(vectors, labels, weights)
    return unit(model.coef_[0].astype(np.float32))


def main():
    settings = Settings()
    embedder = Embedder(settings, Home.from_env().cache)
    rows = Path(__file__).with_name("life_events.txt").read_text().splitlines()[1:]
    texts = [row[2:] for row in rows]
    written = embedder.embed(texts), [row[0] == "+" for row in rows], [WRITTEN_WEIGHT] * len(rows)
    parts, choose = [], random.Random(0).choice
    for memory, labels in LABELS.items():
        if labels["events"] and not memory.endswith(("-es", "-de")):
            messages = json.loads((MEMORIES / f"{memory}.json").read_text())["messages"]
            said = [one for one in messages if one["speaker"] != "assistant"]
            texts += [one["text"] for one in said]
            is_event = [int(one["id"]) in labels["events"] for one in said]
            real = embedder.embed(texts[-len(said) :]), is_event, [1.0] * len(said)
            # An entry tells its event among other things.
            ordinary = [one["text"] for one, event in zip(said, is_event, strict=True) if not event]
            mixed = [choose(rows) for _ in range(DILUTED)]
            joined = [f"{row[2:]} {choose(ordinary)}"[:300] for row in mixed]
            diluted = embedder.embed(joined), [row[0] == "+" for row in mixed], [1.0] * DILUTED
            parts.append((real, diluted))
    areas = []
    for fold in range(FOLDS):
        found = direction(
            [written, *(part for at, both in enumerate(parts) for part in both if at % FOLDS != fold)]
        )
        areas += [
            roc_auc_score(is_event, vectors @ found) for (vectors, is_event, _), _ in parts[fold::FOLDS]
        ]
    print(f"Area under the ROC curve on memories left out: {np.mean(areas):.2f}")
    found = direction([written, *(part for both in parts for part in both)])
    known = {word for row in rows if row[0] == "+" for word in words(row)}
    known = sorted(word for word in known if word_info(word).part and word_info(word).frequency >= 2)
    known = [word for word in known if not word_info(word).listed & PROPER]
    furthest = [known[at] for at in np.argsort(-embedder.embed(known) @ found)[:EVENT_WORDS]]
    print(*furthest)
    np.savez_compressed(FILE, model=settings.EMBEDDING_MODEL, direction=found, words=furthest)


if __name__ == "__main__":
    main()
