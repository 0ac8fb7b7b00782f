"""What a claim comes to, given who made it, and what else it puts in doubt."""

from dataclasses import replace

import regex

from edward.language.lexicon import word_info
from edward.profile.attributes import MEDICAL_ROLES, WIFI
from edward.profile.facts import TASTES, Claim

_DIGITS = regex.compile(
    r"(?i)(?:(?:[\p{L}']+,? ){0,2}(?:it'?s|is|try|now) )?(\d{4,8})(?: now|, .{0,30})?[.!]?"
)
_PASSWORD = regex.compile(
    r"(?i)(?:(?:it'?s|password(?: is)?|try) |[\p{L}' ]{2,30} (?=\S*\p{L}{4})(?=\S*\d))?([\w!@#*-]{8,40})"
)


def told_by_another(claim: Claim, speaker: str) -> list[Claim]:
    """The claim as the user's profile holds it, when someone else in a chat made it."""
    if claim.slot in (*TASTES, "name"):
        return []
    if claim.owner.startswith("my "):
        return [replace(claim, owner=f"{speaker}'s {claim.owner[3:]}")]
    # A code that is told to the chat is for everyone in it.
    if claim.owner or (claim.slot == "code" and claim.implied):
        return [claim]
    # Someone who leaves does so whoever tells of it.
    is_parting = claim.slot == "role" and not claim.label
    return [replace(claim, owner=speaker), *([claim] if is_parting else [])]


def needs_an_owner(claim: Claim) -> bool:
    """Whether, in a chat, it may as well be about whoever is being talked of."""
    return claim.slot in ("medication", "allergy", "rent", "home") or claim.label in MEDICAL_ROLES


def consequences(claim: Claim) -> list[Claim]:
    """A move puts the rent in doubt, and a new job the manager."""
    doubt = Claim("role", "", owner=claim.owner, doubts=True, indirect=True, event=claim.event)
    if claim.slot == "city" and claim.event:
        rest = [replace(doubt, slot="rent"), replace(doubt, slot="home")]
        return [*rest, *(replace(doubt, label=label) for label in ("landlord", "roommate"))]
    if claim.slot == "work" and claim.event:
        return [replace(doubt, label=label) for label in ("manager", "supervisor")]
    return []


def bare_code(text: str, label: str) -> str | None:
    """The code that a reply is, if it is nothing else."""
    if label != WIFI:
        return found[1] if (found := _DIGITS.fullmatch(text.strip())) else None
    found = _PASSWORD.fullmatch(text.strip())
    is_word = found and (
        word_info(found[1].lower().rstrip("!")).listed or regex.search(r"(.)\1\1|(\D\D)\2", found[1])
    )
    return found[1] if found and not is_word else None
