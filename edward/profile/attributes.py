"""The things that are read with a model: the words that bring each up, and the shape of its value.

A cue only says that a sentence is worth a question. The model decides whether it holds an answer.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from edward.language.lexicon import NOUN, PROPER, word_info
from edward.profile.vocabulary import OCCUPATION

# A row is a label, then its other words. Someone has one of each at a time.
_SOLE_ROLES = """manager boss mgr line_manager team_lead
    supervisor
    doctor gp family_doctor
    dentist
    therapist counsellor counselor therapy psychologist
    physio physiotherapist physical_therapist
    psychiatrist
    paediatrician pediatrician
    cardiologist
    oncologist
    surgeon
    midwife
    vet
    landlord landlady
    tenant lodger
    partner boyfriend girlfriend bf gf fiance fiancé fiancee fiancée
    husband hubby
    wife
    roommate flatmate housemate
    editor
    agent
    advisor adviser
    mentor
    accountant
    solicitor lawyer attorney
    cleaner housekeeper home_help
    nanny childminder babysitter
    carer caregiver
    cook
    coach trainer
    tutor
    teacher
    hairdresser barber
    mechanic
    plumber
    electrician
    headteacher principal head_teacher
    specialist consultant
    dog_walker walker
    captain
    foreman"""
_SHARED_ROLES = """brother
    sister
    son
    daughter
    cousin
    niece
    nephew
    aunt auntie
    uncle
    neighbour neighbor
    dog puppy greyhound
    cat kitten"""
MEDICAL_ROLES = frozenset(
    {"doctor", "dentist", "therapist", "physio", "psychiatrist", "paediatrician", "cardiologist"}
    | {"oncologist", "surgeon", "midwife", "carer"}
)
# What a code opens. The first row that a sentence names gives the label.
_LOCKS = """wifi wi-fi router
    key_safe keysafe lock_box lockbox key_box
    locker lockers
    alarm disarm
    gate
    garage
    bike_lock cable_lock
    padlock
    door doors"""
_CODE_WORDS = "code codes passcode password pin combination combo keypad digits lock panel"
_MAKES = """audi bmw buick cadillac chevrolet chevy chrysler citroen citroën dacia fiat ford honda
    hyundai jeep kia lexus mazda mercedes mitsubishi nissan opel peugeot porsche renault skoda subaru
    suzuki tesla toyota vauxhall volkswagen volvo vw"""
_STREETS = "road rd street st avenue ave lane drive crescent terrace row close way court place grove gardens"

_ALLERGENS = """peanut nut hazelnut walnut almond cashew pistachio pecan shellfish prawn shrimp crab fish
    egg milk dairy lactose gluten wheat soya? sesame celery mustard kiwi strawberr(?:y|ie) penicillin
    amoxicillin sulfa(?:_drug)? aspirin ibuprofen codeine latex pollen dust(?:_mite)? cat dog bee(?:_sting)?
    wasp(?:_sting)? nickel mou?ld"""


def _labels(rows: str) -> dict[str, str]:
    named = [[word.replace("_", " ") for word in row.split()] for row in rows.splitlines()]
    return {word: row[0] for row in named for word in row}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted((word.replace("_", " ") for word in words), key=len, reverse=True))


ROLES, LOCKS = _labels(f"{_SOLE_ROLES}\n{_SHARED_ROLES}"), _labels(_LOCKS)
_SHARED = frozenset(_labels(_SHARED_ROLES).values())
WIFI = "wifi password"
# A code that names no lock is for the one lock that is known. With KEYPAD and none known, it is for a door.
KEYPAD, SOME_LOCK = "keypad", ""
CODE_WORD = _any_of(_CODE_WORDS.split())
DOSE = r"\d+(?:\.\d+)? ?(?:mg|mcg|µg|iu)"
# The endings that the WHO gives to families of drugs, less painkillers and antibiotics, which do not last.
DRUG = (
    r"[a-z]{2,}(?:pril|sartan|olol|statin|prazole|triptan|oxetine|traline|dipine|formin|tyline|opram|azepam"
    r"|thyroxine|glutide|gliptin|gliflozin|xaban|farin|afaxine|[tzr]apine|pezil|pentin|gabalin|phenidate"
    r"|thiazide|semide|nisone|solone|butamol|terol|lukast|tirizine|[aou]tadine|umab|trexate|purinol|trigine"
    r"|dronate|ulosin|amfetamine|ropion|cetam)|insulin"
)
MAKE = _any_of(_MAKES.split())
STREET = _any_of(_STREETS.split())
ALLERGEN = rf"(?:{_any_of(_ALLERGENS.split())})s?"

_PERSON = 18  # WordNet's file of people
_OWNED = re.compile(r"(?:\bmy|\bour|'s) (?:new )?([a-z]{3,}[a-rt-z])\b")
_NO_ROLES = frozenset({"friend", "buddy", "mate", "girl", "baby", "dear", "darling", "self", "child", "hero"})

_CUES = {
    "role": _any_of(ROLES),
    "reporting": r"report(?:s|ing)? to|(?<=[a']m )under",
    "code": rf"{_any_of(LOCKS)}|{CODE_WORD}",
    "rent": r"rent|pcm|mortgage|lease|(?<=\d )(?:a|per) month",
    "car": rf"{MAKE}|car|truck|drives?(?= an?\b)",
    "home": rf"(?<=\w ){STREET}",
    "medication": rf"{DRUG}|{DOSE}|prescribed",
    "dose": r"(?:up|down|back|me|it) to \d+(?:\.\d+)?(?! ?(?:mg|mcg|[\d,:%]))",
    "amount": r"(?:up|down|increased|raised|goes|gone|went) to [£$€]?\d[\d,]{2,}"
    r"|(?:putting|put) it up|my share",
    "occupation": rf"an?(?= (?:\w+ )?{OCCUPATION.lower()})",
    "city": r"lives in|living in|mov(?:ed|ing) to",
    "favourite": r"favou?rite|fave|fav",
    "allergy": r"allerg(?:y|ies|ic)",
    "employer": r"(?:job|works?|working|first day(?: back)?|start(?:ed|ing|s)?(?: work)?) (?:at|for)"
    r"|job with|joined",
    "resignation": r"(?:last day|last shift|notice) at|resigned from"
    r"|(?:left|quit)(?= \w+(?: \w+)?,? (?:and|for|today|last|after)\b)",
    "parting": r"leaving|retir(?:ed|ing|es)|quitting|replac(?:ed|ing|ement)|(?:tak(?:e|es|en|ing)|took) over"
    r"|hand(?:ed|ing) (?:me |us |her |him )?(?:over|off|to)|last (?:day|session)|(?:is|'s) off to"
    r"|(?:sacked|fired)(?! it)|(?:maternity|parental) leave"
    r"|mov(?:ed|ing|es) (?:away|out)|transferr(?:ed|ing)|resigned|died|passed away",
    "breakup": r"br(?:oke|oken) up|split up|dumped",
    "disposal": r"sold|scrapped|total+ed|written off|traded in",
}


class Cue(NamedTuple):
    kind: str  # a key of _CUES
    word: str  # in lower case
    start: int
    end: int


def code_label(lock: str) -> str:
    return WIFI if lock == "wifi" else f"{lock} code"


def role_label(word: str) -> str:
    return ROLES.get(word, word)


@lru_cache(1000)
def is_shared(role: str) -> bool:
    """Whether someone may have several at once, as they may cousins and not managers."""
    return role in _SHARED if role in ROLES else not re.search(OCCUPATION, role, re.IGNORECASE)


def is_a_kind_of_person(word: str) -> bool:
    info = word_info(word.lower())
    return info.sense == _PERSON and info.part == NOUN and not info.listed & PROPER


def cues_in(text: str) -> list[Cue]:
    text = _folded(text)
    listed = [Cue(str(one.lastgroup), one[0], *one.span()) for one in _cue_pattern().finditer(text)]
    # After a possessive, any word for a person is a role: "my niece", "our architect".
    owned = [
        Cue("role", one[1], *one.span(1))
        for one in _OWNED.finditer(text)
        if one[1] not in ROLES and one[1] not in _NO_ROLES and is_a_kind_of_person(one[1])
    ]
    return sorted(listed + owned, key=lambda cue: cue.start) if owned else listed


def _folded(text: str) -> str:
    """In lower case, which is matched twice as fast, with every character still in its place."""
    return text.replace("İ", "I").lower().replace("’", "'")


@cache
def _cue_pattern() -> re.Pattern[str]:
    groups = "|".join(f"(?P<{name}>{cues})" for name, cues in _CUES.items())
    return re.compile(rf"\b(?:{groups})\b")
