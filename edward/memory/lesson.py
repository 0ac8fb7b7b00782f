"""What a batch of lines teaches: its Concepts, synapses and word order, summed before any is written."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, combinations, pairwise
from typing import NamedTuple

from edward.config import Settings
from edward.language.lexicon import topic_weight
from edward.language.names import name_key
from edward.memory.concepts import Concepts
from edward.memory.fading import fading
from edward.memory.timeline import Timeline
from edward.model import Line

Pair = tuple[str, str]
Wanted = Callable[[Pair], bool]
# A line with no salience still shows that its words go together, and fading divides by strength.
LEAST_GAIN = 1e-6
NAME_REACH = 12  # tokens on either side
LEAST_TOPIC = 0.5


class Taught(NamedTuple):
    line: Line
    names: tuple[str, ...]  # its tokens, with the user's aliases applied
    moment: int

    def pairs(self, settings: Settings) -> set[Pair]:
        """The synapses that it strengthens, each with its smaller name first. A path joins step to step."""
        names, is_path = self.names, self.line.kind == "path"
        if not is_path and len(distinct := set(names)) <= settings.SYNAPSE_ALL_PAIRS_TOKENS:
            return set(combinations(sorted(distinct), 2))
        steps = range(1, (1 if is_path else settings.SYNAPSE_WINDOW) + 1)
        near = chain(*(zip(names, names[step:], strict=False) for step in steps), self._around_names())
        return {(one, other) if one < other else (other, one) for one, other in near if one != other}

    def _around_names(self) -> Iterator[Pair]:
        """What is said of someone is seldom the very next word, so a name reaches further, to topics."""
        tokens, named = self.line.reading.tokens, {name_key(one.written) for one in self.line.reading.names}
        for place in (place for place, token in enumerate(tokens) if token in named):
            for at in range(max(place - NAME_REACH, 0), min(place + NAME_REACH + 1, len(tokens))):
                if tokens[at] in named or topic_weight(tokens[at]) >= LEAST_TOPIC:
                    yield self.names[place], self.names[at]


def taught_by(rows: Iterable[int], timeline: Timeline, concepts: Concepts) -> list[Taught]:
    """What some rows teach, in order of arrival."""
    batch = [
        Taught(line := timeline.lines[row], concepts.taught_by(line), timeline.moment_of.item(row))
        for row in rows
    ]
    return sorted(batch, key=lambda taught: taught.line.seq)


@dataclass(slots=True)
class Gain:
    """What one synapse gains, as of the lived time of the last line that adds to it."""

    lived: float
    count: int = 0
    strength: float = 0.0
    core: bool = False
    moments: set[int] = field(default_factory=set)


@dataclass(slots=True)
class Footprint:
    """The Concepts and edges that some lines touch."""

    concepts: set[str] = field(default_factory=set)
    synapses: set[Pair] = field(default_factory=set)
    chains: set[Pair] = field(default_factory=set)

    def include(self, taught: Taught, settings: Settings) -> None:
        self.concepts.update(taught.names)
        self.synapses.update(taught.pairs(settings))
        self.chains.update(pairwise(taught.names))

    def include_change(self, before: Taught, after: Taught, settings: Settings) -> None:
        """Only what differs between two ways of naming one line's tokens."""
        was, now = Counter(pairwise(before.names)), Counter(pairwise(after.names))
        chains, synapses = {*(was - now), *(now - was)}, before.pairs(settings) ^ after.pairs(settings)
        self.chains |= chains
        self.synapses |= synapses
        self.concepts.update(set(before.names) ^ set(after.names), *chains, *synapses)


@dataclass(slots=True)
class Lesson:
    concepts: defaultdict[str, list[Line]] = field(default_factory=lambda: defaultdict(list))
    synapses: dict[Pair, Gain] = field(default_factory=dict)
    chains: Counter[Pair] = field(default_factory=Counter)
    involved: dict[int, tuple[str, set[str]]] = field(default_factory=dict)  # a Moment: one line, its names

    def involve(self, line: Line, names: Iterable[str], moment: int) -> None:
        self.involved.setdefault(moment, (line.id, set()))[1].update(names)


def lesson_from(batch: Sequence[Taught], settings: Settings) -> Lesson:
    """Sums `batch`, which is in order of arrival."""
    lesson = edges_from(batch, settings)
    for line, names, moment in batch:
        for name in set(names):
            lesson.concepts[name] += [line] * line.times
        lesson.involve(line, names, moment)
    return lesson


def edges_from(
    batch: Iterable[Taught], settings: Settings, synapses: Wanted | None = None, chains: Wanted | None = None
) -> Lesson:
    """Sums the edges alone: all of them, or those that `synapses` and `chains` accept."""
    lesson = Lesson()
    for taught in (one for one in batch for _ in range(one.line.times)):
        lesson.chains.update(filter(chains, pairwise(taught.names)))
        for pair in filter(synapses, taught.pairs(settings)):
            gain = lesson.synapses.get(pair) or lesson.synapses.setdefault(pair, Gain(taught.line.lived))
            _reinforce(gain, taught.line, taught.moment, settings)
    return lesson


def _reinforce(gain: Gain, line: Line, moment: int, settings: Settings) -> None:
    if line.lived > gain.lived:
        if not gain.core:
            gain.strength = fading(line.lived - gain.lived, settings)(gain.strength)
        gain.lived = line.lived
    gain.count += 1
    gain.strength += max(settings.SYNAPSE_BASE_DELTA * line.salience, LEAST_GAIN)
    if not gain.core:
        gain.moments.add(moment)
        widely_seen = len(gain.moments) >= settings.CORE_SYNAPSE_MIN_MOMENTS
        gain.core = widely_seen and gain.strength >= settings.CORE_SYNAPSE_MIN_STRENGTH
