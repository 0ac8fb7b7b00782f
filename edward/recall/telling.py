"""How much a Concept says about a mind."""

import math

from edward.language.terms import terms
from edward.language.thesaurus import thesaurus
from edward.language.tongue import ENGLISH
from edward.recall.concepts import Concepts
from edward.recall.timeline import Timeline

MENTIONS_SAMPLED = 100
USUAL_PULL = 0.25


def telling(name: str, concepts: Concepts, timeline: Timeline) -> float:
    """A topic comes up often but in few Moments, while a filler is spread over them all and means little."""
    rows = concepts.rows(name)
    if not (sample := rows[-MENTIONS_SAMPLED:]):
        return 0.0
    moments = len(set(timeline.moment_of[sample].tolist())) * len(rows) / len(sample)
    rarity = math.log((len(timeline.moments) + 1) / min(moments, len(timeline.moments)))
    entry = thesaurus().entry(terms([name], ENGLISH)[0])
    return math.log1p(len(rows)) ** 2 * rarity * (entry.pull if entry else USUAL_PULL)
