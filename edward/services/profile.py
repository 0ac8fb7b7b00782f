"""The user's profile: showing it, and ruling on it."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import partial

from edward.engine.change import Change
from edward.engine.engine import Engine
from edward.engine.view import View
from edward.errors import BadInput, NotFound
from edward.model import Ruling
from edward.profile.facts import Claim, Fact, gist
from edward.profile.rulings import stated
from edward.replies.facts import FactReply, ProfileReply
from edward.requests.base import time_from
from edward.requests.facts import RetractFact, SetFact, ShowProfile
from edward.services.replies import source_lines

LINES_SHOWN = 3
OLDEST = 130
SLIP_SECONDS = 7 * 86_400  # a Fact that is retracted this soon after it was set never held
_LABELS = {"role": "manager", "code": "locker", "favourite": "film"}


class ProfileService:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def profile(self, request: ShowProfile) -> ProfileReply:
        with self._engine.read(request) as view:
            profile = view.profile
            facts = profile.everyones() if request.everyone else profile.facts()
            facts = [fact for fact in facts if request.history or fact.holds(view.at)]
            return _profile_reply(view, facts, profile.conflicts(view.at))

    def set_fact(self, request: SetFact) -> ProfileReply:
        if request.slot == "age" and not (request.value.isdecimal() and int(request.value) <= OLDEST):
            raise BadInput(f"An age is a whole number from 0 to {OLDEST}.")
        if request.slot in ("role", "code", "favourite") and not request.label:
            raise BadInput(f"Say which {request.slot} it is with a label, such as {_LABELS[request.slot]!r}.")
        return self._engine.write(request.mind, partial(self._set, request), create=True)

    def retract_fact(self, request: RetractFact) -> ProfileReply:
        return self._engine.write(request.mind, partial(self._retract, request))

    def _set(self, request: SetFact, change: Change) -> ProfileReply:
        claim = stated(request.slot, request.value, request.label or "", request.owner or "")
        at = self._ruled_at(request.at, change.view.profile.holding(None, [claim.topic]))
        ruling = Ruling(new_id(), claim.slot, claim.value, "set", at, label=claim.label, owner=claim.owner)
        change.rule([replace(ruling, made=self._engine.clock())])
        return _slot_reply(change.view, claim)

    def _retract(self, request: RetractFact, change: Change) -> ProfileReply:
        named = stated(request.slot, "", request.label or "", request.owner or "")
        held = _held(change.view, named, time_from(request.at) if request.at else None)
        fact = _meant(request, [fact for fact in held if not request.label or fact.label == named.label])
        lately = self._engine.clock() - SLIP_SECONDS
        is_slip = any(ruling.id == fact.ruling and ruling.made > lately for ruling in change.view.rulings)
        if fact.ruling and is_slip and not (fact.lines or request.at):
            change.rule(deleted=[fact.ruling])
        else:
            at, sources = self._ruled_at(request.at, [fact]), tuple(line.id for line in fact.lines)
            ruling = Ruling(new_id(), fact.slot, fact.value, "retracted", at, sources)
            change.rule([replace(ruling, label=fact.label, owner=fact.owner)])
        return _slot_reply(change.view, named)

    def _ruled_at(self, given: str | None, facts: Iterable[Fact]) -> datetime:
        """A line dated today, or by a clock that is ahead, must not outlast what is decided now."""
        if given:
            return time_from(given)
        told = [at for fact in facts for at in (fact.since, *(line.at for line in fact.lines)) if at]
        return max([self._engine.now(), *told])


def new_id() -> str:
    return secrets.token_hex(5)


def _held(view: View, named: Claim, at: datetime | None) -> list[Fact]:
    """What holds in the slot of a claim's owner."""
    own = (fact for fact in view.profile.everyones() if gist(fact.owner) == gist(named.owner))
    return [fact for fact in own if fact.slot == named.slot and fact.holds(at)]


def _slot_reply(view: View, named: Claim) -> ProfileReply:
    return _profile_reply(view, _held(view, named, None), [])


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


def _profile_reply(view: View, facts: list[Fact], conflicts: list[Fact]) -> ProfileReply:
    def reply(fact: Fact) -> FactReply:
        sources = [line.id for line in fact.lines]
        shown: FactReply = {
            "slot": fact.slot,
            "value": fact.value,
            "since": _iso(fact.since),
            "until": _iso(fact.until),
            "sources": sources,
            "lines": source_lines(view, sources[-LINES_SHOWN:]),
            "certain": fact.certain and not fact.doubt,
        }
        if fact.label:
            shown["label"] = fact.label
        if fact.owner:
            shown["owner"] = fact.owner
        if fact.doubt:
            shown["doubt"] = fact.doubt.id
        if fact.ruling:
            shown["id"] = fact.ruling
        return shown

    return {
        "facts": list(map(reply, facts)),
        "conflicts": list(map(reply, conflicts)),
        "revision": view.head.revision,
    }


def _iso(at: datetime | None) -> str | None:
    return at.isoformat() if at else None
