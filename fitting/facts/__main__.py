"""Fits the gate, the network and the judges that read Facts, or scores those that ship.

python -m fitting.facts fit CACHE fitting/memories
python -m fitting.facts score CACHE fitting/memories/held_out

CACHE is a folder for the reader model's states. Fitting needs PyTorch.
"""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path

import click
import numpy as np

from edward.config import Settings
from edward.home import Home
from edward.model import USER
from edward.models.catalogue import READER
from edward.models.pool import ModelPool
from edward.profile import weights
from edward.profile.assertions import own_sentences
from edward.profile.mentions import pack_mentions
from edward.profile.reading import network
from edward.profile.reading.decoding import mentions_in
from edward.profile.reading.gate import Gate
from edward.profile.reading.passages import Passage, passages
from fitting.facts import scoring
from fitting.facts.labelled import Memory, read_lines, read_memories
from fitting.facts.targets import is_telling, targets

FOLDS = 5
JUDGED_EVERY = 4  # of the written lines
States = Callable[[Passage], np.ndarray]
folder = click.Path(path_type=Path)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("cache", type=folder)
@click.argument("folders", type=folder, nargs=-1)
def fit(cache: Path, folders: Sequence[Path]) -> None:
    """Prints figures by cross-validation over memories. The folds' networks together are what ships."""
    memories = [one for each in folders for one in read_memories(each) if one.is_english]
    gate, members, reads, written = fit_readers(memories, cached_states(cache))
    total = Counter()
    for fold in range(FOLDS):
        judges = weights.judges(*scoring.fit_judges(_without(reads, fold) + written))
        for read in reads[fold::FOLDS]:
            total += scoring.counts(read[0], scoring.shown(read, judges))
    print(scoring.report(total))
    save(gate, members, *scoring.fit_judges(reads + written))


@main.command()
@click.argument("cache", type=folder)
@click.argument("memories", type=folder)
def score(cache: Path, memories: Path) -> None:
    """Prints only totals, so it may be run on the memories that are set aside."""
    gate, states, total = Gate(weights.linear_weights()["gate"]), cached_states(cache), Counter()
    for memory in read_memories(memories):
        read = memory, mentions_of(memory.readable(), gate, weights.network_weights(), states)
        total += scoring.counts(memory, scoring.shown(read))
    print(scoring.report(total))


def fit_readers(memories: list[Memory], states: States) -> tuple[dict, list[dict], list, list]:
    """The gate, the networks, and the memories and lines as read by ones that never saw them."""
    from fitting.facts.training import fit_gate, fit_network

    extra = read_lines()
    sentences = [_sentences(memory, memory.readable()) for memory in memories]
    added = [one for memory in extra[::2] for one in _sentences(memory, memory.readable()[-1:])]

    def gate_of(chosen: list[list]) -> dict[str, float]:
        natural = [one for each in chosen for one in each]
        return fit_gate(*zip(*natural, *added, strict=True), len(natural))

    gates = [Gate(gate_of(_without(sentences, fold))) for fold in range(FOLDS)]
    examples = [
        _examples(memory, memory.readable(), gates[place % FOLDS].passes, states)
        for place, memory in enumerate(memories)
    ]
    more = [_examples(memory, memory.readable()[-1:], bool, states) for memory in extra]
    members = [
        fit_network(
            *([one for each in _without(part, fold) for one in each] for part in (examples, more)), fold
        )
        for fold in range(FOLDS)
    ]

    def read(place: int, memory: Memory, last: int = 0) -> scoring.Read:
        lines, fold = memory.readable()[-last:], place % FOLDS
        return memory, mentions_of(lines, gates[fold], [members[fold]], states)

    reads = [read(*each) for each in enumerate(memories)]
    # The memories have few plain statements, so the judges would not learn to trust one.
    written = [read(place, memory, 1) for place, memory in enumerate(extra) if place % JUDGED_EVERY == 0]
    return gate_of(sentences), members, reads, written


def mentions_of(lines: list, gate: Gate, members: Sequence[dict], states: States) -> dict[str, str]:
    def read(passage: Passage) -> list:
        given = network.inputs(passage, states(passage).astype(np.float32))
        return list(mentions_in(passage, network.chances(members, given)))

    return {
        line.id: pack_mentions(
            [one for each in passages(line, earlier, USER.__eq__, gate.passes) for one in read(each)]
        )
        for line, earlier in lines
    }


def cached_states(cache: Path) -> States:
    cache.mkdir(parents=True, exist_ok=True)
    models = ModelPool(Settings(), Home.from_env().cache)

    def states(passage: Passage) -> np.ndarray:
        file = cache / f"{sha256(passage.text.encode()).hexdigest()[:24]}.npy"
        if not file.exists():
            np.save(file, network.word_states(models.get(READER), passage).astype(np.float16))
        return np.load(file)

    return states


def save(gate: dict, members: list[dict], right: dict, outdated: dict) -> None:
    linear = {
        "gate": {name: round(one, 3) for name, one in gate.items()},
        "right": right,
        "outdated": outdated,
    }
    weights.LINEAR_FILE.write_text(json.dumps(linear, ensure_ascii=False, indent=0) + "\n")
    stacked = {name: np.array([one[name] for one in members], np.float16) for name in members[0]}
    np.savez_compressed(weights.NETWORK_FILE, **stacked)


def _sentences(memory: Memory, lines: list) -> list[tuple[str, bool]]:
    return [
        (sentence, is_telling(memory, line, sentence))
        for line, _ in lines
        for sentence in own_sentences(line.text, labelled=True)
    ]


def _examples(memory: Memory, lines: list, passes: Callable[[str], bool], states: States) -> list:
    return [
        (network.inputs(passage, states(passage)), targets(memory, passage))
        for line, earlier in lines
        for passage in passages(
            line, earlier, USER.__eq__, lambda said, line=line: passes(said) or is_telling(memory, line, said)
        )
    ]


def _without(items: list, fold: int) -> list:
    return [one for place, one in enumerate(items) if place % FOLDS != fold]


if __name__ == "__main__":
    main()
