"""Whether a later note changes an earlier one.

To hide a decision that holds is worse than to show two, so a note is replaced only on clear evidence.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from edward.language.words import sentences
from edward.notes import cues
from edward.notes.subjects import subject

LEAST_COSINE = 0.15
_DROPPED_COSINE = 0.3
_AMOUNT_COSINE = 0.55
_SAME_COSINE = 0.7
_UNSURE = 0.55
_WORD_CREDIT, _FILE_CREDIT, _CHANGE_CREDIT = 0.12, 0.22, 0.1

_THING = (
    r"(?<![\w@/+#-])((?:(?!(?:and|or|for|with|to|from|in|on|as|is|are|now|but|so|we|i)\b)"
    r"[\w@/+#-]+(?:\.\w+)* ?){1,3})"
)
_DROPS = re.compile(
    r"\b(?:rip(?:ped)? out|ditch(?:ed)?|scrap(?:ped)?|drop(?:ped)?|forget(?: about)?|g[eo]t rid of|t(?:ake"
    r"|ook) out"
    r"|removed?|deleted?|uninstall(?:ed)?|replaced?|instead of|rather than|no more|no longer us\w+"
    r"|stop using|done with"
    rf"|(?:switch|mov|migrat)\w* (?:\w+ ){{0,2}}(?:away from|from|off)|, not) {_THING}"
    rf"|{_THING}(?:and [\w -]{{1,30}} )?(?:is|are|was|were|has been) (?:now |all )?(?:removed|gone|out"
    rf"|dropped|deleted)\b"
)
_FORBIDS = re.compile(r"\b(?:no|not|never|don'?t|without|avoid|stop)\b[^.,;]*")
_AMOUNT = re.compile(r"(\d+(?:\.\d+)?)[ -]?(%|[a-z]+)")
_TIME = re.compile(r"s|ms|secs?|seconds?|mins?|minutes?|h|hours?|days?|weeks?|months?|years?")


class Link(IntEnum):
    NONE = 0
    UNSURE = 1
    REPLACES = 2


@dataclass(frozen=True, slots=True)
class Stance:
    """What a note is for and against."""

    subject: frozenset[str]
    dropped: tuple[frozenset[str], ...]  # each thing that it does away with
    dropped_by_user: tuple[frozenset[str], ...]
    against: frozenset[str]
    amounts: frozenset[tuple[str, str]]  # unit and number
    files: frozenset[str]
    changes: bool  # the user speaks of a change
    reports_change: bool

    @classmethod
    def of(cls, text: str, outcome: str, files: list[str]) -> "Stance":
        text, outcome = text.lower(), outcome.lower()
        both = f"{text}\n{outcome}"
        by_user = _dropped(text)
        dropped = by_user + _dropped(outcome)
        return cls(
            subject=subject(both),
            dropped=dropped,
            dropped_by_user=by_user,
            against=subject(" ".join(_FORBIDS.findall(text))).union(*dropped),
            amounts=frozenset(
                ("time" if _TIME.fullmatch(unit) else unit, number) for number, unit in _AMOUNT.findall(text)
            ),
            files=frozenset(files),
            changes=bool(cues.CHANGE.search(text)),
            reports_change=bool(cues.CHANGE.search(outcome)),
        )


def link(
    earlier: Stance, later: Stance, cosine: float, uses: Mapping[str, int], is_rule: bool
) -> tuple[Link, float]:
    """How `later` bears on `earlier`, and how closely. `uses` counts the notes with each word or file."""
    shared = earlier.subject & later.subject
    closeness = (
        cosine
        + _WORD_CREDIT * min(sum(_rarity(uses[word]) for word in shared), 2)
        + _FILE_CREDIT * max((_rarity(uses[file]) for file in earlier.files & later.files), default=0)
        + _CHANGE_CREDIT * (later.changes or later.reports_change)
    )
    favoured = earlier.subject - earlier.against
    if any(thing <= favoured for thing in (later.dropped_by_user if is_rule else later.dropped)):
        return Link.REPLACES if cosine >= _DROPPED_COSINE else Link.UNSURE, closeness + 1
    same_unit = {unit for unit, _ in earlier.amounts} & {unit for unit, _ in later.amounts}
    other_amount = same_unit and earlier.amounts.isdisjoint(later.amounts) and len(shared) >= 3
    if later.changes and cosine >= (_AMOUNT_COSINE if other_amount else _SAME_COSINE) and not is_rule:
        return Link.REPLACES, closeness
    return Link.UNSURE if closeness >= _UNSURE else Link.NONE, closeness


def _dropped(text: str) -> tuple[frozenset[str], ...]:
    found = (
        subject(match[1] or match[2])
        for sentence in sentences(text)
        for match in _DROPS.finditer(sentence)
        if not re.search(r"\b(?:not|never|don'?t|if)\b", sentence[: match.start()][-20:])
    )
    return tuple(filter(None, found))


def _rarity(uses: int) -> float:
    """1 for what only the two notes have."""
    return 2 / max(uses, 2)
