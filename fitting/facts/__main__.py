"""Fits what reads Facts, or scores what ships.

python -m fitting.facts network CACHE   the reader's branch and the network, which need PyTorch
python -m fitting.facts judges CACHE    then the gate and the judges
python -m fitting.facts score CACHE fitting/memories/held_out

CACHE is a folder for what the reader model gives.
"""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

import click
import numpy as np

from edward.config import Settings
from edward.home import Home
from edward.model import USER, Line
from edward.models.catalogue import READER
from edward.models.encoder import Encoder
from edward.models.pool import ModelPool
from edward.profile import weights
from edward.profile.assertions import own_sentences
from edward.profile.mentions import pack_mentions
from edward.profile.reading import network
from edward.profile.reading.fitted import mentions_from
from edward.profile.reading.gate import Gate
from edward.profile.reading.passages import passages
from fitting.facts import scoring
from fitting.facts.gate import fit_gate
from fitting.facts.labelled import Memory, read_memories
from fitting.facts.targets import is_telling, targets
from fitting.facts.threads import FOR_JUDGES, read_threads
from fitting.minds import MEMORIES, TUNED_ON

FOLDS = 5
JUDGED_EVERY = 10  # this share of the threads is kept from the network, so that the judges see it on new text
folder = click.Path(path_type=Path)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command("network")
@click.argument("cache", type=folder)
def fit_network(cache: Path) -> None:
    from fitting.facts import training
    from fitting.layers import save

    gate = Gate(weights.linear_weights()["gate"])
    lower, examples = _cached(_reader().states, cache, READER.tuning), []
    for thread in _for_network():
        for line, earlier in thread.readable():

            def passes(said: str, thread: Memory = thread, line: Line = line) -> bool:
                return gate.passes(said) or is_telling(thread, line, said)

            for passage in passages(line, earlier, USER.__eq__, passes):
                ids, shares = network.word_shares(_reader(), passage)
                given = network.inputs(passage, shares)
                examples.append(training.Example(lower(ids), given, targets(thread, passage)))
    print(f"{len(examples)} passages of {sum(len(one.lower) for one in examples)} tokens", flush=True)
    changes, fitted = training.fit_network(examples)
    save(changes, READER.branch)
    save(fitted, weights.NETWORK_FILE)


@main.command("judges")
@click.argument("cache", type=folder)
def fit_judges(cache: Path) -> None:
    """Prints figures for the memories, each judged by weights that were fitted without it."""
    memories = [one for one in read_memories(MEMORIES) if one.name in TUNED_ON]
    natural = [sentence for memory in memories for sentence, _ in _sentences(memory)]
    gate = fit_gate(
        *zip(*(one for thread in _for_network() for one in _sentences(thread)), strict=True), natural
    )
    reads, unseen, short = (
        [read(one, Gate(gate), cache) for one in each]
        for each in (memories, read_threads(FOR_JUDGES), read_threads()[::JUDGED_EVERY])
    )
    total = Counter()
    for fold in range(FOLDS):
        judges = weights.judges(*scoring.fit_judges(_without(reads, fold, FOLDS) + unseen, short))
        for one in reads[fold::FOLDS]:
            total += scoring.counts(one[0], scoring.shown(one, judges))
    print(scoring.report(total))
    right, outdated = scoring.fit_judges(reads + unseen, short)
    linear = {"gate": gate, "right": right, "outdated": outdated}
    weights.LINEAR_FILE.write_text(json.dumps(linear, ensure_ascii=False, indent=0) + "\n")


@main.command()
@click.argument("cache", type=folder)
@click.argument("memories", type=folder)
def score(cache: Path, memories: Path) -> None:
    """Prints only totals, so it may be run on the memories that are set aside."""
    gate, total = Gate(weights.linear_weights()["gate"]), Counter()
    for memory in read_memories(memories):
        total += scoring.counts(memory, scoring.shown(read(memory, gate, cache)))
    print(scoring.report(total))


def read(memory: Memory, gate: Gate, cache: Path) -> scoring.Read:
    branch, claims = _cached(_reader().run_branch, cache, READER.branch), {}
    for line, earlier in memory.readable():
        mentions = []
        for passage in passages(line, earlier, USER.__eq__, gate.passes):
            ids, shares = network.word_shares(_reader(), passage)
            mentions += mentions_from(passage, shares @ branch(ids))
        claims[line.id] = pack_mentions(mentions)
    return memory, claims


def _for_network() -> list[Memory]:
    """Every telling of a fact is labelled in these, so what is not labelled teaches too."""
    memories = [one for one in read_memories(MEMORIES) if one.name not in TUNED_ON]
    return _without(read_threads(), 0, JUDGED_EVERY) + memories


@cache
def _reader() -> Encoder:
    return ModelPool(Settings(), Home.from_env().cache).get(READER)


def _cached(run: Callable[[list[int]], np.ndarray], cache: Path, tuning: Path) -> Callable:
    cache /= _digest(tuning.read_bytes())
    cache.mkdir(parents=True, exist_ok=True)

    def states(ids: list[int]) -> np.ndarray:
        file = cache / f"{_digest(repr(ids).encode())}.npy"
        if not file.exists():
            np.save(file, run(ids).astype(np.float16))
        return np.load(file)

    return states


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:24]


def _sentences(memory: Memory) -> list[tuple[str, bool]]:
    return [
        (sentence, is_telling(memory, line, sentence))
        for line, _ in memory.readable()
        for sentence in own_sentences(line.text, labelled=True)
    ]


def _without(items: Sequence, fold: int, folds: int) -> list:
    return [one for place, one in enumerate(items) if place % folds != fold]


if __name__ == "__main__":
    main()
