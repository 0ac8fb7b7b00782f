"""What one text claims about its writer."""

import re
from collections.abc import Iterator
from dataclasses import replace

import regex

from edward.model import ASSISTANT, Line
from edward.profile.assertions import assertions
from edward.profile.facts import TASTES, Claim
from edward.profile.grammar import rules

PROFILE_MARK = 1 << 30  # clear of the ranker's marks
FRAGMENT_CHARS = 40
_READ_CHARS = 20_000
_MOST_CLAIMS = 50

# Every rule needs one of these, and most lines have none. It reads lower case.
_WORTH_READING = re.compile(
    r"""\b(?: i(?:['’]?m|\s+am)\b(?!\s+(?!living|working|following|eating)\w+ing\b)
            | i\s+\w+\s+am\b | as\ an?\b | call\ me | my\ (?:\w+\ )?(?:name|age|home|all-time|favou?rite)
            | (?:i|i['’]?ve|we['’]ve|we)\b (?:,?\s+(?!would\b)[\w'’]+){0,4}?,?\s+
              (?: go\ by|changed|turned|liv|reside|moved|relocated|work|job|quit|resigned|fired|laid|redundant
                | retired|eat|keep|follow|adhere|stick|veg|pesc|flexi|plant|keto|paleo|halal|kosher|low|gluten
                | dairy|lactose|sugar|lov|lik|enjoy|adore|prefer|hate|dislike|detest|loathe|despise|stand
                | aversion|be\ a )
            | (?:^|[.!\n]\W*)(?:\w+,?\ )?
              (?: moved|relocated|turned\ \w|started|quit|(?:left|got|landed)\ (?:my|a|fired|laid|made)
                | retired|can['’]?n?o?t\ eat|no\ longer|don['’]?t\ (?:live|work)|eating|am\  )
            | veg[aeg] | pesc[ae]t | (?:had|ate)\ (?:\w+\ ){0,2}(?:meat|steak|bacon|chicken|beef|pork|lamb)
            | allerg | intoleran | co?eliac )""",
    re.VERBOSE,
)
_CORRECTS = regex.compile(
    r"""\b(?: mistaken | (?:my|a)\ mistake | my\ bad | I\ was\ wrong | I\ meant? | I\ lied | oops
            | (?:that|this)(?:['’]s|\ is|\ was)\ (?:wrong|not\ right) | scratch\ that
            | correction | typo | misspoke | mistyped | I(?:['’]?m|\ am)\ actually )\b
      | ^\W*+(?:sorry|actually|no|wait)\b(?:\W*+$|\W++(?:I|my|im)\b)""",
    regex.IGNORECASE | regex.VERBOSE,
)
_UNFINISHED = regex.compile(
    r"""(?:i['’]?m|i\ am)(?:\ an?|\ allergic(?:\ to)?)? | my\ name(?:\ is|['’]s)?
      | i\ (?:live(?:\ in)?|moved\ to|work(?:\ as(?:\ an?)?|\ at)?)""",
    regex.IGNORECASE | regex.VERBOSE,
)
_UNIT = regex.compile(
    r"%|(?:sec(?:ond)?s?|min(?:ute)?s?|hours?|days?|weeks?|months?|years?|percent|miles?|km"
    r"|met(?:re|er)s?|feet|ft|kg|kilos?|pounds|lbs|dollars|euros|pages|points)\b",
    regex.IGNORECASE,
)
# "I am 30 and live in Leeds": the subject carries over to what follows a claim.
_CARRIED = regex.compile(
    r"(?:,? (?:and|but)|,)(?: now| also)? |(?= (?:based|living|working) )", regex.IGNORECASE
)
_NEXT_VERB = regex.compile(
    r"(?:,|,? and|,? but)(?= (?:now |also |really )?(?:live|work|love|like|hate|prefer|am)\b)"
)


def claims_in(text: str) -> list[Claim]:
    text = text[:_READ_CHARS]
    if not _WORTH_READING.search(text.lower()):
        return []
    found = dict.fromkeys(claim for clause in assertions(text) for claim in _read(clause))
    claims = list(found)[:_MOST_CLAIMS]
    return [replace(claim, firm=True) for claim in claims] if claims and corrects(text) else claims


def corrects(text: str) -> bool:
    """Whether `text` owns up to a mistake."""
    return _CORRECTS.search(text[: FRAGMENT_CHARS * 3]) is not None


def is_unfinished(text: str) -> bool:
    """Whether `text` begins a claim that the next lines may finish."""
    return len(text) <= FRAGMENT_CHARS and _UNFINISHED.fullmatch(text.strip(" .…\n")) is not None


def continues_number(text: str, following: str) -> bool:
    """Whether `following` gives the unit of the number that `text` ends in."""
    return text[-1:].isdigit() and _UNIT.match(following) is not None


def profile_mark(line: Line) -> int:
    """Stored among a line's marks, so that loading a mind reads only these lines again."""
    return PROFILE_MARK if may_tell_facts(line) and (is_unfinished(line.text) or claims_in(line.text)) else 0


def may_tell_facts(line: Line) -> bool:
    return line.speaker != ASSISTANT and line.kind != "path"


def told_by_another(claims: list[Claim], speaker: str) -> list[Claim]:
    """What someone else in a chat says of themselves is theirs. Their tastes and name are not kept."""
    return [replace(claim, owner=speaker) for claim in claims if claim.slot not in (*TASTES, "name")]


def doubts_raised(claim: Claim) -> list[Claim]:
    """A move puts the rent in doubt, and a new job the manager."""
    doubt = Claim("role", "", owner=claim.owner, doubts=True, indirect=True, event=claim.event)
    if claim.slot == "city" and claim.event:
        rest = [replace(doubt, slot="rent"), replace(doubt, slot="home")]
        return [*rest, *(replace(doubt, label=label) for label in ("landlord", "roommate"))]
    if claim.slot == "work" and claim.event:
        return [replace(doubt, label=label) for label in ("manager", "supervisor")]
    return []


def _read(clause: str, depth: int = 0) -> Iterator[Claim]:
    for pattern, reading in rules():
        if (found := pattern.match(clause)) and (claims := list(reading(found))):
            yield from claims
            if depth < 4:
                for carried in _carried_over(clause, found):
                    yield from _read(carried, depth + 1)
            return


def _carried_over(clause: str, found: regex.Match[str]) -> list[str]:
    if "things" in found.groupdict():
        verb = _NEXT_VERB.search(clause, found.start("things"), found.end() + 20)
        return [f"I{clause[verb.end() :]}"] if verb else []
    if not (link := _CARRIED.match(clause, found.end())):
        return []
    rest = clause[link.end() :].strip()
    # After "I am Sam," a capital begins a place or a remark, and after "I live in Leeds," nothing is "am".
    takes_am = clause.startswith(("I am", "my name", "My name")) and not rest[:1].isupper()
    return [f"I {rest}", *([f"I am {rest}"] if takes_am else [])]
