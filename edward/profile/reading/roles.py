"""Who is what to whom: a manager, a doctor, a sister, and who follows one who leaves."""

from collections.abc import Iterator

import regex

from edward.language.lexicon import word_info
from edward.profile.attributes import MEDICAL_ROLES, ROLES, is_shared, role_label
from edward.profile.facts import SOMEONE, Claim
from edward.profile.people import Name, Owner, written
from edward.profile.places import CITY, kind_of_place
from edward.profile.reading.passage import PROPER, Passage, begins, doubts, ends, whose

_PARTNERS = ("partner", "husband", "wife")
# Each of these is also a thing, a program or a firm.
_AMBIGUOUS = ("editor", "agent", "partner", "coach", "captain", "cook", "cleaner", "manager", "mentor")
# What stands between a name and a role that are plainly of one person.
_NAME_THEN_ROLE = regex.compile(
    r"(?:,| \(| is|'s| is now) ?(?:my|our|\w+'s) (?:new |now )?", regex.IGNORECASE
)
_ARRIVAL = regex.compile(r"t\w+ over|replac(?:ed|ing)")
_ROLE_THEN_NAME = regex.compile(r"(?:'s name)?(?:,|:| -| \(| is(?: now)?(?: called| named)?)? ?")


def role(passage: Passage) -> Iterator[Claim]:
    cue, owner = passage.cue, passage.possessor()
    label, tagged = role_label(cue.word), passage.text.startswith(f"({cue.word})", cue.start - 1)
    is_in_a_name = passage.text[cue.start : cue.end].istitle() and passage.before_cue(r"\p{L}+")
    is_another_role = passage.after_cue(
        r"'s(?! name| called)|[ -]in[ -]law|-| (?:of|to|for) (?!me|us|the|my)"
    )
    if not owner or is_in_a_name or is_another_role or passage.before_cue("ex|old|former|late"):
        return
    if owner.implied and (is_shared(label) or label in _PARTNERS) and not tagged:
        return
    # "My package manager" is no person, whatever follows.
    is_bare = cue.start == passage.start or passage.before_cue(r"my|our|new|line|\w+'s")
    may_be_a_thing = label in ("editor", "agent") or (label in _AMBIGUOUS and not is_bare)
    if name := _holder(passage, owner, needs_first_name=may_be_a_thing and not tagged):
        owner = passage.patient(owner) if label in MEDICAL_ROLES else owner
        yield from begins(owner, "role", written(name.text), label)
    elif passage.before_cue("new"):
        yield from doubts(owner, "role", label=label)


def _holder(passage: Passage, owner: Owner, needs_first_name: bool) -> Name | None:
    cue, text = passage.cue, passage.text
    names = [
        name
        for name in passage.names()
        if (name.personal or not needs_first_name) and written(name.text) != owner.name
        if not (text.startswith("'s", name.end) and not text.startswith("'s my", name.end))
        if not text.endswith("the ", 0, name.start)
    ]
    beside = [
        name
        for name in names
        if _NAME_THEN_ROLE.fullmatch(text[name.end : cue.start])
        or (name.start > cue.end and _ROLE_THEN_NAME.fullmatch(text[cue.end : name.start]))
    ]
    thing = f"{whose(owner)} {cue.word}"
    question = (
        f"What is the name of {thing}?" if role_label(cue.word) in ("dog", "cat") else f"Who is {thing}?"
    )
    if not owner.implied and (name := passage.answer(question, beside, -5.0)):
        return name
    if cue.word not in ROLES:
        return None
    # A name that comes before the role is more often another person in the story.
    name = passage.answer(question, [one for one in names if not owner.name or one.start > cue.end], -2.5)
    if name and (name.start < cue.start or cue.word in _AMBIGUOUS or not owner.implied):
        name = passage.answer(question, names, 1.0)
    # "Farah, a midwife" tells what she does, and not whose she is.
    is_occupation = name and name.start < cue.start and passage.before_cue(r"(?<!\bas )an?(?: [\w-]+){0,2}")
    return None if is_occupation else name


def denied_role(passage: Passage) -> Iterator[Claim]:
    if denial := passage.before_cue(r"(?:is no longer|isn't|is not) (?:my|our)"):
        for name in passage.names():
            if name.end + 1 == passage.start + denial.start() and not passage.sentence.endswith("?"):
                yield from ends(Owner(), "role", name.text, role_label(passage.cue.word))


def reporting(passage: Passage) -> Iterator[Claim]:
    if name := passage.answer("Who do I report to now?", passage.names(), -1.0):
        yield from begins(passage.subject(), "role", written(name.text), "manager")


def parting(passage: Passage) -> Iterator[Claim]:
    """It bears only on someone who is known to hold a role, so a wrong name does no harm."""
    if not (leaver := _leaver(passage)):
        people = [name for name in passage.names() if name.personal and name.end < passage.cue.start]
        if _ARRIVAL.match(passage.cue.word) and (name := passage.answer("Who is taking over?", people, -2.5)):
            yield Claim("role", written(name.text), succeeds=SOMEONE)
        return
    others = [
        name
        for name in passage.names()
        if name.text != leaver.text and not passage.text.endswith((" in ", " at "), 0, name.start)
        if name.personal or not (kind_of_place(name.text) or passage.text.endswith(" to ", 0, name.start))
    ]
    if successor := passage.answer(f"Who takes over from {leaver.text}?", others, -2.0):
        yield Claim("role", written(successor.text), succeeds=leaver.text)
    else:
        yield Claim("role", leaver.text, doubts=True)


def _leaver(passage: Passage) -> Name | None:
    names, cue = passage.names(), passage.cue
    before = [name for name in names if passage.start <= name.start < cue.start]
    after = [name for name in names if passage.text[cue.end : name.start] in (" ", " from ", " with ")]
    is_arrival = _ARRIVAL.match(cue.word) and not passage.after_cue(" by")
    if is_arrival or (after and cue.word in ("sacked", "fired", "last day", "last session")):
        return after[0] if after else None
    if before:
        return before[-1]
    # The lexicon knows few names that are written in lower case.
    found = passage.before_cue(r"(\p{L}{4,})(?:'s| is| has)")
    if found and not word_info(found[1].lower()).part:
        return Name(found[1], 0, 0, personal=False)
    return passage.answer("Who is leaving?", names, -4.0)


def breakup(passage: Passage) -> Iterator[Claim]:
    if passage.before_cue(r"(?:we|I)(?:'ve| have| just)*") or passage.after_cue(r"(?: with)? me\b"):
        yield from (Claim("role", "", label=label, doubts=True) for label in _PARTNERS)


def move(passage: Passage) -> Iterator[Claim]:
    """Where someone else lives. The rules read the writer's own city."""
    place, owner = passage.after_cue(rf" \K{PROPER}"), passage.subject()
    if not (owner and owner.name):
        return
    if passage.cue.word.startswith("mov"):
        yield from parting(passage)
    is_city = place and passage.cue.word != "moving to" and kind_of_place(place[0]) == CITY
    if place and is_city and passage.answer(f"Where does {owner.name} live?", [place], -2.0):
        yield from begins(owner, "city", place[0])
