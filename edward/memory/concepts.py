"""A mind's Concepts in memory: their strongest links, the lines that mention them, and lookup by word."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from edward.config import Settings
from edward.language.languages import stem
from edward.language.lexicon import topic_weight
from edward.language.names import name_key
from edward.language.words import fold
from edward.memory.fading import fading
from edward.model import EntityKind, Line, Named, Vad

BYTES_A_CONCEPT = 1500


@dataclass(frozen=True, slots=True)
class Concept:
    name: str
    count: int
    vad: Vad
    importance: float
    given_state: str | None
    given_kind: EntityKind | None = None


class Synapse(NamedTuple):
    concept: str  # its other end
    strength: float  # now
    times: int  # how many lines taught it
    core: bool


@dataclass(frozen=True, slots=True)
class Links:
    """A Concept's strongest synapses to topics, and its likeliest successors."""

    settled: float  # the lived time at which `strengths` held
    neighbours: tuple[str, ...]
    strengths: Sequence[float]
    counts: Sequence[int]
    cores: bytes
    successors: tuple[str, ...]
    probabilities: Sequence[float]

    def synapses(self, lived: float, settings: Settings) -> Iterator[Synapse]:
        """Each with its strength now."""
        fade, floor = fading(lived - self.settled, settings), settings.SYNAPSE_FLOOR
        for name, strength, times, core in zip(
            self.neighbours, self.strengths, self.counts, self.cores, strict=True
        ):
            if (now := strength if core else fade(strength)) > floor:
                yield Synapse(name, now, times, bool(core))


class Successor(NamedTuple):
    concept: str
    probability: float
    times: int


class Match(NamedTuple):
    names: list[str]
    how: Literal["exact", "inflected", "part", "near", "none"]


class Concepts:
    def __init__(self) -> None:
        self._concepts: dict[str, Concept] = {}
        self._links: dict[str, Links] = {}
        self.by_name: Mapping[str, Concept] = self._concepts
        self.links: Mapping[str, Links] = self._links
        # A word that the user renamed or merged, and its Concept. One that the user split off is its own.
        self.aliases: dict[str, str] = {}
        self._namings: defaultdict[str, dict[int, Named]] = defaultdict(dict)
        self._by_part: defaultdict[str, list[str]] = defaultdict(
            list
        )  # the phrases and names that hold a word
        self._mentions: defaultdict[str, array[int]] = defaultdict(lambda: array("i"))
        self._by_start: defaultdict[str, list[str]] = defaultdict(list)

    @property
    def nbytes(self) -> int:
        return len(self.by_name) * BYTES_A_CONCEPT

    def taught_by(self, line: Line) -> tuple[str, ...]:
        """The Concepts that a line teaches, in order."""
        tokens = line.reading.tokens
        return tuple(self.aliases.get(token, token) for token in tokens) if self.aliases else tokens

    def rows(self, name: str) -> Sequence[int]:
        """The rows of the lines that teach a Concept, oldest arrival first."""
        if not self.aliases:
            return self._mentions.get(name, ())
        held = [self._mentions[word] for word in self.words_of(name) if word in self._mentions]
        return held[0] if len(held) == 1 else sorted(set().union(*held))

    def words_of(self, name: str) -> list[str]:
        """The words that teach a Concept: its aliases, and its own name unless that was renamed."""
        own = [] if name in self.aliases else [name]
        return own + [word for word, alias in self.aliases.items() if alias == name]

    def meant_by(self, word: str) -> str:
        return self.aliases.get(word, word)

    def is_split_off(self, name: str) -> bool:
        return self.aliases.get(name) == name

    def named(self) -> set[str]:
        """The Concepts that some line, or the user, took for a name."""
        given = (concept.name for concept in self._concepts.values() if concept.given_kind)
        return {*map(self.meant_by, self._namings), *given}

    def namings(self, name: str) -> Mapping[int, Named]:
        """By row, what each line that took a Concept for a name made of it."""
        if not self.aliases:
            return self._namings.get(name, {})
        held = [self._namings[word] for word in self.words_of(name) if word in self._namings]
        return held[0] if len(held) == 1 else {row: named for its in held for row, named in its.items()}

    def topic_weight(self, name: str) -> float:
        """From near 0 for filler to 1 for a topic or a name."""
        named = self.namings(name)
        return 1.0 if named and len(named) * 2 >= len(self.rows(name)) else topic_weight(name)

    def may_grow(self, one: str, other: str) -> bool:
        """False if two Concepts share no line, and so no synapse, or if theirs is known to be core."""
        for name, end in (one, other), (other, one):
            if (links := self._links.get(name)) and end in links.neighbours:
                return not links.cores[links.neighbours.index(end)]
        few, many = sorted((self.rows(one), self.rows(other)), key=len)
        return any(many[bisect_left(many, row, hi=len(many) - 1)] == row for row in few)

    def is_mentioned(self, word: str) -> bool:
        return word in self._mentions

    def match(self, word: str, language: str = "en") -> Match:
        """The Concepts that a word may mean. An exact name wins, then inflections, then the names and phrases
        that hold it, then near spellings."""
        if (name := self.aliases.get(word, word)) in self.by_name:
            return Match([name], "exact")
        if " " in word:
            forms = [form for form in (word + "s", word.removesuffix("s")) if form in self.by_name]
            return Match(forms[:1], "inflected" if forms else "none")
        if not word.isalpha():
            return Match([], "none")
        # Sharing two first letters keeps `Anna` from `Joanna`, and the search short.
        alike = self._starting_with(word[:2])
        [root] = stem([word], language)
        forms = [name for name in alike if name.startswith(root[:-1]) and " " not in name]
        if names := [name for name, its in zip(forms, stem(forms, language), strict=True) if its == root]:
            return Match(self._commonest(names), "inflected")
        if names := self.holding(word):
            return Match(self._commonest(names), "part")
        return self._nearest(word, alike, slips=(len(word) >= 5) + (len(word) >= 9))

    def seeds(self, tokens: Iterable[str], language: str, most: int) -> list[str]:
        """The best match of each of the first `most` distinct tokens, each Concept once."""
        # A question may join words that the lines kept apart: "Anna Berg" where they say only "Anna".
        words = (
            word
            for token in islice(dict.fromkeys(tokens), most)
            for word in (token.split() if " " in token and not self.match(token).names else [token])
        )
        return list(dict.fromkeys(name for word in words for name in self.match(word, language).names[:1]))

    def look_up(self, phrase: str, language: str = "en") -> Match:
        """As `match`, for what a person typed: it searches all names, and gives every close rival."""
        phrase = " ".join(fold(phrase).split())
        phrase = phrase if self.meant_by(phrase) in self.by_name else name_key(phrase)
        if (found := self.match(phrase, language)).how in ("exact", "inflected"):
            return found
        if names := [name for name in self.by_name if " " in name and f" {phrase} " in f" {name} "]:
            return Match(self._commonest(names), "part")
        slips = 0 if any(map(str.isdigit, phrase)) else (len(phrase) >= 3) + (len(phrase) >= 7)
        return self._nearest(phrase, list(self.by_name), slips)

    def update(self, concepts: Iterable[tuple[Concept, Links]]) -> None:
        for concept, links in concepts:
            if concept.name not in self.by_name:
                self._by_start[concept.name[:2]].append(concept.name)
                for part in set(concept.name.split()) - {concept.name}:
                    self._by_part[part].append(concept.name)
            self._concepts[concept.name], self._links[concept.name] = concept, links

    def drop(self, names: Collection[str]) -> None:
        for name in names:
            self._concepts.pop(name, None)
            self._links.pop(name, None)
        for start in {name[:2] for name in names}:
            self._by_start[start] = [name for name in self._by_start[start] if name in self.by_name]
        for part in {part for name in names for part in name.split()} & self._by_part.keys():
            self._by_part[part] = [name for name in self._by_part[part] if name in self.by_name]

    def mention(self, lines: Iterable[tuple[int, Line]]) -> None:
        for row, line in lines:
            for token in set(line.reading.tokens):
                self._mentions[token].append(row)
            for named in line.reading.names:
                self._namings[name_key(named.written)][row] = named

    def unmention(self, lines: dict[int, Line]) -> None:
        for token in {token for line in lines.values() for token in line.reading.tokens}:
            if left := [row for row in self._mentions.pop(token) if row not in lines]:
                self._mentions[token] = array("i", left)
        for row, line in lines.items():
            for word in (name_key(named.written) for named in line.reading.names):
                self._namings[word].pop(row, None)
                if not self._namings[word]:
                    del self._namings[word]

    def holding(self, word: str) -> list[str]:
        """The phrases and names that have `word` in them."""
        return self._by_part.get(word, [])

    def _starting_with(self, letters: str) -> list[str]:
        return self._by_start.get(letters, [])

    def _nearest(self, word: str, among: list[str], slips: int) -> Match:
        near = process.extract(word, among, scorer=OSA.distance, score_cutoff=slips) if slips else []
        names = [name for name, distance, _ in near if distance == near[0][1]]
        return Match(self._commonest(names), "near" if names else "none")

    def _commonest(self, names: list[str]) -> list[str]:
        return sorted(names, key=lambda name: (-self.by_name[name].count, name))
