"""Which slots a question asks for, and which bear on a request that does not name them."""

from collections.abc import Collection
from functools import cache

import regex

from edward.language.languages import ENGLISH, stem
from edward.language.tokens import learning_tokens
from edward.language.words import words
from edward.model import Slot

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
    """The stems of the telling words of a Fact or a query."""
    return set(stem(learning_tokens(text[:_READ_CHARS], ENGLISH), ENGLISH))


def slots_borne_on(cues: Collection[str]) -> set[str]:
    return {slot for slot, own in _slot_cues().items() if not own.isdisjoint(cues)}


def _plain(question: str) -> str:
    return " ".join(words(question[:200])).replace("whats ", "what's ")


@cache
def _askings() -> dict[Slot, regex.Pattern[str]]:
    return {slot: regex.compile(f"{_OPENING}(?:{asks}){_NOW}") for slot, asks in _ASKS_FOR.items()}


@cache
def _slot_cues() -> dict[Slot, set[str]]:
    return {slot: cues_of(cues) for slot, cues in _BEARS_ON.items()}
