"""Which Concepts are people, pets, places and organisations, and which of them are one and the same.

A line alone only suggests. Here the lines are weighed together, so "Biscuit" at the start of a sentence and
"biscuit" in a hurried message count once other lines have shown it to be a name.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import regex

from edward.language.lexicon import ADJECTIVE, CITY, FIRST_NAME, word_info
from edward.language.name_words import PET_CARE, PETS, RELATIVES, TITLES
from edward.language.names import name_key
from edward.memory.concepts import Concepts
from edward.memory.timeline import NONE, Timeline
from edward.model import ASSISTANT, EntityKind, Head, Line, Named

LINES_WEIGHED = 300
LEAST_EVIDENCE = 0.6  # in mentions that are surely a name
LEAST_NAMED_SHARE = 0.25
LOWER_CASE_AGAINST = 0.4
LEAST_KIND_SURE = 0.6  # for a name in one line; less for one in several
LEAST_PET_SHARE = 0.3
SHORT_LINE_TOKENS = 5
ACRONYM_LETTERS = 4
SHORTEST_NICKNAME = 3
NOT_PEOPLE = frozenset({ASSISTANT, "system", "tool"})

_ARTICLE = regex.compile(r"(?i)\b(?:an?|the|my|his|her|some|\w+'s)(?: (?:new|old))? $")
_CAPITAL = regex.compile(r"\s\p{Lu}\p{Ll}")


class Verdict(NamedTuple):
    kind: EntityKind
    label: str  # the name as it is best written


@dataclass(frozen=True, slots=True, eq=False)
class Entity:
    name: str
    kind: EntityKind
    aliases: tuple[str, ...]
    concepts: tuple[str, ...]  # the most mentioned first
    mentions: list[int]  # the rows that name it, in order of time
    spoken: list[int]  # the rows that it said

    @property
    def rows(self) -> set[int]:
        return {*self.mentions, *self.spoken}


def is_someone_else(speaker: str, head: Head) -> bool:
    return not head.is_me(speaker) and speaker.casefold() not in NOT_PEOPLE


def judge(
    name: str, concepts: Concepts, timeline: Timeline, speaker: str | None, given: EntityKind | None
) -> Verdict | None:
    """What a Concept names, or None for an ordinary word. `speaker` is the speaker so called, if any."""
    if not (all_named := concepts.namings(name)) and not speaker and not given:
        return None
    rows = concepts.rows(name)[-LINES_WEIGHED:]
    named = [all_named[row] for row in rows if row in all_named]
    if given or speaker:
        return Verdict(given or "person", speaker or _label(name, named))
    label, evidence = _label(name, named), sum(one.sure for one in named) / 100
    shown = sum(_weight_of(timeline.lines[row], label, name, all_named.get(row)) for row in rows)
    if evidence < LEAST_EVIDENCE or shown < 0:
        return None
    votes = Counter[EntityKind]()
    for one in named:
        votes[one.kind] += one.sure * one.kind_sure
    kind = max(sorted(votes), key=votes.__getitem__)
    if votes[kind] / (evidence * 10_000) < LEAST_KIND_SURE / len(named) ** 0.5:
        kind = "other"
    if name in RELATIVES or name.split()[0] in TITLES:
        kind = "person"
    elif " " not in name and kind != "place" and _is_pet(name, rows, timeline):
        kind = "pet"
    elif kind in ("person", "pet") and _takes_an_article(label, rows, timeline):
        kind = "other"
    elif kind == "pet":
        kind = "person"
    return Verdict(kind, label)


def _weight_of(line: Line, label: str, name: str, named: Named | None) -> float:
    """What one line adds to the case that a Concept is a name, or takes from it."""
    chance = named.sure / 100 if named else 0.0
    if label in line.text:
        # A capital at the start of a sentence is no evidence against.
        return chance and chance - LEAST_NAMED_SHARE
    # A writer who takes care over capitals would have given a name its own.
    is_careful = _CAPITAL.search(line.text)
    if is_careful and name not in RELATIVES and name in line.text and not word_info(name).listed & FIRST_NAME:
        return -LOWER_CASE_AGAINST
    return chance - LEAST_NAMED_SHARE


def _label(name: str, named: Iterable[Named]) -> str:
    forms = Counter(one.written for one in named if name_key(one.written) == name)
    mixed = [form for form in forms if not form.islower() and not form.isupper()]
    if mixed:
        return max(sorted(mixed), key=forms.__getitem__)
    if len(name) <= ACRONYM_LETTERS and forms and all(map(str.isupper, forms)):
        return name.upper()
    return " ".join(word[:1].upper() + word[1:] for word in name.split())


def _takes_an_article(label: str, rows: Collection[int], timeline: Timeline) -> bool:
    """People do not, while a product does: "the Le Creuset", "my old Garmin"."""
    befores = [text.partition(label)[0][-30:] for row in rows if label in (text := timeline.lines[row].text)]
    with_article = sum(_ARTICLE.search(before) is not None for before in befores)
    return with_article * 2 >= len(befores) > 0 and (
        with_article > 1 or not word_info(label.lower()).listed & FIRST_NAME
    )


def _is_pet(name: str, rows: Collection[int], timeline: Timeline) -> bool:
    """Whether the lines that name it speak of pets, and it is the name nearest to those words."""
    hints = 0.0
    for row in rows:
        line = timeline.lines[row]
        hints += (hint := _pet_hint(name, line))
        # In a chat, the name and what is said of it are often separate messages.
        if not hint and len(line.reading.tokens) <= SHORT_LINE_TOKENS:
            around = (timeline.before.item(row), timeline.after.item(row))
            said = (timeline.lines[other] for other in around if other != NONE)
            hints += (
                any(not PET_CARE.isdisjoint(one.reading.tokens) and not one.reading.names for one in said) / 2
            )
    usual_name = word_info(name).listed & FIRST_NAME
    return hints >= max(1.0, LEAST_PET_SHARE * len(rows) * (1.0 if usual_name else 0.5))


def _pet_hint(name: str, line: Line) -> float:
    tokens = line.reading.tokens
    if name not in tokens:
        return 0.0
    place, others = tokens.index(name), {name_key(one.written) for one in line.reading.names} - {name}
    hint = 0.0
    for at, token in enumerate(tokens):
        nearer = any(abs(at - its) < abs(at - place) for its, other in enumerate(tokens) if other in others)
        if token in PET_CARE and not nearer:
            introduced = (
                token in PETS and 0 < place - at <= 2 and set(tokens[at + 1 : place]) <= {"named", "called"}
            )
            hint = max(hint, 2.0 if introduced else 0.7)
    return hint


class Entities:
    """All that the lines of `concepts` name, and those who speak in them. The most mentioned come first."""

    def __init__(
        self,
        concepts: Concepts,
        timeline: Timeline,
        spoken: Mapping[str, list[int]],
        told: Mapping[str, EntityKind],
    ) -> None:
        """`spoken` has the rows of each speaker who is not the user or an assistant.

        `told` has the kinds that Facts give to some names, as "my cat" does.
        """
        self._told = {concepts.meant_by(name_key(name)): kind for name, kind in told.items()}
        self._concepts, self._timeline = concepts, timeline
        self._speakers = {concepts.meant_by(name_key(speaker)): speaker for speaker in sorted(spoken)}
        self._spoken = defaultdict[str, list[int]](list)
        for speaker, rows in spoken.items():
            self._spoken[concepts.meant_by(name_key(speaker))] += rows
        names = {*filter(concepts.rows, (*concepts.named(), *self._told)), *self._speakers}
        judged = (
            (name, judge(name, concepts, timeline, self._speakers.get(name), self._kind(name)))
            for name in sorted(names)
        )
        self._verdicts = {name: verdict for name, verdict in judged if verdict}
        groups = {name: [name] for name in self._verdicts}
        for one, other in self._same():
            if groups[one] is not groups[other] and not any(map(concepts.is_split_off, (one, other))):
                groups.update(dict.fromkeys(joined := groups[one] + groups[other], joined))
        entities = (self._entity(group, self._verdicts) for name, group in groups.items() if name == group[0])
        self.all = sorted(entities, key=lambda entity: (-len(entity.rows), entity.name))
        self.by_concept = {name: entity for entity in self.all for name in entity.concepts}

    def called(self, phrase: str) -> tuple[Entity | None, list[Entity]]:
        """The one that has this very name, and the others that have it as part of theirs."""
        name = self._concepts.meant_by(name_key(phrase))
        exact = self.by_concept.get(name)
        partly = (entity for entity in self.all if any(f" {name} " in f" {its} " for its in entity.concepts))
        return exact, [entity for entity in partly if entity is not exact]

    def of(self, name: str) -> Entity:
        """A Concept's entity. An ordinary word is given one, with the phrases that hold it."""
        if name in self.by_concept:
            return self.by_concept[name]
        group = [name, *(phrase for phrase in self._concepts.holding(name) if phrase not in self.by_concept)]
        entity = self._entity(group, {one: Verdict("other", one) for one in group})
        merged = (word for word in self._concepts.words_of(name) if word != name)
        return replace(entity, name=name, aliases=tuple(sorted(merged)))

    def verdict(self, name: str) -> Verdict | None:
        entity = self.by_concept.get(name)
        return Verdict(entity.kind, self._verdicts[name].label) if entity else None

    def _given(self, name: str) -> EntityKind | None:
        known = self._concepts.by_name.get(name)
        return known.given_kind if known else None

    def _kind(self, name: str) -> EntityKind | None:
        return self._given(name) or (None if name in self._speakers else self._told.get(name))

    def _same(self) -> Iterator[tuple[str, str]]:
        """Pairs of names that the lines show to mean the same."""
        verdicts, longer = self._verdicts, defaultdict[str, list[str]](list)
        for name, verdict in verdicts.items():
            for short in {*name.split(), *_short_forms(name, verdict.kind)} - {name}:
                longer[short].append(name)
            for told in {named.same_as for named in self._concepts.namings(name).values()}:
                if (other := self._concepts.meant_by(told)) in verdicts:
                    yield name, other
            # A possessive without its apostrophe: "at priyas".
            if (owner := name.removesuffix("s")) != name and owner in verdicts and self._is_possessive(name):
                yield name, owner
            called = [
                full for full in self._speakers if full.startswith(name) and len(name) >= SHORTEST_NICKNAME
            ]
            if len(called) == 1 and " " not in name and self._is_called_so(called[0], name):
                yield name, called[0]
        for short, (name, *rivals) in longer.items():
            if short in verdicts and not rivals and self._stands_for(short, name):
                yield short, name

    def _is_called_so(self, speaker: str, short: str) -> bool:
        """Whether others say `short` next to the speaker's lines, and the speaker never does."""
        timeline, own, rows = self._timeline, set(self._spoken[speaker]), self._concepts.rows(short)
        beside = sum(timeline.before.item(row) in own or timeline.after.item(row) in own for row in rows)
        return short not in self._speakers and own.isdisjoint(rows) and beside >= max(2, len(rows) * 0.75)

    def _is_possessive(self, name: str) -> bool:
        rare = len(self._concepts.rows(name)) < len(self._concepts.rows(name[:-1]))
        return rare and name not in self._speakers and not word_info(name).listed & FIRST_NAME

    def _stands_for(self, short: str, name: str) -> bool:
        kind, its = self._verdicts[name].kind, self._verdicts[short].kind
        if short not in _short_forms(name, kind) or short in self._speakers:
            return False
        if kind == "organisation":
            return not word_info(short).listed & (FIRST_NAME | CITY)
        # "Tom Hanks" is not the Tom who was there before him.
        introduced = name in self._speakers or self._first_named(name) <= self._first_named(short)
        return its == "person" and (introduced or name.split()[0] in TITLES)

    def _first_named(self, name: str) -> float:
        return min(self._timeline.lines[row].at.timestamp() for row in self._concepts.rows(name))

    def _entity(self, group: list[str], verdicts: Mapping[str, Verdict]) -> Entity:
        concepts, lines = self._concepts, self._timeline.lines
        group = sorted(
            group, key=lambda name: (name not in self._speakers, -len(concepts.rows(name)), -len(name))
        )
        shown = [name for name in group if name.removesuffix("s") == name or name[:-1] not in group]
        merged = (word for name in group for word in concepts.words_of(name) if word != name)
        labels = [verdicts[name].label for name in shown] + [_label(word, ()) for word in sorted(merged)]
        # A full name tells its kind better than its short form does, unless the user gave one.
        fullest = next(filter(self._given, group), None) or max(shown, key=lambda name: name.count(" "))
        mentions = {row for name in group for row in concepts.rows(name)}
        return Entity(
            labels[0],
            verdicts[fullest].kind,
            tuple(dict.fromkeys(label for label in labels[1:] if label != labels[0])),
            tuple(group),
            sorted(mentions, key=lambda row: (lines[row].at, lines[row].first_seq)),
            [row for name in group for row in self._spoken.get(name, ())],
        )


def _short_forms(name: str, kind: EntityKind) -> list[str]:
    """What a full name may be shortened to. "Big Sam" and "Sam P" are so called to tell them from a Sam."""
    first, *rest = name.split()
    if not rest or len(rest[-1]) == 1:
        return []
    if kind == "organisation":
        return [first]
    if kind != "person" or (word_info(first).part == ADJECTIVE and not word_info(first).listed & FIRST_NAME):
        return []
    if first in TITLES:
        return [rest[0], rest[-1], f"{first} {rest[-1]}", f"{first} {rest[0][0]}"]
    return [first]
