"""The one name of a role or a lock that has several, so that a new boss replaces the old manager."""

import re
from functools import lru_cache

from edward.language.lexicon import NOUN, PROPER, word_info
from edward.language.words import sentences
from edward.profile.vocabulary import OCCUPATION

# A row is a label, then its other words. Someone has one of each at a time.
_SOLE_ROLES = """manager boss mgr line_manager team_lead gaffer
    supervisor
    doctor gp doc family_doctor
    dentist
    therapist counsellor counselor therapy psychologist
    physio physiotherapist physical_therapist
    psychiatrist psych
    paediatrician pediatrician
    cardiologist
    oncologist
    surgeon
    midwife
    vet
    landlord landlady owner
    tenant lodger
    partner boyfriend girlfriend bf gf bloke fella fiance fiancé fiancee fiancée
    husband hubby
    wife
    roommate flatmate housemate roomie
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
_SHARED_ROLES = """brother bro
    sister sis
    son
    daughter
    cousin
    niece
    nephew
    aunt auntie aunty
    uncle
    neighbour neighbor
    dog puppy pup greyhound lurcher whippet spaniel terrier beagle collie labrador corgi dachshund
    cat kitten tabby"""
_LOCKS = """wifi wi-fi router internet broadband network
    key_safe keysafe lock_box lockbox key_box keybox
    locker lockers
    alarm disarm
    door doors keypad"""
CODE_WORDS = frozenset(
    {"code", "codes", "passcode", "password", "pw", "pin", "combination", "combo", "number"}
)
WIFI = "wifi password"
_LINKING_WORDS = frozenset({"is", "was", "a", "the", "and", "my", "our", "his", "her", "to"})
# An editor or an agent is as often a program.
_TOO_VAGUE = frozenset({"", "friend", "mate", "buddy", "guy", "girl", "boy", "thing", "editor", "agent"})
_SECRETS = re.compile(
    r"(?i)\b(?:bank\w*|card|atm|phone|e-?mail|gmail|account|log-?in|laptop|computer|database|admin|root)\b"
)
_PERSON = 18  # WordNet's file of people


def _labels(rows: str) -> dict[str, str]:
    named = [[word.replace("_", " ") for word in row.split()] for row in rows.splitlines()]
    return {word: row[0] for row in named for word in row}


ROLES, LOCKS = _labels(f"{_SOLE_ROLES}\n{_SHARED_ROLES}"), _labels(_LOCKS)
_SHARED = frozenset(_labels(_SHARED_ROLES).values())


def usual_label(slot: str, said: str) -> str:
    """The label that a Fact has: "manager" for "Boss", and "key safe code" for "lockbox number"."""
    said = said.lower()
    if slot == "role":
        return ROLES.get(said, said)
    if slot == "rent":
        return said and ("mortgage" if "mortgage" in said else "rent")
    if slot != "code":
        return said
    parts = [word for word in said.split() if word not in CODE_WORDS]
    lock = LOCKS.get(" ".join(parts), " ".join(parts))
    if lock == "wifi" or "wifi" in parts:
        return " ".join([*parts[:-1], WIFI]) if parts[-1] == "wifi" else WIFI
    return lock and f"{lock} code"


def is_label(said: str) -> bool:
    """Whether some words can name a role or a lock, and are no stray piece of a sentence."""
    return said not in _TOO_VAGUE and "'" not in said and _LINKING_WORDS.isdisjoint(said.split())


def is_secret(text: str, code: str) -> bool:
    """Whether a code is for money, a device or an account. Such a code never becomes a Fact."""
    return any(_SECRETS.search(sentence) for sentence in sentences(text) if code in sentence)


@lru_cache(1000)
def is_shared(role: str) -> bool:
    """Whether someone may have several at once, as they may cousins and not managers."""
    last = role.rpartition(" ")[2]
    if known := ROLES.get(role, ROLES.get(last)):
        return known in _SHARED
    return not re.search(OCCUPATION, role, re.IGNORECASE)


def is_a_kind_of_person(word: str) -> bool:
    info = word_info(word.lower())
    return info.sense == _PERSON and info.part == NOUN and not info.listed & PROPER
