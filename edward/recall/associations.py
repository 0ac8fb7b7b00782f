"""What the graph associates with a query."""

import math
from collections import defaultdict
from dataclasses import dataclass
from heapq import nlargest

from edward.config import Settings
from edward.language.languages import detect
from edward.language.tokens import learning_tokens
from edward.memory.concepts import Concepts

ASSOCIATIONS = 8


@dataclass(frozen=True, slots=True)
class Associations:
    seeds: list[str]  # the Concepts that the query names
    links: list[tuple[str, float, str]]  # a Concept, the strength of its link, and the seed that led to it

    @property
    def concepts(self) -> list[str]:
        return [*self.seeds, *(name for name, _, _ in self.links)]


def associate(query: str, concepts: Concepts, lines: int, lived: float, settings: Settings) -> Associations:
    """What SYNAPSE and CHAIN_NEXT link to the query, the most specific first."""
    known, language = concepts.by_name, detect(query)
    seeds = concepts.seeds(learning_tokens(query, language), language, settings.BUNDLE_SEEDS)
    scores: defaultdict[str, float] = defaultdict(float)
    best: dict[str, tuple[float, str]] = {}
    for seed in map(known.__getitem__, seeds):
        linked = concepts.links[seed.name]
        links = dict(linked.synapses(lived, settings))
        following = dict(zip(linked.successors, linked.probabilities, strict=True))
        strongest = max(links.values(), default=1.0)
        rarity = math.log1p(lines / seed.count)
        for name in (links.keys() | following.keys()).difference(seeds):
            if (other := known.get(name)) and other.given_state != "forgotten":
                pull = links.get(name, 0.0) / strongest + following.get(name, 0.0)
                scores[name] += pull * rarity * math.log1p(lines / other.count) * other.importance
                best[name] = max(best.get(name, (0.0, "")), (links.get(name) or following[name], seed.name))
    top = nlargest(ASSOCIATIONS, sorted(scores), key=scores.__getitem__)
    return Associations(seeds, [(name, *best[name]) for name in top])
