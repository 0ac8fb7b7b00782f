"""Whether a sentence looks back or ahead, from the words that show it."""

import re
from bisect import bisect_left, bisect_right
from enum import IntEnum
from functools import lru_cache
from typing import Literal, cast

from edward.language.clauses import clauses
from edward.language.verbs import past_forms

# English uses the present for what is fixed. What was "arranged" has a past verb, and may be still to come.
Lean = Literal["past", "future", "present", "arranged", "unmarked"]


class Tense(IntEnum):
    PAST = -1
    UNMARKED = 0
    FUTURE = 1


# A participle is no past verb in "is getting married", "a guided tour" or "wants it finished by March".
_MARKER = re.compile(
    r"\b(?:(?P<future>wants?(?: (?!to |I |we )\w+){1,4}? \w+ed(?= by)"
    r"|(?<!with )(?<!saw |met )will(?! (?:and|&|is|was|has|had|said|came|went|\w+[^e]ed)\b|['’]s)"
    r"|won['’]t|shall|gonna|\w{1,4}['’]ll"
    r"|going to|plan(?:s|ning| to| on| for)|upcoming|coming up|hop(?:e|es|ing) to|wants? to|about to|due"
    r"|can['’]t wait|look(?:s|ing) forward|werden?|wird|voy a|vamos a|va a|vais|allons)"
    r"|(?P<arranged>(?:signed up|registered|applied)(?: \w+){0,5}? for|booked|scheduled|invited"
    r"|(?:decided|agreed|promised|offered|arranged|supposed) to)"
    r"|(?P<present>(?:is|am|are|be|get|getting|(?<=['’])(?:m|re))(?: \w+[^\We]ed)?"
    r"|(?:has|have|(?:it|s?he|that|let)['’]s|(?<=['’])ve)(?: got)?|(?<=['’])(?:d|s(?= \d| \w+ing\b| [io]n\b))"
    r"|can|could|should|would|needs?|see you|(?:start|leave|open|end|arrive)s"
    r"|(?:i|we|they)(?= (?!put|read|quit|hit|cut|set|hurt|left|think|guess)\w))"
    r"|(?P<past>(?=\w+ed\b)(?<!\ba )(?<!\bthe )(?<!\bmy )(?!hundred)\w{2,20}[^\We]ed|was|were|had|did|been"
    r"|[dlt]ied|owed|dyed|sued"
    rf"|(?:was|were|did)n['’]t|{'|'.join(past_forms())}|war|waren|hatten?|ging|wurde|fui|fue|fuimos|estuve"
    r"|tuve|hice|\w{2,20}ó|était|étais|avait|j['’]ai))\b"
    r"|(?P<future_zh>打算|计划|准备|将要|要去|想去)|(?P<past_zh>了|过)",
    re.IGNORECASE,
)
_OPENS_WITH_ING = re.compile(r"\W*(?!\w*thing|morning|evening|during|amazing)\w{2,20}ing\b", re.IGNORECASE)
_TENSES = {"past": Tense.PAST, "arranged": Tense.PAST, "future": Tense.FUTURE}


def tense(sentence: str) -> Tense:
    """The first marker decides: "I went to see what we will buy" looks back."""
    leans = map(_lean, _MARKER.finditer(sentence))
    return next((_TENSES[lean] for lean in leans if lean in _TENSES), Tense.UNMARKED)


def lean_at(sentence: str, offset: int) -> Lean:
    """Which way the verb that governs a place looks: the nearest before it in its clause, else after it."""
    markers, ends = _scanned(sentence)
    place = bisect_right(ends, offset)
    start, end = ends[place - 1] if place else 0, ends[place]
    before = markers[: bisect_left(markers, offset, key=re.Match.start)]
    if before and before[-1].start() >= start:
        return _lean(before[-1])
    if _OPENS_WITH_ING.match(sentence, start, offset):
        return "present"
    # "On Monday, I went" has its verb in the next clause, and "I went, on Monday" in the one before.
    after = [marker for marker in markers[len(before) :] if marker.start() < end or not before]
    verbs = [marker for marker in after if marker[0].lower() not in ("i", "we", "they", "have", "has")]
    return next(map(_lean, (*verbs, *after, *before[::-1])), "unmarked")


@lru_cache(maxsize=1)  # a sentence may hold hundreds of dates
def _scanned(sentence: str) -> tuple[list[re.Match[str]], list[int]]:
    return list(_MARKER.finditer(sentence)), [end for _, end in clauses(sentence)]


def _lean(marker: re.Match[str]) -> Lean:
    return cast(Lean, str(marker.lastgroup).removesuffix("_zh"))
