"""Which words are someone's name, and whom a sentence speaks of."""

from typing import NamedTuple

import regex

from edward.language.languages import ENGLISH, stop_words
from edward.language.lexicon import COMMON, FIRST_NAME, PAST, SURNAME, word_info
from edward.profile.attributes import ROLES

_TITLE = r"(?:dr|mrs?|ms|miss|prof)"
_WORD = regex.compile(r"\p{L}++(?:-\p{L}++|(?<=\b[OoDd])'\p{L}{2,}+)*+")
_FAMILY = frozenset(
    {"mum", "mom", "mam", "dad", "mother", "father", "gran", "granny", "grandma", "grandad", "grandpa", "nan"}
)
_SELF = frozenset({"i", "me", "we", "us", "im", "my", "our", "mine", "ours"})
_OTHERS = frozenset({"he", "she", "him", "her", "his", "they", "them", "their", "you", "your", "u", "ur"})
_CALENDAR = regex.compile(
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)days?|jan(?:uary)?|february|march|july|sept(?:ember)?|october"
    r"|november|december|christmas|easter"
)
_POSSESSOR = regex.compile(
    r"(?r)(?:\b(?P<pronoun>my|our|his|her|their|your|ur)|(?P<name>\w++)'s)"
    r"(?: (?!(?:and|the|an?|to|of|for|with|at|in|on|is|was|as)\b)[\w-]++){0,2} $",
    regex.IGNORECASE,
)
_TITLED = regex.compile(rf"{_TITLE} ", regex.IGNORECASE)
_PREPOSITION = regex.compile(r"(?r)\b(?:in|at|from|on|with|near) $")
_RELATIVE = regex.compile(r"(?r)\b(?:my|our) (?:\w+ )?$", regex.IGNORECASE)
_NEVER_CAPITALISED, _SELDOM_CAPITALISED = 1, 2


class Owner(NamedTuple):
    name: str = ""  # empty for the speaker
    implied: bool = False
    pronoun: str = "my"


class Name(NamedTuple):
    text: str
    start: int
    end: int
    personal: bool  # it has a title or a known first name, so it is no firm or product


def is_first_name(name: str) -> bool:
    listed = word_info(name.lower()).listed
    return bool(listed & FIRST_NAME) and not listed & COMMON


def names_in(text: str) -> list[Name]:
    """Runs of words that may be a name. In a text with no capitals, only the word lists can tell."""
    names: list[Name] = []
    lower_case, titled_at = sum(word[0].isupper() for word in _WORD.findall(text)[1:]) == 0, None
    for word in _WORD.finditer(text):
        if regex.fullmatch(_TITLE, word[0], regex.IGNORECASE):
            titled_at = word.start()
            continue
        opens = not text[: word.start()].rstrip('"“( ') or text[: word.start()].rstrip()[-1] in ".!?"
        if titled_at is not None and (word[0][0].isupper() or word[0].lower() not in stop_words(ENGLISH)):
            names.append(Name(text[titled_at : word.end()], titled_at, word.end(), True))
        elif _is_name_word(word[0], opens, lower_case):
            if names and text[names[-1].end : word.start()] == " " and word[0][0].isupper():
                last = names.pop()
                names.append(last._replace(text=text[last.start : word.end()], end=word.end()))
            else:
                names.append(
                    Name(word[0], *word.span(), bool(word_info(word[0].lower()).listed & FIRST_NAME))
                )
        titled_at = None
    return names


def written(name: str) -> str:
    return name.title() if name.islower() else name


def possessor(text: str, place: int) -> Owner | None:
    """Whose the thing at `place` is, by the words just before it. None when they mean someone unnamed."""
    if not (found := _POSSESSOR.search(text, max(place - 60, 0), place)):
        return Owner(implied=True)
    if name := found["name"]:
        return _named(text, name, found.start("name"))
    if (pronoun := found["pronoun"].lower()) in _SELF:
        return Owner(pronoun=pronoun)
    # "Dev and his boyfriend" leaves no doubt.
    before = [name for name in names_in(text[: found.start()]) if text[name.end : found.start()] == " and "]
    family = {word.lower() for word in _WORD.findall(text[: found.start()])} & _FAMILY
    if pronoun in ("his", "her") and before:
        return Owner(written(before[0].text))
    only_family = pronoun in ("his", "her") and len(family) == 1 and not names_in(text[: found.start()])
    return Owner(family.pop().title()) if only_family else None


def subject(text: str, start: int, place: int) -> Owner | None:
    """Whom the sentence at `start` last spoke of before `place`. A doctor and a place are passed over."""
    names = {at: name for name in names_in(text) for at in range(name.start, name.end)}
    for word in reversed(list(_WORD.finditer(text, start, place))):
        said, name = word[0].lower(), names.get(word.start())
        if said in _SELF:
            return Owner()
        if said in _OTHERS:
            return None
        if said in _FAMILY or (said in ROLES and _RELATIVE.search(text, 0, word.start())):
            if ROLES.get(said) != "doctor":
                return _named(text, word[0], word.start())
        elif name and not (_TITLED.match(name.text) or _PREPOSITION.search(text, start, name.start)):
            return Owner(written(name.text)) if name.personal else None
        elif text.startswith("'s on ", word.end()):
            return None
    return Owner(implied=True)


def speaks_of_another(text: str, pronouns: bool = False) -> bool:
    """Whether a relative or a pet is in the text, whose doctor or tablets it may well mean."""
    said = {word.lower() for word in _WORD.findall(text)}
    cared_for = {"son", "daughter", "dog", "cat", "puppy", "kitten", "baby", "vet", "husband", "wife"}
    return not said.isdisjoint(
        _FAMILY | cared_for | ({"he", "she", "her", "him", "his"} if pronouns else set())
    )


def _named(text: str, word: str, start: int) -> Owner | None:
    said = word.lower()
    if said in _FAMILY:
        whose = possessor(text, start)
        return Owner(word.title()) if whose and not whose.name else None
    if said in ROLES:
        return Owner(f"my {said}") if _RELATIVE.search(text, 0, start) else None
    name = next((name for name in names_in(text) if name.start <= start < name.end), None)
    return Owner(written(name.text)) if name else None


def _is_name_word(word: str, opens: bool, lower_case: bool) -> bool:
    said = word.lower()
    if len(word) < 3 or said in ROLES or said in _FAMILY or said in stop_words(ENGLISH):
        return False
    if _CALENDAR.fullmatch(said) or word.isupper():
        return False
    info = word_info(said)
    everyday = bool(info.listed & COMMON) or info.capitalised in (_NEVER_CAPITALISED, _SELDOM_CAPITALISED)
    if word[0].isupper() and not opens:
        return True
    if info.part == PAST:
        return False
    usually_a_name = bool(info.listed & FIRST_NAME) and (info.capitalised > 3 or not everyday)
    if word[0].isupper():
        return usually_a_name or not (everyday or "-" in word)
    return lower_case and (usually_a_name or (bool(info.listed & SURNAME) and not everyday))
