"""Communities of Concepts, and how what the user said of one passes to its successor."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from hashlib import blake2b
from heapq import nlargest

import numpy as np

from edward.memory.concepts import Concept, Links
from edward.model import Region

MOST_CONCEPTS = 20_000
ENOUGH_CONCEPTS = 200
MOST_REGIONS = 40
LEAST_WORDS = 3
KNOWN_BY_WORDS = 20
LEAST_OVERLAP = 0.25


def find_regions(
    concepts: Sequence[Concept], links_of: Mapping[str, Links], rank: Callable[[list[str]], list[str]]
) -> list[Region]:
    """Louvain communities over the strongest synapses, the largest first. `rank` orders their words."""
    # Only sleep needs these, and they take a third of a second to import.
    from scipy.sparse import csr_matrix
    from sknetwork.clustering import Louvain

    kept = nlargest(MOST_CONCEPTS, concepts, key=lambda concept: (concept.count, concept.name))
    # A word that was said once shows only which line it was in, unless the mind has few others.
    if len(repeated := [concept for concept in kept if concept.count > 1]) >= ENOUGH_CONCEPTS:
        kept = repeated
    place = {concept.name: number for number, concept in enumerate(kept)}
    # Dividing by the counts keeps common words from gluing every region together.
    links = [
        (number, place[name], strength / math.sqrt(concept.count * kept[place[name]].count))
        for number, concept in enumerate(kept)
        for name, strength in zip(
            links_of[concept.name].neighbours, links_of[concept.name].strengths, strict=True
        )
        if name in place
    ]
    if not links:
        return []
    sources, targets, weights = zip(*links, strict=True)
    graph = csr_matrix((weights, (sources, targets)), shape=(len(kept), len(kept)))
    graph = graph.maximum(graph.T)
    labels = Louvain(return_probs=False, return_aggregate=False, random_state=0).fit_predict(graph)
    regions = []
    for label in np.argsort(-np.bincount(labels), kind="stable")[:MOST_REGIONS]:
        words = rank([kept[member].name for member in np.flatnonzero(labels == label)])
        if len(words) >= LEAST_WORDS:
            regions.append(Region(blake2b(words[0].encode(), digest_size=3).hexdigest(), words))
    return regions


def inherit(found: Sequence[Region], before: Sequence[Region]) -> list[Region]:
    """Gives each earlier region's id and name to the new one most like it. One that the user named or
    deleted, and that has no successor, stays as it was."""
    members = [set(region.words) for region in found]
    likeness = sorted(
        (
            -len(words.intersection(old.words[:KNOWN_BY_WORDS])) / min(len(old.words), KNOWN_BY_WORDS),
            at,
            old.id,
        )
        for old in before
        if old.words
        for at, words in enumerate(members)
    )
    waiting, heirs = {old.id: old for old in before}, dict[int, Region]()
    for overlap, at, old_id in sorted(likeness, key=lambda like: not waiting[like[2]].is_authored):
        if -overlap >= LEAST_OVERLAP and at not in heirs and old_id in waiting:
            heirs[at] = replace(waiting.pop(old_id), words=found[at].words)
    regions = [*heirs.values(), *(old for old in waiting.values() if old.is_authored)]
    taken = {region.id for region in regions}
    for at, region in enumerate(found):
        if at not in heirs:
            while region.id in taken:
                region = replace(region, id=blake2b(region.id.encode(), digest_size=3).hexdigest())
            taken.add(region.id)
            regions.append(region)
    return regions
