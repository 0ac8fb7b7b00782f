"""What the graph associates with a query."""

import math
from collections import defaultdict
from dataclasses import dataclass
from heapq import nlargest

from edward.config import Settings
from edward.language.languages import detect
from edward.language.tokens import learning_tokens
from edward.memory.concepts import Concepts
from edward.memory.specificity import ranked

ASSOCIATIONS = 8


@dataclass(frozen=True, slots=True)
class Associations:
    seeds: list[str]  # the Concepts that the query names
    links: list[tuple[str, float, str]]  # a Concept, the strength of its link, and the seed that led to it

    @property
    def concepts(self) -> list[str]:
        return [*self.seeds, *(name for name, _, _ in self.links)]


def associate(query: str, concepts: Concepts, lines: int, lived: float, settings: Settings) -> Associations:
    """What SYNAPSE and CHAIN_NEXT link to the query, first what goes with it most beyond chance."""
    known, language = concepts.by_name, detect(query)
    seeds = concepts.seeds(learning_tokens(query, language), language, settings.BUNDLE_SEEDS)
    scores: defaultdict[str, float] = defaultdict(float)
    best: dict[str, tuple[float, str]] = {}
    for seed in map(known.__getitem__, seeds):
        linked = concepts.links[seed.name]
        rarity = math.log1p(lines / seed.count) * concepts.topic_weight(seed.name)
        following = dict(zip(linked.successors, linked.probabilities, strict=True))
        found = ranked(seed.name, linked.synapses(lived, settings), concepts, lines)
        for (name, strength, _, _), _, pull in found:
            if pull and name not in seeds:
                scores[name] += rarity * pull / found[0].pull * (1 + following.pop(name, 0.0))
                best[name] = max(best.get(name, (0.0, "")), (strength, seed.name))
        # CHAIN_NEXT does not fade, so it still leads somewhere when the synapses have gone.
        for name, probability in following.items():
            if name not in seeds and (other := known.get(name)) and other.given_state != "forgotten":
                scores[name] += rarity * probability * other.importance * concepts.topic_weight(name)
                best.setdefault(name, (probability, seed.name))
    top = nlargest(ASSOCIATIONS, sorted(scores), key=scores.__getitem__)
    return Associations(seeds, [(name, *best[name]) for name in top])
