"""Reads Facts from a text by putting questions to an extractive model.

A cue raises a question, and the answer counts if it has the right shape: a name, a sum, a code. The numbers
given to `Passage.answer` are how far the answer must beat the model's own "no answer". They are below zero
where the shape already says much, since the model learned from encyclopaedias and is shy of notes and chats.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NoReturn

from edward.language.tokens import is_machine_text
from edward.model import UNREAD
from edward.profile.assertions import own_sentences
from edward.profile.attributes import cues_in
from edward.profile.facts import Claim, pack_claims
from edward.profile.reading import health, household, roles, work
from edward.profile.reading.passage import Ask, Passage, passages

Reading = Callable[[Passage], Iterator[Claim]]

READ_CHARS = 20_000
MOST_QUESTIONS = 24  # for one line

# Both are by the kind of cue.
_ASSERTED: dict[str, Reading] = {
    "role": roles.role,
    "reporting": roles.reporting,
    "parting": roles.parting,
    "breakup": roles.breakup,
    "city": roles.move,
    "occupation": work.occupation,
    "employer": work.employer,
    "resignation": work.resignation,
    "medication": health.medication,
    "dose": health.bare_dose,
    "allergy": health.allergy,
    "code": household.code,
    "rent": household.rent,
    "amount": household.amount,
    "home": household.home,
    "car": household.car,
    "disposal": household.disposal,
    "favourite": household.favourite,
}
_NOT_ASSERTED: dict[str, Reading] = {
    "role": roles.denied_role,
    "medication": health.denied_medication,
    "code": household.code,  # "can't get in, door code?" is answered by the next line
}


class _NeedsModel(Exception):
    pass


def first_reading(text: str, has_llm: bool) -> str:
    """What is stored with a new line: its packed claims, or UNREAD if it is worth a model's time."""

    def refuse(question: str, text: str) -> NoReturn:
        raise _NeedsModel

    if not cues_in(text[:READ_CHARS]):
        return ""
    if has_llm:
        return "" if is_machine_text(text) else UNREAD
    try:
        return pack_claims(read_claims(text, refuse))
    except _NeedsModel:
        return UNREAD


def read_claims(text: str, ask: Ask) -> list[Claim]:
    ask_once, claims = cache(ask), list[Claim]()
    for passage in passages(own_sentences(text[:READ_CHARS], labelled=True), ask_once):
        if ask_once.cache_info().misses >= MOST_QUESTIONS:
            break
        if reading := (_ASSERTED if passage.is_asserted else _NOT_ASSERTED).get(passage.cue.kind):
            claims += reading(passage)
    # What ends comes first, so that it cannot end what the same line begins.
    return sorted(dict.fromkeys(claims), key=lambda claim: not (claim.ends or claim.doubts))
