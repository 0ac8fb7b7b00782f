"""Whether a line says who someone is: "my brother Callum", "Ngozi is my boss", "Farah, a midwife"."""

from collections.abc import Collection, Sequence

from edward.language.lexicon import ADJECTIVE, NOUN
from edward.language.name_words import PETS, RELATIVES, ROLES
from edward.language.names import Token, tokenize

PERSON_SENSE = 18  # WordNet's file of nouns for people
REACH = 4
_BEFORE_NAME = frozenset({"called", "named", "is", "was", "a"})
_AFTER_NAME = frozenset({"is", "was", "my", "our", "a", "an", "the", "his", "her", "new", "now"})
_VAGUE = frozenset({"man", "woman", "guy", "lad", "girl", "boy", "person", "people", "mate"})


def introduction(text: str, names: Collection[str]) -> str | None:
    """The word by which `text` says what the bearer of one of `names` is, such as "manager"."""
    tokens = tokenize(text)[1]
    said = [token.word for token in tokens]
    for name in map(str.split, names):
        for first in (at for at in range(len(said)) if said[at : at + len(name)] == name):
            last = first + len(name) - 1
            if not tokens[last].possessive and (role := _before(tokens, first) or _after(tokens, last)):
                return role
    return None


def is_vague(role: str) -> bool:
    return role in _VAGUE


def _before(tokens: Sequence[Token], first: int) -> str | None:
    for place in range(first - 1, max(first - REACH, -1), -1):
        if tokens[place + 1].gap.strip() not in ("", ",", "(", "-"):
            return None
        if _is_role(tokens[place]):
            return tokens[place].word
        if tokens[place].word not in _BEFORE_NAME:
            return None
    return None


def _after(tokens: Sequence[Token], last: int) -> str | None:
    # "Tom is a nurse" and "Tom, a nurse" say what he is, and "gave Tom a lawyer" does not.
    following = tokens[last + 1 : last + 2 + REACH]
    if not following or not (following[0].gap.strip() in (",", "(") or following[0].word in ("is", "was")):
        return None
    for token in following:
        if token.gap.strip() not in ("", ",", "("):
            return None
        if _is_role(token):
            return token.word
        if token.word not in _AFTER_NAME and token.info.part != ADJECTIVE:
            return None
    return None


def _is_role(token: Token) -> bool:
    if token.possessive or token.case == "capital" or token.word in RELATIVES:
        return False
    is_person = token.info.part == NOUN and token.info.sense == PERSON_SENSE and token.info.capitalised <= 3
    return is_person or token.word in ROLES or token.word in PETS
