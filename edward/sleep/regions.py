"""Communities of Concepts, and how what the user said of one passes to its successor."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from hashlib import blake2b
from heapq import nlargest
from itertools import takewhile
from statistics import median

from edward.config import Settings
from edward.memory.concepts import Concepts
from edward.memory.specificity import lift, ranked, surprise
from edward.memory.timeline import NONE, Timeline
from edward.model import Region

Link = tuple[str, str, float]

MOST_CONCEPTS = 5000
ENOUGH_CONCEPTS = 30
LEAST_TOPIC = 0.4
TALK_LINES = 20_000  # the latest
TALK_REACH = 4
SHORT_TOKENS = 8
RESOLUTION = 1.0
MOST_REGIONS = 40
LEAST_WORDS = 3
KNOWN_BY_WORDS = 20
LEAST_OVERLAP = 0.25


def links_between(
    concepts: Concepts, timeline: Timeline, lines: int, lived: float, settings: Settings
) -> list[Link]:
    """What joins a mind's commonest topics, weighed by how far beyond chance they meet."""
    known = concepts.by_name
    topics = [name for name in known if concepts.topic_weight(name) >= LEAST_TOPIC]
    # A word that was said once shows only which line it was in, unless the mind has few others.
    if len(repeated := [name for name in topics if known[name].count > 1]) >= ENOUGH_CONCEPTS:
        topics = repeated
    kept = set(nlargest(MOST_CONCEPTS, topics, key=lambda name: (known[name].count, name)))
    synapses = [
        (name, one.synapse.concept, one.pull * concepts.topic_weight(name))
        for name in sorted(kept)
        for one in ranked(name, concepts.links[name].synapses(lived, settings), concepts, lines)
        if one.pull and one.synapse.concept in kept
    ]
    usual = median(weight for *_, weight in synapses) if synapses else 1.0
    joined = {frozenset(link[:2]) for link in synapses}
    talk = [
        (
            one,
            other,
            usual * times * surprise(times, lift(times, known[one].count, known[other].count, lines)) / 2,
        )
        for (one, other), times in sorted(_met_in_talk(concepts, timeline, kept).items())
        if frozenset((one, other)) not in joined
    ]
    return synapses + talk


def _met_in_talk(concepts: Concepts, timeline: Timeline, kept: set[str]) -> Counter[tuple[str, str]]:
    """A chat spreads one subject over several short messages, so its topics seldom share a synapse."""
    met, lines = Counter[tuple[str, str]](), timeline.lines
    for row in nlargest(TALK_LINES, lines):
        run = [lines[row]]
        while len(run) <= TALK_REACH and (row := timeline.before.item(row)) != NONE:
            run.append(lines[row])
        run = list(takewhile(lambda line: len(line.reading.tokens) <= SHORT_TOKENS, run))
        if len({line.speaker for line in run}) > 1:
            own, *earlier = (kept.intersection(concepts.taught_by(line)) for line in run)
            others = set[str]().union(*earlier) - own
            met.update((min(one, other), max(one, other)) for one in own for other in others)
    return met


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
