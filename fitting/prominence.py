"""Writes edward/memory/weights/prominence.npz: python -m fitting.prominence

It holds the direction in the embedding model's space that leads from an ordinary day to a main event. Each
memory is measured with a direction that never saw it.
"""

import json
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.linear_model import LogisticRegression

from edward.config import Settings
from edward.home import Home
from edward.ingest.reader import Reader
from edward.memory.index import LineIndex
from edward.memory.prominence import FILE, MEMORY_SHARE, EventDirection, Prominence
from edward.memory.timeline import Timeline
from edward.model import ASSISTANT, Head, Line
from edward.models.embedder import unit
from fitting.names import LABELS, MEMORIES

WRITTEN_WEIGHT = 2.0
FOLDS = 4


def direction(parts):
    vectors, labels, weights = (np.concatenate(column) for column in zip(*parts, strict=True))
    model = LogisticRegression(C=0.5, class_weight="balanced").fit(vectors, labels, weights)
    return unit(model.coef_[0].astype(np.float32))


def share_found(lines, is_event, vector, settings):
    """Of the main events, the share that is among the most prominent lines."""
    index = LineIndex(Timeline(settings.MOMENT_GAP))
    index.add(index.timeline.add(lines))
    with patch(
        "edward.memory.prominence.event_direction", lambda: EventDirection(settings.EMBEDDING_MODEL, vector)
    ):
        scores = Prominence().scores(index, index.alive, Head("", model=settings.embedding), settings)
    return np.array(is_event)[np.argsort(-scores)[: int(len(lines) * MEMORY_SHARE)]].sum() / sum(is_event)


def main():
    settings = Settings()
    reader = Reader(settings, Home.from_env().cache)
    rows = Path(__file__).with_name("life_events.txt").read_text().splitlines()[1:]
    vectors = reader.embedder.embed([row[2:] for row in rows])
    written = vectors, [row[0] == "+" for row in rows], [WRITTEN_WEIGHT] * len(rows)
    parts, read = [], []
    for memory, labels in LABELS.items():
        if labels["events"] and not memory.endswith(("-es", "-de")):
            messages = json.loads((MEMORIES / f"{memory}.json").read_text())["messages"]
            said = (one for one in messages if one["speaker"] != ASSISTANT)
            lines = reader.read(
                [Line(one["id"], one["text"], datetime.fromisoformat(one["at"])) for one in said]
            )
            is_event = [int(line.id) in labels["events"] for line in lines]
            parts.append((reader.embedder.embed([line.text for line in lines]), is_event, [1.0] * len(lines)))
            read.append((lines, is_event))
    shares = []
    for fold in range(FOLDS):
        found = direction([written, *(part for at, part in enumerate(parts) if at % FOLDS != fold)])
        shares += [share_found(*memory, found, settings) for memory in read[fold::FOLDS]]
    print(
        f"Main events among the top {MEMORY_SHARE:.0%} of lines, in memories left out: {np.mean(shares):.2f}"
    )
    np.savez_compressed(FILE, model=settings.EMBEDDING_MODEL, direction=direction([written, *parts]))


if __name__ == "__main__":
    main()
