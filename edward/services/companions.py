"""The names and topics that share an entity's lines more often than chance would have it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from edward.language.lexicon import topic_weight
from edward.memory.entities import Entity
from edward.memory.specificity import lift, surprise
from edward.model import EntityKind
from edward.services.highlights import Highlights

LINES_WEIGHED = 2000
LEAST_TOPIC = 0.3
FEW_LINES = 12  # with more than this, what shares only one line is left out


class Company(NamedTuple):
    score: float
    name: str
    kind: EntityKind | None  # None for a topic
    concepts: Sequence[str]
    lines: int  # that it shares
    lift: float
    best: int  # the most prominent row that it shares


def company(highlights: Highlights, entity: Entity, rows: Sequence[int], once: bool = False) -> list[Company]:
    """The strongest first. `rows` are in order of time. With `once`, one shared line is always enough."""
    view, named, rows = highlights.view, highlights.entities.by_concept, rows[-LINES_WEIGHED:]
    shared = defaultdict[Entity | str, list[int]](list)
    for row in rows:
        taught = view.concepts.taught_by(view.timeline.lines[row])
        for other in {named.get(name, name) for name in taught if name not in entity.concepts}:
            shared[other].append(row)
    found = []
    for other, both in shared.items():
        if isinstance(other, str):
            known = view.concepts.by_name.get(other)
            weight = 0.0 if known and known.given_state == "forgotten" else topic_weight(other)
            name, kind, concepts, count = other, None, [other], len(view.concepts.rows(other))
        else:
            weight, name, kind, concepts = 1.0, other.name, other.kind, [*other.concepts]
            count = len(other.mentions)
        if weight >= LEAST_TOPIC and (once or len(both) > 1 or len(rows) <= FEW_LINES):
            times, best = lift(len(both), len(rows), count, view.size), max(both, key=highlights.scores.item)
            # Among words that were said once, those of a prominent line say most.
            prominence = 4 + min(max(highlights.scores.item(best), 0), 4)
            score = len(both) * surprise(len(both), times) * weight * prominence
            found.append(Company(score, name, kind, concepts, len(both), times, best))
    return sorted(found, key=lambda one: (-one.score, one.name))
