"""The labelled memories, and when a reading agrees with a label."""

import json
import re
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache
from itertools import product
from pathlib import Path

from edward.language.languages import ENGLISH, detect
from edward.language.name_words import TITLES
from edward.memory.timeline import Timeline
from edward.model import USER, Line, Reading
from edward.profile.claims import may_tell_facts, profile_mark
from edward.profile.facts import gist
from edward.profile.labels import usual_label
from edward.profile.mentions import SLOT_OF
from edward.profile.reading.passages import lines_before

MOMENT_GAP = 1800
_RELATION = re.compile(r"(?:my|our|(.+)'s) (.+)", re.IGNORECASE)
_EMPTY_WORDS = {gist(word) for word in (*TITLES, "the", "a", "an", "at", "my", "code", "password", "s")}
_ALIKE = ({"partner", "husband", "wife"}, {"manager", "supervisor"})


@dataclass(frozen=True)
class Gold:
    tag: str
    value: str
    label: str = ""
    owner: str = ""  # empty for the user
    evidence: tuple[str, ...] = ()
    ended_by: str | None = None

    @property
    def slot(self) -> str:
        return SLOT_OF.get(self.tag, self.tag)


@dataclass
class Memory:
    name: str
    lines: list[Line]
    facts: list[Gold]
    questions: list[dict] = field(default_factory=list)
    # By line id, the slots in which it ends something that no earlier line told.
    endings: dict[str, set[str]] = field(default_factory=dict)

    def timeline(self, claims: dict[str, str] | None = None) -> Timeline:
        timeline, claims = Timeline(MOMENT_GAP), claims or {}
        timeline.add(
            [replace(one, reading=replace(one.reading, claims=claims.get(one.id, ""))) for one in self.lines]
        )
        return timeline

    def readable(self) -> list[tuple[Line, list[Line]]]:
        """The lines that Edward would read, each with those just before it."""
        timeline = self.timeline()
        read = [line for line in self.lines if may_tell_facts(line) and detect(line.text) == ENGLISH]
        return [(line, lines_before(timeline, line)) for line in read]


def read_memories(folder: Path) -> list[Memory]:
    """Those in English that have `facts`."""
    memories = []
    for file in sorted(folder.glob("*.json")):
        held = json.loads(file.read_text())
        if held.get("facts") and held["language"] == ENGLISH:
            said = enumerate(held["messages"], 1)
            lines = [line_of(seq, one["id"], one["text"], one["speaker"], one["at"]) for seq, one in said]
            facts = [_gold(one) for one in held["facts"]]
            memories.append(Memory(held["id"], lines, facts, held["questions"]))
    return memories


def line_of(seq: int, id: str, text: str, speaker: str, at: str) -> Line:
    line = Line(id, text, datetime.fromisoformat(at).astimezone(UTC), speaker=speaker, seq=seq, first_seq=seq)
    return replace(line, reading=Reading(marks=profile_mark(line)))


def _gold(row: dict) -> Gold:
    tag, label, value = row["slot"], row.get("label", ""), row["value"]
    if tag == "work":
        tag, label = "employer" if label == "employer" else "occupation", ""
    elif tag == "medication":
        tag = "dose" if re.search(r"\d", value) and value.lower() != label.lower() else "drug"
        value = label if tag == "drug" and label else value
    elif tag == "rent":
        label = "mortgage" if label == "mortgage" else "rent"
    elif tag not in ("role", "code", "favourite"):
        label = ""
    owner = "" if row["owner"] == USER else row["owner"]
    return Gold(tag, value, label, owner, tuple(row["evidence"]), row.get("ended_by"))


@cache
def _stems(text: str) -> frozenset[str]:
    return frozenset(gist(text.replace("'s", "")).split()) - _EMPTY_WORDS


def same_words(one: str, other: str) -> bool:
    """Whether all the words of either are in the other, as with "Okafor" and "Dr Ada Okafor"."""
    first, second = _stems(one), _stems(other)
    return (first <= second or second <= first) if first and second else one.lower() == other.lower()


def same_value(tag: str, one: str, other: str) -> bool:
    if tag in ("rent", "dose"):
        first, second = (
            re.findall(r"\d+(?:\.\d*[1-9])?", text.replace(",", ""))[:1] for text in (one, other)
        )
        return bool(first) and first == second
    return same_words(one, other)


def same_label(tag: str, one: str, other: str) -> bool:
    first, second = usual_label(tag, one), usual_label(tag, other)
    alike = any({first, second} <= group for group in _ALIKE)
    return (
        first == second
        or alike
        or bool(first and second and (same_words(first, second) or same_words(one, other)))
    )


def same_person(memory: Memory, one: str, other: str) -> bool:
    """By name or by relation: "my son" is Leo, if that is labelled. "Ann's son" is never Ann."""

    def names(said: str) -> list[str]:
        if not (found := _RELATION.fullmatch(said)):
            return [said]
        roles = [one for one in memory.facts if one.tag == "role" and same_label("role", found[2], one.label)]
        named = [one.value for one in roles if same_words(found[1] or "", one.owner)]
        return named if found[1] else [*named, found[2]]

    return one.lower() == other.lower() or any(
        same_words(*pair) for pair in product(names(one), names(other))
    )


def agreeing(memory: Memory, tag: str, value: str, label: str, owner: str) -> list[Gold]:
    """The labelled facts that bear a reading out. A drug with no dose is borne out by any dose of it."""

    if tag == "drug":
        found = [one for one in memory.facts if one.slot == "medication" and same_words(value, one.label)]
    else:
        found = [one for one in memory.facts if one.tag == tag and same_value(tag, value, one.value)]
        found = [one for one in found if same_label(tag, label, one.label)]
    # A code with no owner is shown as "the" code.
    return [one for one in found if (tag == "code" and not owner) or same_person(memory, owner, one.owner)]
