"""How much a Concept says about a mind, and how much it says that two of them meet."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from edward.memory.concepts import Concepts, Synapse
from edward.memory.timeline import Timeline

MENTIONS_SAMPLED = 100
# Lines added to the mind's own, or in a mind of one line nothing would meet more often than chance.
PRIOR_LINES = 10
# A pair that meets no more than chance keeps this much, so that such pairs still rank by their strength.
LEAST_SURPRISE = 0.02
# One meeting may be an accident, so this is taken off each pair's count.
DISCOUNT = 0.5


class Association(NamedTuple):
    synapse: Synapse
    lift: float
    pull: float  # what it is ranked by


def specificity(name: str, concepts: Concepts, timeline: Timeline) -> float:
    """A topic comes up often but in few Moments, while a filler is spread over them all and means little."""
    rows = concepts.rows(name)
    if not (sample := rows[-MENTIONS_SAMPLED:]):
        return 0.0
    moments = len(set(timeline.moment_of[sample].tolist())) * len(rows) / len(sample)
    rarity = math.log1p(len(timeline.moments) / min(moments, len(timeline.moments)))
    return math.log1p(len(rows)) ** 2 * rarity * math.pow(concepts.topic_weight(name), 1.5)


def lift(together: int, one: int, other: int, lines: int) -> float:
    """How many times more often than chance two Concepts, in `one` and `other` lines, share a line."""
    return together * (lines + PRIOR_LINES) / max(one * other, 1)


def surprise(together: int, lifted: float) -> float:
    """What each meeting of a pair is worth."""
    return max(math.log(lifted), LEAST_SURPRISE) * (1 - DISCOUNT / together)


def ranked(name: str, synapses: Iterable[Synapse], concepts: Concepts, lines: int) -> list[Association]:
    """Some synapses of a Concept, first those that are strong, beyond chance, and lead to a topic."""
    known, found = concepts.by_name, []
    own = known[name].count if name in known else 0
    for synapse in synapses:
        if (other := known.get(synapse.concept)) and other.given_state != "forgotten":
            lifted = lift(synapse.times, own, other.count, lines)
            weight = other.importance * concepts.topic_weight(other.name)
            found.append(
                Association(synapse, lifted, synapse.strength * surprise(synapse.times, lifted) * weight)
            )
    return sorted(found, key=lambda one: (-one.pull, one.synapse.concept))
