"""Spreads activation from some Concepts, and keeps the best path to each that it reaches."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest

BEAM = 8  # Concepts that pass activation on, at each step
CARRY = 0.8  # the share that one step passes on

Pulls = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True, slots=True)
class Thought:
    path: tuple[str, ...]
    activation: float


def spread(seeds: Sequence[str], depth: int, pulls_of: Callable[[list[str]], Pulls]) -> list[Thought]:
    """The most active first. `pulls_of` gives, for some Concepts, how hard each pulls its neighbours."""
    reached = {seed: Thought((seed,), 1.0) for seed in seeds}
    frontier = list(seeds)
    for _ in range(depth):
        fresh: dict[str, Thought] = {}
        for name, pulls in pulls_of(frontier).items():
            source, hardest = reached[name], max(pulls.values(), default=0.0)
            for other in (other for other, pull in pulls.items() if pull > 0 and other not in reached):
                thought = Thought((*source.path, other), source.activation * CARRY * pulls[other] / hardest)
                if other not in fresh or thought.activation > fresh[other].activation:
                    fresh[other] = thought
        reached |= fresh
        if not (frontier := nlargest(BEAM, fresh, key=lambda name: reached[name].activation)):
            break
    thoughts = (thought for thought in reached.values() if len(thought.path) > 1)
    return sorted(thoughts, key=lambda thought: (-thought.activation, thought.path))


def choose(thoughts: Sequence[Thought], most: int) -> list[Thought]:
    """The most active, but with half the places shared among the depths, or the first step would take all."""
    depths: defaultdict[int, list[Thought]] = defaultdict(list)
    for thought in thoughts:
        depths[len(thought.path)].append(thought)
    share = max(most // (2 * len(depths) or 1), 1)
    assured = [thought for at_depth in depths.values() for thought in at_depth[:share]]
    return sorted(list(dict.fromkeys([*assured, *thoughts]))[:most], key=lambda thought: -thought.activation)
