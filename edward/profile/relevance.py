"""Which slots a question asks for, and which bear on a request that does not name them."""

from collections.abc import Collection
from functools import cache, lru_cache

import regex

from edward.language.languages import ENGLISH, stem
from edward.language.tokens import learning_tokens
from edward.language.words import words
from edward.model import Slot
from edward.profile.facts import Fact
from edward.profile.labels import LOCKS, ROLES

_READ_CHARS = 2_000
_MEALS = """eat ate food meal breakfast brunch lunch dinner supper snack dessert restaurant cafe
    takeaway takeout recipe cook bake dish cuisine groceries hungry diet picnic barbecue
    nutrition pizza sushi burger"""
_BEARS_ON: dict[Slot, str] = {
    "diet": _MEALS,
    "allergy": f"{_MEALS} allergy allergic allergen medicine medication antibiotic prescription skincare",
    "city": "nearby neighbourhood neighborhood weather commute restaurant flights relocate town",
    "work": "career salary promotion cv résumé employer colleague coworker boss profession",
    "age": "birthday retirement pension",
}
_NAMED_BY: dict[Slot, str] = {
    "role": "",
    "code": "",
    "favourite": "",
    "rent": "",
    "home": "address",
    "car": "car drive",
    "medication": "medication medicine meds dose tablets pills prescription drug",
}
_CODES = "code password passcode pin combination number keypad"
_NOW = r"(?: (?:now|currently|these days|at the moment|again|today))?"
_ASKS_FOR: dict[Slot, str] = {
    "name": r"what(?:'s| is) my (?:full |first )?name|what am i called|my name",
    "age": r"how old am i|what(?:'s| is) my age|what age am i",
    "city": r"where do i (?:currently |now )?live|where am i (?:based|living)|where(?:'s| is) (?:my )?home"
    r"|(?:in )?(?:what|which) (?:city|town) do i live(?: in)?|what(?:'s| is) my city",
    "work": r"where do i (?:currently )?work|who do i work for|what do i do(?: for (?:work|a living))?"
    r"|what(?:'s| is) my (?:current )?(?:job|occupation|profession)|who(?:'s| is) my employer",
    "diet": r"what(?:'s| is) my diet|what diet (?:do i follow|am i on)|what (?:can't|don't) i eat"
    r"|(?:what are my|do i have any) dietary (?:restrictions|requirements)",
    "allergy": r"what am i allergic to|(?:what are my|do i have(?: any)?) allergies|what allergies do i have"
    r"|am i allergic to anything",
    "like": r"what (?:things )?do i (?:like|love|enjoy)|what are my (?:likes|interests)",
    "dislike": r"what (?:things )?do i (?:dislike|hate|not like)|what don't i like|what are my dislikes",
}
_OPENING = r"(?:(?:so|hey|ok|and|please|edward|remind me|tell me|do you (?:know|remember)) )*"


def slot_asked(question: str) -> Slot | None:
    """The slot that answers the whole question, as the city answers "Where do I live?"."""
    plain = _plain(question)
    return next((slot for slot, asks in _askings().items() if asks.fullmatch(plain)), None)


def cues_of(text: str) -> set[str]:
    """The stems of the keywords of a Fact or a query."""
    return set(stem(" ".join(learning_tokens(text[:_READ_CHARS], ENGLISH)).split(), ENGLISH))


def slots_borne_on(cues: Collection[str]) -> set[str]:
    return {slot for slot, own in _slot_cues().items() if not own.isdisjoint(cues)}


def is_asked_for_by_name(fact: Fact) -> bool:
    """Whether it leads a block only when the query brings up its own label, value or owner."""
    return bool(fact.owner) or fact.slot in _NAMED_BY


def names(query_cues: Collection[str], fact: Fact) -> bool:
    """Whether a query brings up a Fact that `is_asked_for_by_name`."""
    asked = set(query_cues)
    if fact.owner and asked.isdisjoint(_known_cues(fact.owner)):
        return False
    if fact.slot == "code":
        # A secret must not reach a prompt on the word "code" or "door" alone.
        lock = fact.label.rpartition(" ")[0]
        locks = [word for word, label in LOCKS.items() if label == lock] or lock.split()
        return not asked.isdisjoint(_known_cues(_CODES)) and any(_holds(asked, one) for one in locks)
    labels = [word for word, label in ROLES.items() if label == fact.label] if fact.slot == "role" else []
    if any(_holds(asked, one) for one in (*labels, fact.label, fact.value)):
        return True
    return not asked.isdisjoint(_known_cues(_NAMED_BY.get(fact.slot) or _BEARS_ON.get(fact.slot, "")))


def _holds(asked: set[str], text: str) -> bool:
    return bool(own := _known_cues(text)) and own <= asked


@lru_cache(2000)
def _known_cues(text: str) -> frozenset[str]:
    return frozenset(cues_of(text))


def _plain(question: str) -> str:
    return " ".join(words(question[:200])).replace("whats ", "what's ")


@cache
def _askings() -> dict[Slot, regex.Pattern[str]]:
    return {slot: regex.compile(f"{_OPENING}(?:{asks}){_NOW}") for slot, asks in _ASKS_FOR.items()}


@cache
def _slot_cues() -> dict[Slot, set[str]]:
    return {slot: cues_of(cues) for slot, cues in _BEARS_ON.items()}
