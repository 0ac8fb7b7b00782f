"""Medication and allergies."""

from collections.abc import Iterator

import regex

from edward.language.lexicon import NOUN, word_info
from edward.profile.attributes import ALLERGEN, DOSE, DRUG
from edward.profile.facts import Claim
from edward.profile.reading.passage import Passage, begins, doubts, ends

_STOPPED = r"stop\w*|off|no more|quit|instead of|switch\w* from|discontinu\w+|gave up"
_BY_A_DOSE = rf"\b\p{{L}}{{5,}}(?=,? {DOSE}\b)|(?<=\b(?:{DOSE} of|prescribed(?: me)?) )\p{{L}}{{5,}}"
_THEN_A_DOSE = (
    rf",? (?:(?:[\w']+ ){{0,3}}(?:to|at|now) |\()?\K(?:{DOSE}\b|\d{{1,4}}(?:\.\d+)?(?=[.,]? |\.?$)"
    r"(?! (?:days?|weeks?|wks|months?|years?|times|am|pm|tablets?|pills?)\b))"
)
# What is taken for a few days, or is no drug.
_PASSING = regex.compile(
    r"(?i)\w*(?:amol|profen|cillin|mycin|cycline|oxacin)|tylenol|advil|antibiotics?|caffeine|sodium|tablets?"
)
_RARE = 2  # the lexicon's frequency


def medication(passage: Passage) -> Iterator[Claim]:
    drugs, cue = _drugs(passage), passage.cue
    own = [drug for drug in drugs if drug.start() - 5 <= cue.end and cue.start <= drug.end() + 2]
    if not own:
        if not drugs and cue.word[0].isdigit() and passage.before_cue("to|so"):
            yield from begins(passage.patient(passage.subject()), "medication", cue.word.replace(" ", ""))
        return
    drug, owner = own[0], passage.patient(passage.subject(own[0].start()))
    if passage.says(_STOPPED) and passage.answer("What medication was stopped?", drugs, -2.0) in own:
        yield from ends(owner, "medication", drug[0].lower())
        return
    dose = regex.search(rf"(?i){drug[0]}{_THEN_A_DOSE}|{DOSE}(?= of {drug[0]})", passage.sentence)
    is_plain = dose or passage.after_cue(" instead") or cue.word == "prescribed"
    if owner and (is_plain or passage.answer("What medication is taken now?", own, -2.0)):
        if passage.says("instead") and not any(passage.says(one[0]) for one in drugs if one[0] != drug[0]):
            yield from doubts(owner, "medication")
        value = f"{drug[0]} {dose[0].replace(' ', '')}" if dose else drug[0]
        yield from begins(owner, "medication", value.lower())


def denied_medication(passage: Passage) -> Iterator[Claim]:
    if passage.before_cue(
        r"(?:no longer|don'?t|doesn'?t|not) (?:takes?|taking|on)(?: the)?"
    ) and passage.says("no longer|any ?more"):
        yield from ends(passage.patient(passage.subject()), "medication", passage.cue.word)


def bare_dose(passage: Passage) -> Iterator[Claim]:
    """A dose with no unit, for the one drug that is known."""
    if passage.says(r"meds?|dose|dosage|doctor|gp|psychiatrist|pills?|tablets?"):
        owner = passage.patient(passage.subject(passage.cue.end))
        yield from begins(owner, "medication", passage.cue.word.split()[-1])


def allergy(passage: Passage) -> Iterator[Claim]:
    owner = passage.possessor()
    owner = passage.patient(passage.subject() if owner and owner.implied else owner)
    if not owner or passage.has(r"not|isn't|negative|tests?|might|may|thinks?"):
        return
    if allergen := passage.answer("What is the allergy to?", passage.shaped(rf"\b{ALLERGEN}\b"), -2.5):
        yield from begins(owner, "allergy", allergen[0].lower())


def _drugs(passage: Passage) -> list[regex.Match[str]]:
    """A drug is known by its ending, or is a rare word beside a dose."""
    found = passage.shaped(rf"\b(?:{DRUG})\b")
    for word in passage.shaped(_BY_A_DOSE):
        info = word_info(word[0].lower())
        if info.frequency <= _RARE and info.part in (0, NOUN) and not _PASSING.fullmatch(word[0]):
            found += [] if any(one.span() == word.span() for one in found) else [word]
    return found
