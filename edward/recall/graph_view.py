"""A mind small enough to draw: its most specific Concepts, their clearest links, and its days."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from heapq import nlargest
from itertools import chain

from edward.config import Settings
from edward.memory.concepts import Concept, Concepts, Synapse
from edward.memory.specificity import ranked, specificity
from edward.memory.timeline import Summary, Timeline
from edward.replies.explorer import GraphEdge, Stretch

CANDIDATES_A_PLACE = 6
SYNAPSES_DRAWN = 2
STRETCHES = 120


class GraphView:
    def __init__(
        self, concepts: Concepts, timeline: Timeline, lines: int, lived: float, settings: Settings
    ) -> None:
        self._concepts, self._timeline, self._lines = concepts, timeline, lines
        self._lived, self._settings = lived, settings

    def most_specific(self, limit: int, leading: Sequence[str] = ()) -> list[str]:
        """`leading` go first. Each comes with its closest companion, or a large mind shows as lone dots."""
        known, lines = self._concepts.by_name, self._lines

        def promise(concept: Concept) -> float:
            weight = concept.importance * self._concepts.topic_weight(concept.name)
            return weight * math.log1p(concept.count) * math.log1p(lines / max(concept.count, 1))

        wanted = (concept for concept in known.values() if concept.given_state != "forgotten")
        candidates = nlargest(limit * CANDIDATES_A_PLACE, wanted, key=promise)
        chosen: dict[str, None] = {}
        candidates.sort(key=lambda concept: (-self._specificity(concept), concept.name))
        first = [known[name] for name in leading if name in known and known[name].given_state != "forgotten"]
        for concept in [*first, *candidates]:
            companions = [one.concept for one in self._closest(concept) if known[one.concept].count > 1]
            chosen.update(dict.fromkeys([concept.name, *companions[:1]]))
            if len(chosen) >= limit:
                break
        return sorted(
            list(chosen)[:limit],
            key=lambda name: (name not in leading, -self._specificity(known[name]), name),
        )

    def around(self, name: str) -> list[str]:
        """A Concept and its strongest neighbours."""
        if not (concept := self._concepts.by_name.get(name)):
            return []
        return [name, *(synapse.concept for synapse in self._closest(concept))]

    def edges(self, shown: Mapping[str, Concept], in_full: Iterable[str]) -> list[GraphEdge]:
        """Each Concept's closest few synapses and likeliest successor; all of them for those `in_full`."""
        full = set(in_full)
        drawn = chain.from_iterable(self._edges_of(one, shown, one.name in full) for one in shown.values())
        return list({(edge["source"], edge["target"], edge["kind"]): edge for edge in drawn}.values())

    def _edges_of(self, concept: Concept, shown: Mapping[str, Concept], full: bool) -> Iterator[GraphEdge]:
        links = self._concepts.links[concept.name]
        synapses = [synapse for synapse in self._closest(concept) if synapse.concept in shown]
        for name, strength, _, core in synapses[: None if full else SYNAPSES_DRAWN]:
            source, target = sorted((concept.name, name))
            yield {
                "source": source,
                "target": target,
                "kind": "core" if core else "synapse",
                "strength": strength,
            }
        # Where there is much to choose from, a pair that was heard once is chance.
        sparse = full or len(shown) * 2 > len(self._concepts.by_name)
        successors = zip(links.successors, links.probabilities, strict=True)
        for name, probability in list(successors)[: None if full else 1]:
            if name in shown and name != concept.name and (sparse or probability * concept.count > 1.5):
                yield {"source": concept.name, "target": name, "kind": "next", "strength": probability}

    def _closest(self, concept: Concept) -> list[Synapse]:
        synapses = self._concepts.links[concept.name].synapses(self._lived, self._settings)
        return [one.synapse for one in ranked(concept.name, synapses, self._concepts, self._lines)]

    def _specificity(self, concept: Concept) -> float:
        return concept.importance * specificity(concept.name, self._concepts, self._timeline)


def stretches(summaries: Iterable[Summary]) -> list[Stretch]:
    """Moments by day, or by equal runs of days when there are too many days to draw."""
    days: defaultdict[int, list[Summary]] = defaultdict(list)
    for summary in summaries:
        days[summary.start.toordinal()].append(summary)
    width = math.ceil((max(days) - min(days) + 1) / STRETCHES) if len(days) > STRETCHES else 1
    runs: defaultdict[int, list[int]] = defaultdict(list)
    for day in sorted(days):
        runs[day // width].append(day)
    return [_stretch(run, [summary for day in run for summary in days[day]]) for run in runs.values()]


def _stretch(days: list[int], summaries: list[Summary]) -> Stretch:
    lines = sum(summary.lines for summary in summaries)
    return {
        "first": date.fromordinal(days[0]).isoformat(),
        "last": date.fromordinal(days[-1]).isoformat(),
        "lines": lines,
        "valence": sum(summary.vad.valence * summary.lines for summary in summaries) / lines,
    }
