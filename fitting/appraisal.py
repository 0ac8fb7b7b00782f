"""Fits the appraisal's weights on EmoBank's train split and scores them on its dev split.

    python fitting/appraisal.py DATA_FOLDER

DATA_FOLDER holds `emobank.jsonl.xz`: rows of text, split, and valence, arousal and dominance from 0 to 1.
"""

import argparse
import json
import lzma
from collections import Counter
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path

import numpy as np
from scipy import linalg, sparse
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from edward.config import Settings
from edward.home import Home
from edward.language.appraisal import WEIGHTS_FILE, Appraiser, Floats, Regression, Wording
from edward.language.words import words
from edward.model import Vad
from edward.models.embedder import Embedder

Rated = list[tuple[str, list[float]]]

QUADRATIC, STEMS, RIDGE = 2.0, 0.7, 4.0
AXES = 96
# The everyday lines use the whole scale, where EmoBank's averages keep to its middle.
EVERYDAY_SCALE = np.array([0.7, 0.5, 0.5])
EVERYDAY_WEIGHT = 1.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    settings = Settings()
    embedder = Embedder(settings, Home.from_env().cache)
    everyday = everyday_lines()
    fit(emobank(data, "train"), [row for n, row in enumerate(everyday) if n % 4], embedder, settings)

    for name, rated in ("EmoBank dev", emobank(data, "dev")), ("everyday lines left out", everyday[::4]):
        texts, truth = [text for text, _ in rated], np.array([vad for _, vad in rated])
        vectors = embedder.embed(texts)
        for way, model in ("vector and words", settings.EMBEDDING_MODEL), ("words alone", ""):
            appraiser = Appraiser(model)
            guess = np.array(appraiser.appraise([appraiser.wording(text, "en") for text in texts], vectors))
            r = " / ".join(f"{np.corrcoef(guess[:, axis], truth[:, axis])[0, 1]:.3f}" for axis in range(3))
            drift = np.abs(guess[truth[:, 0] == 0.5, 0] - 0.5).mean()
            print(f"{name} ({len(texts)}), {way}: r = {r}; neutral lines are off by {drift:.3f}")


def emobank(data: Path, split: str) -> Rated:
    with lzma.open(data / "emobank.jsonl.xz") as file:
        rows = [row for row in map(json.loads, file) if row["split"] == split]
    return [(row["text"], [row[axis] for axis in Vad._fields]) for row in rows]


def everyday_lines() -> Rated:
    rows = Path(__file__).with_name("everyday_lines.txt").read_text("utf-8").splitlines()
    return [(row[4:], [(int(mark) - 1) / 8 for mark in row[:3]]) for row in rows if row[0] != "#"]


def charges() -> dict[str, float]:
    """VADER's valence for each word, from -1 to 1, and for each emoji by the words of its name."""
    vader = SentimentIntensityAnalyzer()
    lexicon = {word: rating / 4 for word, rating in vader.lexicon.items()}
    for emoji, name in vader.emojis.items():
        if len(emoji) == 1 and (charge := sum(lexicon.get(word, 0) for word in words(name))):
            lexicon[emoji] = float(np.clip(charge, -1, 1))
    return lexicon


def fit(bank: Rated, everyday: Rated, embedder: Embedder, settings: Settings) -> None:
    texts = [text for text, _ in bank + everyday]
    targets = np.array([vad for _, vad in bank + everyday]) - 0.5
    targets[len(bank) :] *= EVERYDAY_SCALE
    weights = np.array([1.0] * len(bank) + [EVERYDAY_WEIGHT] * len(everyday))

    lexicon = charges()
    wordings = [Wording.of(text, lexicon) for text in texts]
    counts = Counter(name for wording in wordings for name in wording.stems)
    stems = sorted(name for name, count in counts.items() if count > 1 and name[0].isalpha())
    columns = {name: column for column, name in enumerate(stems)}
    bags = sparse.lil_array((len(texts), len(stems)), dtype=np.float32)
    for row, wording in enumerate(wordings):
        if known := [columns[name] for name in wording.stems if name in columns]:
            bags[row, known] = len(known) ** -0.5

    cues = np.array([wording.cues for wording in wordings], np.float32)
    heads = {"vectors": np.hstack([embedder.embed(texts), cues]), "words": cues}
    np.savez_compressed(
        str(files("edward.language") / WEIGHTS_FILE),
        embedding_model=settings.EMBEDDING_MODEL,
        lexicon=list(lexicon),
        charges=np.array(list(lexicon.values()), np.float16),
        stems=stems,
        **{
            f"{head}.{name}": array.astype(np.float16)
            for head, features in heads.items()
            for name, array in asdict(regress(features, bags.tocsr(), targets, weights)).items()
        },
    )


def regress(features: Floats, bags: sparse.csr_array, targets: Floats, weights: Floats) -> Regression:
    """Kernel ridge regression with a quadratic kernel, unfolded so that scoring needs no training rows."""
    centre = features.mean(axis=0)
    centred = features - centre
    kernel = centred @ centred.T
    kernel += QUADRATIC * kernel**2 + STEMS * (bags @ bags.T.toarray()) + 1
    kernel[np.diag_indices_from(kernel)] += RIDGE / weights
    dual = linalg.cho_solve(linalg.cho_factor(kernel, overwrite_a=True), targets.astype(np.float32))

    axes, curvature = [], []
    for column in dual.T:
        values, vectors = linalg.eigh(QUADRATIC * (centred.T * column) @ centred)
        largest = np.argsort(-np.abs(values))[:AXES]
        axes.append(vectors[:, largest])
        curvature.append(values[largest, None])
    return Regression(
        centre,
        dual.sum(axis=0),
        centred.T @ dual,
        np.hstack(axes),
        linalg.block_diag(*curvature),
        STEMS * (bags.T @ dual),
    )


if __name__ == "__main__":
    main()
