"""How much a Concept says about a mind."""

import math

from edward.language.languages import ENGLISH
from edward.language.terms import terms
from edward.language.thesaurus import thesaurus
from edward.memory.concepts import Concepts
from edward.memory.timeline import Timeline

MENTIONS_SAMPLED = 100
USUAL_PULL = 0.25


def specificity(name: str, concepts: Concepts, timeline: Timeline) -> float:
    """A topic comes up often but in few Moments, while a filler is spread over them all and means little."""
    rows = concepts.rows(name)
    if not (sample := rows[-MENTIONS_SAMPLED:]):
        return 0.0
    moments = len(set(timeline.moment_of[sample].tolist())) * len(rows) / len(sample)
    rarity = math.log((len(timeline.moments) + 1) / min(moments, len(timeline.moments)))
    entry = thesaurus().entry(terms([name], ENGLISH)[0])
    return math.log1p(len(rows)) ** 2 * rarity * (entry.pull if entry else USUAL_PULL)
