"""Communities of Concepts, and how what the user said of one passes to its successor."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from hashlib import blake2b
from heapq import nlargest

from edward.config import Settings
from edward.memory.concepts import Concepts
from edward.memory.specificity import ranked
from edward.model import Region

Link = tuple[str, str, float]

MOST_CONCEPTS = 5000
ENOUGH_CONCEPTS = 30
LEAST_TOPIC = 0.4
RESOLUTION = 1.0
MOST_REGIONS = 40
LEAST_WORDS = 3
KNOWN_BY_WORDS = 20
LEAST_OVERLAP = 0.25


def links_between(concepts: Concepts, lines: int, lived: float, settings: Settings) -> list[Link]:
    """The synapses among a mind's commonest topics, weighed by how far beyond chance their ends meet."""
    known = concepts.by_name
    topics = [name for name in known if concepts.topic_weight(name) >= LEAST_TOPIC]
    # A word that was said once shows only which line it was in, unless the mind has few others.
    if len(repeated := [name for name in topics if known[name].count > 1]) >= ENOUGH_CONCEPTS:
        topics = repeated
    kept = set(nlargest(MOST_CONCEPTS, topics, key=lambda name: (known[name].count, name)))
    return [
        (name, one.synapse.concept, one.pull * concepts.topic_weight(name))
        for name in sorted(kept)
        for one in ranked(name, concepts.links[name].synapses(lived, settings), concepts, lines)
        if one.pull and one.synapse.concept in kept
    ]


def find_regions(links: Sequence[Link], rank: Callable[[list[str]], list[str]]) -> list[Region]:
    """Louvain communities, the largest first. `rank` orders their words."""
    # Only sleep needs it, and it takes a fifth of a second to import.
    import networkx

    # Numbers, unlike strings, fall in the same order in every process's sets, so the result is repeatable.
    names = sorted({name for link in links for name in link[:2]})
    number = {name: place for place, name in enumerate(names)}
    graph = networkx.Graph((number[one], number[other], {"weight": weight}) for one, other, weight in links)
    communities = (
        networkx.community.louvain_communities(graph, resolution=RESOLUTION, seed=0) if links else []
    )
    regions = []
    for members in sorted(communities, key=len, reverse=True)[:MOST_REGIONS]:
        words = rank([names[member] for member in sorted(members)])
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
