"""Decides which mentions become Facts, in the light of what earlier lines told.

"Up to 80mg" names no drug, and "the code is 7341 now" no door. So each mention is weighed as it stands, and
as a new value for each thing that is held. Two fitted linear judges do the weighing: one says how likely a
reading is to be right, and the other how likely a held value is to be out of date after a line.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from edward.model import Line
from edward.profile.facts import Claim, same_name
from edward.profile.history import LEAD_TIME
from edward.profile.labels import is_label, is_secret
from edward.profile.mentions import LABELLED_TAGS, OVER, SLOT_OF, Mention
from edward.profile.signs import (
    Features,
    Heard,
    Said,
    Value,
    is_rival,
    is_same,
    signs_of_change,
    signs_of_reading,
)

SURE = 0.73  # a reading becomes a Fact
_NOTED = 0.25  # a reading is remembered, so that a later line may confirm or build on it
_LEAST_RIVAL = 0.05  # a reading may call a held value into question
IN_DOUBT, ENDED = 0.35, 0.85
_UPHEAVALS = ("home", "city", "employer")  # a change of these may outdate other Facts
_LATEST = 8  # how many held values of one slot a line is weighed against


class Judges(NamedTuple):
    right: Callable[[Features, Value], float]
    outdated: Callable[[Features, Value, Line], float]


class _Weighing(NamedTuple):
    given: tuple[Line, str, Sequence[Heard], list[list[Value]]]  # all that the readings depend on
    readings: list[list[Value]]


class Linker:
    """Takes a mind's lines in the order they were said."""

    def __init__(self, judges: Judges) -> None:
        self._judges = judges
        # By slot and key, the latest last. A value that is shown is kept apart from one that is only noted.
        self._held: defaultdict[str, dict[tuple[object, ...], Value]] = defaultdict(dict)
        self._weighings: dict[str, _Weighing] = {}  # by line id

    def start_again(self, kept_ids: Container[str]) -> None:
        """Weighing is the slow part, so a kept line is weighed again only if what bears on it has changed."""
        self._held.clear()
        self._weighings = {line_id: one for line_id, one in self._weighings.items() if line_id in kept_ids}

    def note(self, claim: Claim, line: Line) -> None:
        """Takes in what the rules read."""
        if claim.slot in ("work", "city", "allergy", "favourite") and claim.value and not claim.ends:
            is_employer = claim.slot == "work" and claim.value.startswith("at ")
            tag = "employer" if is_employer else "occupation" if claim.slot == "work" else claim.slot
            self._hold(Value(tag, claim.value[3 * is_employer :], claim.label, claim.owner, line))

    def read(
        self, line: Line, speaker: str, heard: Sequence[Heard]
    ) -> Iterator[tuple[Claim, tuple[Line, ...]]]:
        """The claims of a line, each with its source lines. `speaker` is empty for the user."""
        weighed = self._weigh_all(line, speaker, [one for one in heard if one.mention.tag != OVER])
        chosen: dict[tuple[str, ...], Value] = {}
        for value in sorted((each[0] for each in weighed if each), key=self._precedence):
            chosen[value.key] = value
        told = [value for value in chosen.values() if value.chance >= SURE]
        rivals = [value for each in weighed for value in each]
        for held, chance in list(self._outdated(line, speaker, heard, rivals, told)):
            del self._held[held.slot][held.key, True]
            if chance < ENDED:
                self._held[held.slot][held.key, True] = replace(held, in_doubt=True)
            yield replace(held.claim(), ends=chance >= ENDED, doubts=chance < ENDED), (line,)
        for value in chosen.values():
            if value.chance >= _NOTED:
                self._hold(value)
        yield from ((value.claim(), (*value.sources, line)) for value in told)

    def _precedence(self, value: Value) -> tuple[bool, bool, bool, float]:
        """Of one line's values with the same key, the last stands.

        A dose says more than its drug alone, and a line that tells a new value often names the old one too.
        """
        old = self._held[value.slot].get((value.key, True))
        return value.chance >= SURE, value.tag == "dose", not (old and is_same(old, value)), value.chance

    def _hold(self, value: Value) -> None:
        held, is_shown = self._held[value.slot], value.chance >= SURE
        held.pop((value.key, False), None)
        if (old := held.pop((value.key, is_shown), None)) and (old.tag, value.tag) == ("dose", "drug"):
            value = replace(value, tag=old.tag, value=old.value)
        held[value.key, is_shown] = value

    def _latest(self, slot: str, line: Line) -> list[Value]:
        latest = list(self._held[slot].values())[-_LATEST * (4 if slot == "role" else 1) :]
        return [value for value in latest if value.line.project in (None, line.project)]

    def _weigh_all(self, line: Line, speaker: str, heard: Sequence[Heard]) -> list[list[Value]]:
        fitting = [self._fitting(one.mention, line) for one in heard]
        given, weighing = (line, speaker, heard, fitting), self._weighings.get(line.id)
        if not weighing or weighing.given != given:
            readings = [self._weigh(line, speaker, *each) for each in zip(heard, fitting, strict=True)]
            weighing = self._weighings[line.id] = _Weighing(given, readings)
        return weighing.readings

    def _fitting(self, mention: Mention, line: Line) -> list[Value]:
        latest = self._latest(SLOT_OF.get(mention.tag, mention.tag), line)
        return [one for one in latest if _fits(mention, one)]

    def _weigh(self, line: Line, speaker: str, heard: Heard, held: list[Value]) -> list[Value]:
        """The readings of a mention, the likeliest first."""
        mention = heard.mention
        if mention.tag == "code" and is_secret(line.text, mention.value):
            return []
        readings = _readings(line, heard, held)
        if mention.by_llm:
            return [value for value, _ in readings[:1]]
        weighed = [
            replace(
                value, chance=self._judges.right(signs_of_reading(heard, speaker, value, old, held), value)
            )
            for value, old in readings
        ]
        return sorted(weighed, key=lambda value: -value.chance)

    def _outdated(
        self, line: Line, speaker: str, heard: Sequence[Heard], rivals: list[Value], told: list[Value]
    ) -> Iterator[tuple[Value, float]]:
        over = [one.mention for one in heard if one.mention.tag == OVER]
        endings = {str(guess.said): guess.chance for one in over for guess in one.labels}
        changes = [
            new
            for new in told
            if (old := self._held[new.slot].get((new.key, True))) and not is_same(old, new)
        ]
        retold = {value.key for value in told}
        is_wide = any(one.value for one in over) or any(new.tag in _UPHEAVALS for new in changes)
        touched = endings.keys() | {one.slot for one in rivals if one.chance > _LEAST_RIVAL}
        for slot in [slot for slot in self._held if is_wide or slot in touched]:
            shown = [one for one in self._latest(slot, line) if one.chance >= SURE and one.line is not line]
            for held in shown:
                names = [one for one in over if same_name(one.value, held.claim().value)]
                rival = max((one.chance for one in rivals if is_rival(one, held)), default=0)
                causes = [new.tag for new in changes if new.owner == held.owner and new.tag in _UPHEAVALS]
                if held.key in retold or not (names or rival > _LEAST_RIVAL or causes or slot in endings):
                    continue
                named = max((one.chance for one in names), default=0.0)
                signs = signs_of_change(line, speaker, held, named, endings.get(slot, 0.0), rival)
                signs["ending alone"] = signs["ending"] / len(shown)
                signs["ending explained"] = signs["ending"] * any(new.slot == slot for new in told)
                kind = held.label if held.tag == "role" else held.tag
                signs |= {f"{kind} after {cause}": 1.0 for cause in causes}
                signs["told for that change"] = bool(causes) and line.at - held.line.at < LEAD_TIME
                chance = 1.0 if any(one.by_llm for one in names) else self._judges.outdated(signs, held, line)
                if chance >= (ENDED if held.in_doubt else IN_DOUBT):
                    yield held, chance


def _fits(mention: Mention, held: Value) -> bool:
    """Whether a mention could tell a held value again, or replace it."""
    if mention.tag == "drug":
        return held.label == mention.value.lower()
    return mention.tag == held.tag or held.tag == "drug"


def _readings(line: Line, heard: Heard, held: list[Value]) -> list[tuple[Value, Value | None]]:
    """The mention as it stands, and as the next value of each held one, which is given with it."""
    tag, said = heard.mention.tag, heard.mention.value
    is_name = tag in ("role", "city", "employer", "home", "car") and (said.islower() or said.isupper())
    said = " ".join(map(str.capitalize, said.split())) if is_name and len(said) > 3 else said
    said = said.replace(" ", "").lower() if tag == "dose" else said
    readings: dict[tuple[str, ...], tuple[Value, Value | None]] = {}
    label = next((one for one in heard.labels if one.text), None)
    label = label if tag in LABELLED_TAGS else Said(said.lower() * (tag == "drug"), 1.0)
    if label and heard.owners and (tag not in LABELLED_TAGS or is_label(label.text)):
        owner = heard.owners[0]
        sources = tuple({one.source.id: one.source for one in (label, owner) if one.source}.values())
        near = {one.label for one in held if one.owner == owner.text and same_name(one.label, label.text)}
        own = Value(tag, said, near.pop() if len(near) == 1 else label.text, owner.text, line, sources)
        readings[own.key] = own, None
    for old in sorted(held, key=lambda one: one.chance >= SURE):
        value = Value(tag, said + _missing_unit(said, old), old.label, old.owner, line, (old.line,))
        if value.key == old.key:
            own_sources = readings[value.key][0].sources if value.key in readings else value.sources
            readings[value.key] = replace(value, sources=own_sources), old
    return [each for each in readings.values() if each[0].value.lower() != each[0].owner.lower()]


def _missing_unit(said: str, old: Value) -> str:
    return old.value.lstrip("0123456789.") if old.tag == "dose" and said[-1].isdigit() else ""
