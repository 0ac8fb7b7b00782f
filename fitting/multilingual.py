"""Fits edward/models/weights/multilingual.npz: python -m fitting.multilingual DATA

It is a linear map from the multilingual model's vectors to the English model's. The multilingual model gives
a sentence and its translation nearly the same vector, so English sentences are enough to fit it.
"""

import json
import lzma
import random
import sys
from pathlib import Path

import numpy as np

from edward.config import Settings
from edward.evaluation.haystacks import read_haystacks
from edward.home import Home
from edward.language.words import sentences
from edward.models.catalogue import MULTILINGUAL
from edward.models.embedder import MAP_FILE, Embedder, mean_state, unit

RIDGE = 0.3
CHECKED = 500


def english_sentences(data: Path) -> list[str]:
    haystacks = list(read_haystacks(data / "longmemeval.jsonl.xz"))[::4]
    messages = [message for haystack in haystacks for message in haystack.messages]
    stories = list(read_haystacks(data / "fairytaleqa.jsonl.xz"))
    with (
        lzma.open(data / "goemotions.jsonl.xz") as comments,
        lzma.open(data / "affect-essays.jsonl.xz") as essays,
    ):
        sources = [
            (6000, [message["text"] for message in messages if message["speaker"] == "assistant"]),
            (4000, [message["text"] for message in messages if message["speaker"] == "user"]),
            (1000, [question.question for story in stories for question in story.questions]),
            (3000, [json.loads(row)["text"] for row in comments]),
            (2000, [json.loads(row)["text"] for row in essays]),
        ]
    chance, picked = random.Random(0), []
    for count, texts in sources:
        found = {
            each for text in texts for each in sentences(text) if 10 < len(each) < 200 and each.isascii()
        }
        picked += chance.sample(sorted(found), count)
    return chance.sample(picked, len(picked))


def main(data: str) -> None:
    embedder = Embedder(Settings(), Home.from_env().cache)
    encoder, texts = embedder.models.get(MULTILINGUAL), english_sentences(Path(data))
    given = np.array([mean_state(encoder, encoder.ids(text)) for text in texts])
    wanted = embedder.embed(texts)
    fitted = given[CHECKED:]
    weights = np.linalg.solve(
        fitted.T @ fitted + RIDGE * np.eye(fitted.shape[1]), fitted.T @ wanted[CHECKED:]
    )
    np.savez_compressed(MAP_FILE, weights=weights.astype(np.float16))
    cosine = np.vecdot(unit(given[:CHECKED] @ weights), wanted[:CHECKED]).mean()
    print(f"Mean cosine with the English model's vector, on {CHECKED} other sentences: {cosine:.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
