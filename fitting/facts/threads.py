"""Reads the threads: short memories in which each telling of a fact is marked, as their README says."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from edward.model import USER
from edward.profile.labels import is_shared, usual_label
from edward.profile.mentions import OVER
from edward.profile.reading.network import SLOTS
from fitting.facts.labelled import Gold, Memory, line_of, same_value, same_words

FOLDER = Path(__file__).with_name("threads")
FOR_JUDGES = FOLDER / "for_judges"
_ROW = re.compile(r"(- )?(?:([^>\[]{1,30})> )?(.*)")
_MARKED = re.compile(r"\[([^]]+)\]| ?\{([^}]+)\}")
_SOON, _LATER = timedelta(minutes=1), timedelta(days=8)


def read_threads(folder: Path = FOLDER) -> list[Memory]:
    return [
        _thread(f"{file.stem} {place}", rows.splitlines()[1:])
        for file in sorted(folder.glob("*.txt"))
        for place, rows in enumerate(re.split(r"(?m)^= ", file.read_text())[1:])
    ]


def _thread(name: str, rows: list[str]) -> Memory:
    memory, at = Memory(name, [], []), datetime(2025, 1, 1, 12, tzinfo=UTC)
    for seq, row in enumerate(rows, 1):
        is_soon, speaker, marked = _ROW.fullmatch(row).groups()
        at += _SOON if is_soon else _LATER
        text = _MARKED.sub(lambda one: (one[1] or "").split("|")[0], marked)
        memory.lines.append(line_of(seq, str(seq), text, speaker or USER, at.isoformat()))
        marks = _MARKED.findall(marked)
        for ended in (ended for _, ended in marks if ended):
            _end(memory, ended, str(seq))
        for told in (told for told, _ in marks if told):
            value, tag, label, owner = (*told.split("|"), "", "")[:4]
            _tell(memory.facts, Gold(tag, value, value if tag == "drug" else label, owner, (str(seq),)))
    return memory


def _end(memory: Memory, ended: str, line_id: str) -> None:
    if ended in SLOTS:
        memory.endings.setdefault(line_id, set()).add(ended)
    for place, held in enumerate(memory.facts):
        is_its_dose = held.tag == "dose" and held.label.lower() == ended.lower()
        if not held.ended_by and (same_words(held.value, ended) or is_its_dose):
            memory.facts[place] = replace(held, ended_by=line_id)


def _tell(facts: list[Gold], new: Gold) -> None:
    """Each telling is a Gold of its own, since its words may differ."""
    several = new.tag in ("allergy", OVER) or (
        new.tag == "role" and is_shared(usual_label("role", new.label))
    )
    for place, held in enumerate(() if several else facts):
        is_earlier = not held.ended_by and held.evidence != new.evidence
        if is_earlier and _key(held) == _key(new) and not same_value(new.tag, held.value, new.value):
            facts[place] = replace(held, ended_by=new.evidence[0])
    facts.append(new)


def _key(gold: Gold) -> tuple[str, str, str]:
    return gold.tag, usual_label(gold.tag, gold.label), gold.owner.lower()
