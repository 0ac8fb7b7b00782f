"""The labelled memories and lines, and when a reading agrees with a label."""

import json
import re
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache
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
from fitting.facts.templates import filled_templates, rows_of

MOMENT_GAP = 1800
UNKNOWN = "?"
_MARKED = re.compile(r"\[([^]]+)\]| ?\{(\w+)\}")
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
    is_english: bool = True
    endings: set[str] = field(default_factory=set)  # of a single labelled line: the slots that it ends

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
    """Those that have `facts`."""
    memories = []
    for file in sorted(folder.glob("*.json")):
        held = json.loads(file.read_text())
        if held.get("facts"):
            said = enumerate(held["messages"], 1)
            lines = [_line(seq, one["id"], one["text"], one["speaker"], one["at"]) for seq, one in said]
            facts = [_gold(one) for one in held["facts"]]
            memories.append(Memory(held["id"], lines, facts, held["questions"], held["language"] == ENGLISH))
    return memories


def read_lines() -> list[Memory]:
    """The written lines and the filled templates, each as a memory whose last line is labelled."""
    memories = []
    for row in (*rows_of("lines.txt"), *filled_templates()):
        memory = Memory(row, [], [])
        for seq, message in enumerate(row.split(" // "), 1):
            found = re.fullmatch(r"(?:([^>]+)> )?(.*)", message)
            speaker, text = found[1] or USER, _MARKED.sub(lambda one: (one[1] or "").split("|")[0], found[2])
            memory.lines.append(_line(seq, str(seq), text, speaker, f"2025-01-01T12:0{seq}:00+00:00"))
        for marked, ending in _MARKED.findall(found[2]):
            if ending:
                memory.endings.add(ending)
                continue
            value, tag, label, owner = (*marked.split("|"), "", "")[:4]
            owner = owner or (USER if tag == "code" and "my " not in text.lower() else speaker)
            memory.facts.append(Gold(tag, value, label, "" if owner == USER else owner, (str(seq),)))
        memories.append(memory)
    return memories


def _line(seq: int, id: str, text: str, speaker: str, at: str) -> Line:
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


def agreeing(memory: Memory, tag: str, value: str, label: str, owner: str) -> list[Gold]:
    """The labelled facts that bear a reading out. A drug with no dose is borne out by any dose of it."""

    def same_owner(gold: Gold) -> bool:
        if tag == "code" and not owner:
            return True  # it is shown as "the" code
        if owner.startswith("my "):
            role = owner[3:]
            return owner.lower() == gold.owner.lower() or any(
                one.tag == "role"
                and same_label("role", role, one.label)
                and same_words(one.value, gold.owner)
                for one in memory.facts
            )
        return same_words(owner, gold.owner)

    if tag == "drug":
        found = [one for one in memory.facts if one.slot == "medication" and same_words(value, one.label)]
    else:
        found = [one for one in memory.facts if one.tag == tag and same_value(tag, value, one.value)]
        found = [one for one in found if same_label(tag, label, one.label)]
    return list(filter(same_owner, found))
