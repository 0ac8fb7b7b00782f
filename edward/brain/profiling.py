"""The user's profile: showing it, ruling on it, and keeping its Facts in the graph."""

import secrets
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, StringConstraints

from edward.brain.change import Change
from edward.brain.core import Core
from edward.brain.mind import Mind
from edward.brain.requests import IsoTime, Name, Request, asked_at, time_from
from edward.brain.showing import line_reply
from edward.errors import BadInput, NotFound
from edward.model import Line
from edward.profile.facts import Claim, Fact, Ruling, gist
from edward.profile.leading import leading
from edward.profile.profile import Profile
from edward.replies.facts import FactReply, ProfileReply
from edward.replies.lines import LineReply
from edward.store.facts import Rows, fact_row, write_all, write_topics
from edward.store.graph import Transaction

LINES_SHOWN = 3
OLDEST = 130
_OTHER_NAMES = {"allergies": "allergy", "likes": "like", "dislikes": "dislike", "job": "work"}


def _slot_named(name: object) -> object:
    return _OTHER_NAMES.get(name.lower(), name.lower()) if isinstance(name, str) else name


def one_row(text: str) -> str:
    if not (row := " ".join(text.split())):
        raise ValueError("is empty")
    return row


ProfileSlot = Annotated[
    Literal["name", "age", "city", "work", "diet", "allergy", "like", "dislike"], BeforeValidator(_slot_named)
]
Value = Annotated[
    str,
    StringConstraints(max_length=200),
    BeforeValidator(lambda value: str(value) if type(value) is int else value),
    AfterValidator(one_row),
]


class ShowProfile(Request):
    at: IsoTime | None = None
    """The Facts that held then. By default, those that hold after all that has been said."""
    history: bool = False
    """Also the Facts that had ended."""


class SetFact(Request):
    slot: ProfileSlot
    value: Value
    at: IsoTime | None = None
    """When it began to hold. Now, by default."""


class RetractFact(Request):
    slot: ProfileSlot
    value: Name | None = None
    """Needed when the slot holds several."""
    at: IsoTime | None = None
    """When it stopped holding. Now, by default."""


class Profiling(Core):
    def profile(self, request: ShowProfile) -> ProfileReply:
        """What is known about the user, each Fact with the time it held and the lines that tell it."""
        at = asked_at(request.at) if request.at else None
        with self.reading(request.mind) as mind:
            profile = profile_of(mind)
            begun = (fact for fact in profile.facts() if not (at and fact.since and fact.since > at))
            facts = [fact for fact in begun if request.history or fact.holds(at)]
            return _profile_reply(mind, facts, profile.conflicts(at), at, mind.head.revision)

    def set_fact(self, request: SetFact) -> ProfileReply:
        """Sets a slot, whatever the lines have said so far. Replies with what the slot then holds."""
        if request.slot == "age" and not (request.value.isdecimal() and int(request.value) <= OLDEST):
            raise BadInput(f"An age is a whole number from 0 to {OLDEST}.")

        def work(change: Change) -> ProfileReply:
            rivals = profile_of(change.mind).holding(None, [Claim(request.slot, request.value).topic])
            at = self._ruled_at(request.at, rivals)
            return _rule(change, Ruling(new_id(), request.slot, request.value, "set", at))

        return self.change(request.mind, work, create=True)

    def retract_fact(self, request: RetractFact) -> ProfileReply:
        """Ends a Fact. Its lines stay. Replies with what the slot then holds."""

        def work(change: Change) -> ProfileReply:
            held = profile_of(change.mind).holding(time_from(request.at) if request.at else None)
            fact = _meant(request, [fact for fact in held if fact.slot == request.slot])
            at, sources = self._ruled_at(request.at, [fact]), tuple(line.id for line in fact.lines)
            return _rule(change, Ruling(new_id(), fact.slot, fact.value, "retracted", at, sources))

        return self.change(request.mind, work)

    def on_learn(self, mind: Mind, transaction: Transaction, lines: Sequence[Line]) -> None:
        super().on_learn(mind, transaction, lines)
        with mind.lock:
            profile = profile_of(mind)
            rows = _rows(profile, profile.topics_near(lines))
        write_topics(transaction, mind.uid, rows)

    def on_drop(self, change: Change, lines: Sequence[Line]) -> None:
        """Forgetting the last source of an authored Fact withdraws it."""
        super().on_drop(change, lines)
        mind, dropped = change.mind, {line.id for line in lines}
        touched = [Ruling.from_row(row) for row in mind.authored if not dropped.isdisjoint(row["sources"])]
        left = [replace(one, sources=tuple(filter(mind.timeline.line, one.sources))) for one in touched]
        author(change, [one for one in left if one.sources], [one.id for one in left if not one.sources])

    def _ruled_at(self, given: str | None, facts: Iterable[Fact]) -> datetime:
        """A line dated today, or by a clock that is ahead, must not outlast what is decided now."""
        if given:
            return time_from(given)
        told = [at for fact in facts for at in (fact.since, *(line.at for line in fact.lines)) if at]
        return max([time_from(self.now().isoformat()), *told])


def profile_of(mind: Mind) -> Profile:
    """A mind's profile, up to its last line. Call it while reading; it calls no server."""
    with mind.lock:
        profile = mind.part(_new_profile)
        profile.follow(mind.head.me, mind.authored)
        return profile


def leading_facts(
    mind: Mind,
    query: str,
    at: datetime | None = None,
    project: str | None = None,
    recalled: Collection[str] = (),
    *,
    allergies: bool = True,
) -> list[str]:
    """The Facts that should lead a block, as text, the most urgent first. Call it while reading.

    `recalled` names the best few lines for the query. With `allergies` off, they too must bear on it.
    """
    return [fact.dated() for fact in leading(profile_of(mind), query, at, project, recalled, allergies)]


def author(change: Change, rulings: Sequence[Ruling] = (), deleted: Sequence[str] = ()) -> None:
    """Stores and deletes authored Facts, and brings the derived ones in the graph up to date."""
    if deleted:
        change.author("facts/delete", ids=list(deleted))
    if rulings:
        change.author("facts/write", facts=[ruling.row() for ruling in rulings])
    mind = change.mind
    with mind.lock:
        profile = mind.part(_new_profile)
        profile.follow(change.head.me, mind.authored)
        rows = _rows(profile, profile.histories)
    write_all(change.transaction, mind.uid, rows)


def new_id() -> str:
    return secrets.token_hex(5)


def source_lines(mind: Mind, ids: Iterable[str]) -> list[LineReply]:
    rows = mind.timeline.rows
    return [line_reply(mind.timeline, rows[line_id]) for line_id in ids if line_id in rows]


def _new_profile(mind: Mind) -> Profile:
    return Profile(mind.timeline)


def _rule(change: Change, ruling: Ruling) -> ProfileReply:
    author(change, [ruling])
    facts = [fact for fact in profile_of(change.mind).holding(None) if fact.slot == ruling.slot]
    return _profile_reply(change.mind, facts, [], None, change.head.revision)


def _meant(request: RetractFact, facts: list[Fact]) -> Fact:
    if request.value:
        wanted = gist(request.value)
        exact = [fact for fact in facts if gist(fact.value) == wanted]
        facts = exact[:1] or [fact for fact in facts if f" {wanted} " in f" {gist(fact.value)} "]
    if not facts:
        named = f" {request.value!r}" if request.value else ""
        raise NotFound(f"The profile holds no {request.slot}{named}.")
    if len(facts) > 1:
        choices = ", ".join(repr(fact.value) for fact in facts[:10])
        raise BadInput(f"Several Facts fit, so name the {request.slot} to retract: {choices}.")
    return facts[0]


def _rows(profile: Profile, topics: Iterable[str]) -> Rows:
    def row(topic: str, fact: Fact) -> dict[str, Any]:
        properties = {"slot": fact.slot, "value": fact.value, "certain": fact.certain}
        return fact_row(
            topic, properties, _iso(fact.since), _iso(fact.until), [line.id for line in fact.lines]
        )

    # An accepted statement is in the graph already, as an authored Fact.
    return {
        topic: [row(topic, fact) for fact in profile.facts([topic]) if fact.slot != "statement"]
        for topic in topics
    }


def _profile_reply(
    mind: Mind, facts: list[Fact], conflicts: list[Fact], at: datetime | None, revision: int
) -> ProfileReply:
    def reply(fact: Fact) -> FactReply:
        sources = [line.id for line in fact.told_by(at)]
        shown: FactReply = {
            "slot": fact.slot,
            "value": fact.value,
            "since": _iso(fact.since),
            "until": _iso(fact.until),
            "sources": sources,
            "lines": source_lines(mind, sources[-LINES_SHOWN:]),
            "certain": fact.certain,
        }
        if fact.ruling:
            shown["id"] = fact.ruling
        return shown

    return {"facts": list(map(reply, facts)), "conflicts": list(map(reply, conflicts)), "revision": revision}


def _iso(at: datetime | None) -> str | None:
    return at.isoformat() if at else None
