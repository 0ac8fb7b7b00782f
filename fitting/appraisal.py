"""Fits the appraisal's weights, and scores them on text that was left out.

    python fitting/appraisal.py DATA_FOLDER

DATA_FOLDER holds `emobank.jsonl.xz`, rows of text, split, and valence, arousal and dominance from 0 to 1, and
`affect-essays.jsonl.xz`, rows of text, kind, author, and the writer's own valence and arousal.

The writers are split into five groups. Each group is scored by weights that were fitted without it, and the
weights that are kept are then fitted on all five.
"""

import argparse
import json
import lzma
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from importlib.resources import files
from pathlib import Path

import numpy as np
from scipy import linalg, sparse
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from edward.config import Settings
from edward.home import Home
from edward.language.appraisal import (
    WEIGHTS_FILE,
    Appraiser,
    Floats,
    Head,
    Lexicon,
    Regression,
    Wording,
    features,
)
from edward.language.words import words
from edward.model import Vad
from edward.models.catalogue import MULTILINGUAL
from edward.models.embedder import Embedder, unit

QUADRATIC, STEMS, RIDGE = 2.0, 0.7, 4.0
AXES = 192
FOLDS = 5
# The everyday lines and the entries use the whole scale, where EmoBank's averages keep to its middle.
EVERYDAY_SCALE, EVERYDAY_WEIGHT = np.array([0.7, 0.45, 0.5]), 1.1
ENTRY_SCALE, ENTRY_WEIGHT = np.array([0.85, 0.45, 0.0]), 0.8
# Each writer uses the scale in a way of their own. That much is put down to the writer, and is not kept.
WRITER_LEVEL, WRITER_SLOPE = 1.5, 0.8
# Nor is most of what the entries' topics tell: a weekend or a workday says little outside that study.
ENTRY_TOPICS = 10.0


@dataclass(frozen=True)
class Rated:
    text: str
    vad: Sequence[float]
    source: str  # "bank", "everyday", "essay" or "words"
    writer: str = ""

    @property
    def fold(self) -> int | None:
        return zlib.crc32(self.writer.encode()) % FOLDS if self.writer else None


Pieces = Mapping[Head, Mapping[str, Floats]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    everyday, written, dev = everyday_lines(), entries(data), emobank(data, "dev")
    kept = [row for number, row in enumerate(everyday) if number % 4]
    rows = emobank(data, "train") + kept + exclaimed(kept) + written
    pieces = embedded([row.text for row in rows + dev + everyday])
    fit = Fit(rows, pieces)
    guesses = {head: np.zeros((len(written), 3)) for head in pieces}
    for fold in range(FOLDS):
        fit.save(without=fold)
        places = [place for place, row in enumerate(written) if row.fold == fold]
        for head in pieces:
            guesses[head][places] = appraised([written[place] for place in places], head, pieces)
    fit.save(without=None)

    essays = [place for place, row in enumerate(written) if row.source == "essay"]
    for head in pieces:
        report(f"{head}: entries", [written[place] for place in essays], guesses[head][essays], axes=2)
        report(f"{head}: entries and lists of feelings", written, guesses[head], axes=2)
        report(f"{head}: EmoBank dev", dev, appraised(dev, head, pieces))
        report(f"{head}: everyday lines left out", everyday[::4], appraised(everyday[::4], head, pieces))


def embedded(texts: Sequence[str]) -> Pieces:
    """The foreign head learns from English too, since the multilingual model reads translations alike."""
    embedder, texts = Embedder(Settings(), Home.from_env().cache), list(dict.fromkeys(texts))
    english = dict(zip(texts, embedder.pieces(texts), strict=True))
    mapped = embedder.pieces(texts, encoders=[embedder.models.get(MULTILINGUAL)] * len(texts))
    return {"vectors": english, "words": english, "foreign": dict(zip(texts, mapped, strict=True))}


def appraised(rows: Sequence[Rated], head: Head, pieces: Pieces) -> Floats:
    appraiser = Appraiser("" if head == "words" else Settings().EMBEDDING_MODEL)
    language = "und" if head == "foreign" else "en"
    wordings = ((appraiser.wording(row.text, language, mapped=True), pieces[head][row.text]) for row in rows)
    return np.array([appraiser.appraise(*each) for each in wordings])


def report(name: str, rows: Sequence[Rated], guess: Floats, axes: int = 3) -> None:
    truth = np.array([row.vad for row in rows])
    r = " / ".join(f"{np.corrcoef(guess[:, axis], truth[:, axis])[0, 1]:.3f}" for axis in range(axes))
    drift = np.abs(guess[truth[:, 0] == 0.5, 0] - 0.5).mean()
    print(f"{name} ({len(rows)}): r = {r}; neutral lines are off by {drift:.3f}")


def emobank(data: Path, split: str) -> list[Rated]:
    with lzma.open(data / "emobank.jsonl.xz") as file:
        rows = [row for row in map(json.loads, file) if row["split"] == split]
    return [Rated(row["text"], [row[axis] for axis in Vad._fields], "bank") for row in rows]


def entries(data: Path) -> list[Rated]:
    with lzma.open(data / "affect-essays.jsonl.xz") as file:
        rows = list(map(json.loads, file))
    return [
        Rated(row["text"], [row["valence"], row["arousal"], 0.5], row["kind"], row["author"]) for row in rows
    ]


def everyday_lines() -> list[Rated]:
    return [
        Rated(row[4:], [(int(mark) - 1) / 8 for mark in row[:3]], "everyday")
        for row in listed("everyday_lines.txt")
    ]


def exclaimed(rows: Sequence[Rated]) -> list[Rated]:
    """Every other stirring line, shouted: as pleasant or unpleasant as before, and more stirred."""
    stirring = [row for row in rows if row.vad[1] > 0.7]
    return [
        Rated(
            f"{row.text.rstrip('.!').upper()}{'!' * (1 + number % 3)}",
            [row.vad[0], 1, row.vad[2]],
            "everyday",
        )
        for number, row in enumerate(stirring[::2])
    ]


def listed(name: str) -> list[str]:
    rows = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [row for row in rows if not row.startswith("#")]


def lexicon() -> Lexicon:
    """VADER's valence for each word, and for each emoji by the words of its name, with the energy words."""
    vader = SentimentIntensityAnalyzer()
    valence = {word: rating / 4 for word, rating in vader.lexicon.items()}
    for emoji, name in vader.emojis.items():
        if len(emoji) == 1 and (charge := sum(valence.get(word, 0) for word in words(name))):
            valence[emoji] = float(np.clip(charge, -1, 1))
    rows = map(str.split, listed("energy_words.txt"))
    return Lexicon(valence, {word: float(charge) for charge, *named in rows for word in named})


class Fit:
    def __init__(self, rows: Sequence[Rated], pieces: Pieces) -> None:
        self._rows, self._lexicon = rows, lexicon()
        wordings = {head: [Wording.of(row.text, head, self._lexicon) for row in rows] for head in pieces}
        counts = Counter(name for wording in wordings["words"] for name in wording.stems)
        self._stems = sorted(name for name, count in counts.items() if count > 1 and name[0].isalpha())
        self._heads = {}
        for head, worded in wordings.items():
            vectors = np.array([unit(pieces[head][row.text].sum(axis=0)) for row in rows])
            given = features(worded, vectors)
            self._heads[head] = Kernel(given, self._bags(worded), rows, given.shape[1] - len(worded[0].cues))

    def save(self, without: int | None) -> None:
        """Writes the weights that all rows give, but for the writers of one fold."""
        chosen = np.array([row.fold != without for row in self._rows if row.writer])
        np.savez_compressed(
            str(files("edward.language") / WEIGHTS_FILE),
            embedding_model=Settings().EMBEDDING_MODEL,
            lexicon=list(self._lexicon.valence),
            charges=np.array(list(self._lexicon.valence.values()), np.float16),
            energy_words=list(self._lexicon.energy),
            energies=np.array(list(self._lexicon.energy.values()), np.float16),
            stems=self._stems,
            **{
                f"{head}.{name}": array.astype(np.float16)
                for head, kernel in self._heads.items()
                for name, array in asdict(kernel.regression(chosen)).items()
            },
        )

    def _bags(self, wordings: Sequence[Wording]) -> sparse.csr_array:
        columns = {name: column for column, name in enumerate(self._stems)}
        bags = sparse.lil_array((len(wordings), len(columns)), dtype=np.float32)
        for row, wording in enumerate(wordings):
            if known := [columns[name] for name in wording.stems if name in columns]:
                bags[row, known] = len(known) ** -0.5
        return bags.tocsr()


class Kernel:
    """Kernel ridge regression with a quadratic kernel. The rows with a writer come last.

    The other rows are in every fit, so their part of the system is solved once.
    """

    def __init__(self, features: Floats, bags: sparse.csr_array, rows: Sequence[Rated], topics: int) -> None:
        """The first `topics` features are the sentence vector."""
        self._centre, self._bags = features.mean(axis=0), bags
        self._centred = features - self._centre
        scales = {"bank": np.ones(3), "everyday": EVERYDAY_SCALE}
        targets = np.array([(np.array(row.vad) - 0.5) * scales.get(row.source, ENTRY_SCALE) for row in rows])
        weights = np.array(
            [{"bank": 1, "everyday": EVERYDAY_WEIGHT}.get(row.source, ENTRY_WEIGHT) for row in rows]
        )
        writers = np.array([row.writer for row in rows if row.writer])
        fixed = len(rows) - len(writers)

        kernel = self._centred @ self._centred.T
        kernel += QUADRATIC * kernel**2 + STEMS * (bags @ bags.T).toarray() + 1
        own = kernel[fixed:, fixed:]
        own += (writers[:, None] == writers) * (WRITER_LEVEL + WRITER_SLOPE * (own - 1))
        topical = self._centred[fixed:, :topics]
        own += ENTRY_TOPICS * topical @ topical.T
        kernel[np.diag_indices_from(kernel)] += RIDGE / weights
        across = kernel[:fixed, fixed:]
        factor = linalg.cho_factor(kernel[:fixed, :fixed])
        self._alone = linalg.cho_solve(factor, targets[:fixed].astype(np.float32))
        self._carried = linalg.cho_solve(factor, across)
        self._left = own - across.T @ self._carried
        self._residuals = (targets[fixed:] - across.T @ self._alone).astype(np.float32)

    def regression(self, chosen: np.ndarray) -> Regression:
        """Fitted with the chosen rows of writers, and unfolded so that scoring needs no training rows."""
        written = np.zeros_like(self._residuals)
        written[chosen] = linalg.solve(self._left[chosen][:, chosen], self._residuals[chosen], assume_a="pos")
        written[:, 2] = 0  # the writers rated no dominance
        dual, centred = np.vstack([self._alone - self._carried @ written, written]), self._centred
        axes, curvature = [], []
        for column in dual.T:
            values, vectors = linalg.eigh(QUADRATIC * (centred.T * column) @ centred)
            largest = np.argsort(-np.abs(values))[:AXES]
            axes.append(vectors[:, largest])
            curvature.append(values[largest, None])
        return Regression(
            self._centre,
            dual.sum(axis=0),
            centred.T @ dual,
            np.hstack(axes),
            linalg.block_diag(*curvature),
            STEMS * (self._bags.T @ dual),
        )


if __name__ == "__main__":
    main()
