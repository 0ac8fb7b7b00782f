"""What a line calls to mind, and how that feels as a whole."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice

from edward.config import Settings
from edward.memory.concepts import Concepts
from edward.memory.timeline import Moment, RecallContext, Timeline
from edward.model import Vad

CONTEXT_NAMES = 6


@dataclass(frozen=True, slots=True)
class Bundle:
    seeds: list[str]
    neighbours: dict[str, float]  # with their strength, strongest first
    predicted: dict[str, float]  # with their probability, likeliest first
    moments: list[Moment]

    def context(self) -> RecallContext:
        parts = {
            "Concepts": self.seeds[:CONTEXT_NAMES],
            "Associated": list(self.neighbours)[:CONTEXT_NAMES],
            "Expected next": list(self.predicted)[:CONTEXT_NAMES],
            "Moments": [moment.id for moment in self.moments],
        }
        text = " ".join(f"{label}: {', '.join(names)}." for label, names in parts.items() if names)
        recalled = [name for names in parts.values() for name in names]
        return RecallContext(text or "Nothing came to mind.", recalled)


def gather(
    tokens: Sequence[str],
    language: str,
    concepts: Concepts,
    timeline: Timeline,
    lived: float,
    settings: Settings,
) -> Bundle:
    known, width = concepts.by_name, settings.BUNDLE_WIDTH
    seeds = concepts.seeds(tokens, language, settings.BUNDLE_SEEDS)
    neighbours: dict[str, float] = {}
    predicted: dict[str, float] = {}
    for linked in map(concepts.links.__getitem__, seeds):
        synapses = (one[:2] for one in linked.synapses(lived, settings) if one.concept not in seeds)
        successors = zip(linked.successors, linked.probabilities, strict=True)
        for found, links in ((neighbours, synapses), (predicted, successors)):
            for name, weight in islice(links, width):
                if name in known and weight > found.get(name, 0.0):
                    found[name] = weight
    # A rare Concept says more about a Moment than a common one does.
    votes: defaultdict[int, float] = defaultdict(float)
    for name in dict.fromkeys([*seeds, *neighbours, *predicted]):
        rows = concepts.rows(name)
        for number in {timeline.moment_of.item(row) for row in rows[-width:]}:
            votes[number] += (2 if name in seeds else 1) / len(rows)
    moments = [timeline.moments[number] for number in nlargest(width, votes, key=votes.__getitem__)]
    return Bundle(seeds, _heaviest_first(neighbours), _heaviest_first(predicted), moments)


def bundle_vad(bundle: Bundle, concepts: Concepts, settings: Settings) -> Vad | None:
    """The weighted mean of all that came to mind, or None when nothing did."""
    known = concepts.by_name
    weighed = [(known[name].vad, settings.RECALL_AGG_SEED_CONCEPT) for name in bundle.seeds]
    for name, strength in bundle.neighbours.items():
        weighed.append((known[name].vad, min(strength, 1.0) * settings.RECALL_AGG_SYNAPSE_STRENGTH_MULT))
    for name, probability in bundle.predicted.items():
        weighed.append((known[name].vad, probability * settings.RECALL_AGG_CHAIN_NEXT))
    for summary in (moment.summary for moment in bundle.moments):
        weight = (
            settings.RECALL_AGG_MEMORY_MOMENT if summary.is_memory(settings) else settings.RECALL_AGG_MOMENT
        )
        weighed.append((summary.vad, weight))
    total = sum(weight for _, weight in weighed)
    if not total:
        return None
    return Vad(*(sum([vad[axis] * weight for vad, weight in weighed]) / total for axis in range(3)))


def _heaviest_first(weights: dict[str, float]) -> dict[str, float]:
    return dict(sorted(weights.items(), key=lambda item: -item[1]))
