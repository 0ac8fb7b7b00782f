"""Prints a random sample of the claims read from people's turns, each with its context, to be judged.

    python fitting/profile_sample.py DATA_FOLDER [--size 100] [--seed 1]

DATA_FOLDER holds haystacks as `*.jsonl.xz`, in the format that `edward eval` reads.
"""

import argparse
import json
import lzma
import random
from collections import Counter
from pathlib import Path

from edward.model import ASSISTANT
from edward.profile.claims import claims_in

CONTEXT_CHARS = 80


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    turns: set[str] = set()
    for path in options.data.glob("*.jsonl.xz"):
        with lzma.open(path) as file:
            messages = (message for row in file for message in json.loads(row).get("messages", ()))
            turns.update(message["text"] for message in messages if message["speaker"] != ASSISTANT)
    found = [(claim, text) for text in sorted(turns) for claim in claims_in(text)]
    print(f"{len(turns)} turns, {len(found)} claims: {dict(Counter(claim.slot for claim, _ in found))}")
    sample = random.Random(options.seed).sample(found, min(options.size, len(found)))
    for number, (claim, text) in enumerate(sample, 1):
        start = max(text.lower().find(claim.value.lower().removeprefix("at ")), 0)
        context = " ".join(
            text[max(start - CONTEXT_CHARS, 0) : start + len(claim.value) + CONTEXT_CHARS].split()
        )
        print(f"{number}. {'ends ' * claim.ends}{claim.slot}: {claim.value} | {context}")


if __name__ == "__main__":
    main()
