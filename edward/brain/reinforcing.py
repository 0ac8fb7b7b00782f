"""What a recall associates with its query, and how using a memory strengthens it."""

import math
import threading
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import combinations
from typing import Any

from edward.brain.background import tried_again_later
from edward.brain.core import Core
from edward.brain.lease import Lease
from edward.brain.mind import Mind
from edward.ingest.lesson import Pair
from edward.language.languages import detect
from edward.language.tokens import learning_tokens
from edward.memory.fading import fading_parameters

ASSOCIATIONS = 8
RECALLED_TOGETHER = 6
GATHER_SECONDS = 1.0


@dataclass(frozen=True, slots=True)
class Associations:
    seeds: list[str]  # the Concepts that the query names
    links: list[tuple[str, float, str]]  # a Concept, the strength of its link, and the seed that led to it


@dataclass(slots=True)
class Uses:
    lines: Counter[str] = field(default_factory=Counter)
    pairs: Counter[Pair] = field(default_factory=Counter)
    concepts: set[str] = field(default_factory=set)


class Reinforcing(Core):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # By a mind's name and uid, so that they outlast its leaving memory.
        self._noted: dict[tuple[str, str], Uses] = {}
        self._noting = threading.Lock()
        self._counting = threading.Thread(target=self._keep_writing_uses, name="uses", daemon=True)

    def start(self) -> None:
        super().start()
        self._counting.start()

    def close(self) -> None:
        self.closing.set()
        if self._counting.is_alive():
            self._counting.join()
        super().close()

    def associate(self, mind: Mind, query: str) -> Associations:
        """What SYNAPSE and CHAIN_NEXT link to the query, the most telling first. Call it while reading."""
        settings, known, language = self.settings, mind.concepts.by_name, detect(query)
        seeds = mind.concepts.seeds(learning_tokens(query, language), language, settings.BUNDLE_SEEDS)
        lived, lines = self.lived(mind), len(mind.timeline.lines)
        telling: defaultdict[str, float] = defaultdict(float)
        best: dict[str, tuple[float, str]] = {}
        for seed in map(known.__getitem__, seeds):
            links = dict(seed.synapses(lived, settings))
            following = dict(zip(seed.successors, seed.probabilities, strict=True))
            strongest = max(links.values(), default=1.0)
            rarity = math.log1p(lines / seed.count)
            for name in (links.keys() | following.keys()).difference(seeds):
                if (other := known.get(name)) and other.given_state != "forgotten":
                    pull = links.get(name, 0.0) / strongest + following.get(name, 0.0)
                    telling[name] += pull * rarity * math.log1p(lines / other.count) * other.importance
                    best[name] = max(
                        best.get(name, (0.0, "")), (links.get(name) or following[name], seed.name)
                    )
        top = nlargest(ASSOCIATIONS, sorted(telling), key=telling.__getitem__)
        return Associations(seeds, [(name, *best[name]) for name in top])

    def reinforce(self, mind: Mind, line_ids: Sequence[str], associations: Associations) -> None:
        """Notes that lines and Concepts were recalled together. It is written soon, off the reply's path."""
        if not line_ids:
            return
        names = [*associations.seeds, *(name for name, _, _ in associations.links)][:RECALLED_TOGETHER]
        with self._noting:
            uses = self._noted.setdefault((mind.head.name, mind.uid), Uses())
            uses.lines.update(line_ids)
            uses.pairs.update(combinations(sorted(names), 2))
            uses.concepts.update(names)

    def write_uses(self, mind: Mind) -> None:
        """Writes the uses that have been noted. It raises no revision. Hold none of the mind's locks."""
        with mind.part(_turn_to_write):
            if not (noted := self._take_uses(mind.head.name, mind.uid)):
                return
            often = self.learner.leased(mind, lambda mind, lease: self.strengthen(mind, lease, noted)) or {}
            with mind.lock:
                for line_id, times in often.items():
                    mind.timeline.note_uses(line_id, times)

    def _take_uses(self, name: str, uid: str) -> Uses | None:
        with self._noting:
            return self._noted.pop((name, uid), None)

    def _keep_writing_uses(self) -> None:
        """One thread serves all minds, so that uses never take more than one connection from the callers."""
        last = False
        while not last:
            last = self.closing.wait(GATHER_SECONDS)
            with self._noting:
                waiting = list(self._noted)
            with tried_again_later("Counting uses"):
                for name, uid in waiting:
                    if (mind := self.minds.get(name)).uid == uid:
                        self.write_uses(mind)
                    else:
                        self._take_uses(name, uid)

    def strengthen(self, mind: Mind, lease: Lease, uses: Uses) -> dict[str, int]:
        settings, lived = self.settings, self.lived(mind)
        recalled = {
            "lines": list(uses.lines.items()),
            "concepts": list(uses.concepts),
            "pairs": [[*pair, times * settings.RECALL_SYNAPSE_DELTA] for pair, times in uses.pairs.items()],
        }
        cap = settings.RECALL_SYNAPSE_CAP * settings.CORE_SYNAPSE_MIN_STRENGTH
        lease.run(
            "learning/strengthen", recalled=recalled, cap=cap, lived=lived, **fading_parameters(settings)
        )
        often = lease.run("lines/use", recalled=recalled, lived=lived, often=settings.MEMORY_MIN_USES)
        return {row["id"]: row["uses"] for row in often}


def _turn_to_write(mind: Mind) -> threading.Lock:
    return threading.Lock()
