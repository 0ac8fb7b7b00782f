"""What someone does, and for whom."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from edward.profile import vocabulary as known
from edward.profile.facts import Claim
from edward.profile.people import written
from edward.profile.reading.passage import PROPER, Passage, begins, ends

_JOB = rf" \K(?:(?!{known.NOT_A_JOB})\w+ )?{known.OCCUPATION}(?= ?[,.!(]|$| (?:at|in|from|who|and))"
_FIRM = rf" (?:the )?\K{PROPER}"
_OF_WORK = (
    r"job|works?|working|boss|manager|desk|salary|shift|office|company|(?:left|quit) (?-i:\p{Lu})\w+"
    rf"|as an? (?:\w+ )?{known.OCCUPATION}"
)


def occupation(passage: Passage) -> Iterator[Claim]:
    """Someone else's. The rules read the writer's own."""
    job = passage.after_cue(_JOB)
    if job and regex.search(r"(?:,| is|'s| works as) $", passage.text[passage.start : passage.cue.start]):
        names = [name for name in passage.names() if name.personal]
        if name := passage.answer(f"Who is {passage.cue.word} {job[0]}?", names, 0.5):
            yield Claim("work", job[0], owner=written(name.text))


def employer(passage: Passage) -> Iterator[Claim]:
    firm, word = passage.after_cue(_FIRM), passage.cue.word
    if not firm or regex.match(known.NOT_AN_EMPLOYER, firm[0], regex.IGNORECASE) or firm[0].endswith("'s"):
        return
    # A first day or joining may as well be of a school or a club, and "a senior designer job" is an advert.
    if not (passage.has(_OF_WORK) or word == "started at") or passage.before_cue(r"an?(?: \w+){2,3}"):
        return
    is_person = any(name.personal and name.start == firm.start() for name in passage.names())
    if is_person and word.endswith(("with", "for")):
        return
    left = passage.before_cue(rf"(?:left|quit) {PROPER},? and")
    owner = passage.subject(passage.start + left.start() if left else None)
    if owner and passage.answer("Where is the job?", [firm], -7.0 if word == "joined" else -4.0):
        for claim in begins(owner, "work", f"at {firm[0]}"):
            yield replace(claim, event="" if word.startswith("work") else passage.sentence)


def resignation(passage: Passage) -> Iterator[Claim]:
    """It ends only an employer that is known, so it needs no model."""
    if firm := passage.after_cue(_FIRM):
        yield from ends(passage.subject(), "work", f"at {firm[0]}")
