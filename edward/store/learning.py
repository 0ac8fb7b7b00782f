"""What learning, recall and sleep write to a mind's graph, and how far learning has got."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from edward.language.lexicon import topic_weight
from edward.memory.lesson import Footprint, Lesson, Pair
from edward.memory.scoped_concepts import TOP_LINKS
from edward.model import EntityKind, Line, Progress
from edward.store.repository import Repository
from edward.store.rows import progress_from, progress_properties

SETTLE_CONCEPTS = 500
WIPE_EDGES = 20_000


class SweptConcept(NamedTuple):
    name: str
    lived: float
    state: str
    given_state: str | None
    importance: float
    synapses: int  # how many it has left
    faded: int
    scaled_down: int
    pruned: list[str]  # the other ends


class Settled(NamedTuple):
    """A Concept that has just been settled, with the kind and label that it had until now."""

    name: str
    kind: EntityKind | None
    label: str | None
    given_kind: EntityKind | None


class LearningRepository(Repository):
    def lock(self) -> tuple[Progress, int] | None:
        """Makes this transaction the one that changes the graph. Also gives the last delete's revision."""
        return next(((progress_from(row), erased) for row, erased in self._run("learning/lock")), None)

    def save(self, progress: Progress) -> None:
        self._run("learning/save", progress=progress_properties(progress))

    def teach(self, lesson: Lesson) -> list[Pair]:
        """Step 8. Returns the synapses that are strong enough to become core."""
        [[strong]] = self._run("learning/teach", lesson=_lesson_row(lesson), **self._fading())
        return [(source, target) for source, target in strong]

    def unteach(self, footprint: Footprint) -> None:
        self._run("learning/unteach", scope=footprint_row(footprint))

    def promote(self, pairs: Sequence[Pair], seq: int) -> None:
        self._run("learning/promote", core={"pairs": pairs}, seq=seq)

    def settle_some(self, version: int, lived: float) -> list[Settled]:
        """Brings the probabilities and top links of up to `SETTLE_CONCEPTS` changed Concepts up to date."""
        asked = {"limit": SETTLE_CONCEPTS, "top": TOP_LINKS, "version": version, "lived": lived}
        return [
            Settled(*row) for row in self._run("learning/settle", **asked, **self._fading())[0]["settled"]
        ]

    def wipe_some(self) -> bool:
        """Deletes a share of the Concepts and their edges. False when none was left."""
        return bool(self._run("learning/wipe", limit=WIPE_EDGES)[0]["found"])

    def strengthen(self, concepts: Collection[str], pairs: Mapping[Pair, int], lived: float) -> None:
        """Wakes Concepts that were recalled, and strengthens the pairs that were recalled together."""
        settings = self._settings
        gains = [[*pair, times * settings.RECALL_SYNAPSE_DELTA] for pair, times in pairs.items()]
        cap = settings.RECALL_SYNAPSE_CAP * settings.CORE_SYNAPSE_MIN_STRENGTH
        recalled = {"concepts": list(concepts), "pairs": gains}
        self._run("learning/strengthen", recalled=recalled, cap=cap, lived=lived, **self._fading())

    def fade_page(self, after: str, limit: int, lived: float, leeway: float, dry: bool) -> list[SweptConcept]:
        asked = {"after": after, "limit": limit, "lived": lived, "leeway": leeway, "dry": dry}
        return [SweptConcept(*row) for row in self._run("sleep/synapses", **asked, **self._fading())]

    def set_states(self, states: Mapping[str, str]) -> None:
        self._run("sleep/concept_states", states=list(states.items()))

    def note_sleep(self, now: float) -> None:
        self._run("sleep/slept", now=now)


def footprint_row(footprint: Footprint) -> dict[str, Any]:
    return {
        "concepts": sorted(footprint.concepts),
        "synapses": sorted(footprint.synapses),
        "chains": sorted(footprint.chains),
    }


def _lesson_row(lesson: Lesson) -> dict[str, Any]:
    place = {name: number for number, name in enumerate(lesson.concepts)}
    return {
        "concepts": [_concept_row(name, lines) for name, lines in lesson.concepts.items()],
        "synapses": [
            [place[source], place[target], gain.count, gain.strength, gain.lived, gain.core]
            for (source, target), gain in lesson.synapses.items()
        ],
        "chains": [
            [place[source], place[target], count] for (source, target), count in lesson.chains.items()
        ],
        "involved": [
            {"line": line, "concepts": [place[name] for name in names if name in place]}
            for line, names in lesson.involved.values()
        ],
    }


def _concept_row(name: str, lines: list[Line]) -> dict[str, Any]:
    valence, arousal, dominance = map(sum, zip(*[line.vad for line in lines], strict=True))
    sums = {"valence": valence, "arousal": arousal, "dominance": dominance}
    lived = max([line.lived for line in lines])
    return {"name": name, "count": len(lines), "lived": lived, "topic": topic_weight(name), **sums}
