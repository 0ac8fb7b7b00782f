"""Whether a sentence looks back or ahead, from the words that show it."""

import re
from enum import IntEnum

from edward.language.verbs import past_forms


class Tense(IntEnum):
    PAST = -1
    UNMARKED = 0
    FUTURE = 1


_AHEAD = re.compile(
    r"\b(?:will|won['’]t|shall|gonna|\w{1,4}['’]ll|going to|plan(?:s|ning)?|upcoming|hop(?:e|es|ing) to|"
    r"wants? to|about to|can['’]t wait|look(?:s|ing) forward|due|"
    r"werden?|wird|voy a|vamos a|va a|vais|allons)\b|打算|计划|准备|将要|要去|想去",
    re.IGNORECASE,
)
# "Is getting married" has no past in it.
_NOT_PRESENT = "".join(
    rf"(?<!{verb} )" for verb in (r"\bis", r"\bam", r"\bare", "['’]m", r"\bbe", r"\bget", "getting")
)
_BACK = re.compile(
    rf"\b(?:{_NOT_PRESENT}\w{{2,20}}[^\We]ed|was|were|had|did|(?:was|were|did)n['’]t|been|"
    rf"{'|'.join(past_forms())}|"
    r"war|waren|hatten?|ging|wurde|fui|fue|fuimos|estuve|tuve|hice|\w{2,20}ó|était|étais|avait"
    r"|j['’]ai)\b|了|过",
    re.IGNORECASE,
)
_NOW = re.compile(
    r"\b(?:is|am|are|have|has|i['’]m|we['’]re|[a-z]{3,20}s (?:in|on))\b|^\W*\w{2,20}ing\b", re.IGNORECASE
)


def is_present(sentence: str) -> bool:
    """Whether an unmarked sentence is in the present, which English uses for what is arranged."""
    return _NOW.search(sentence) is not None


def tense(sentence: str) -> Tense:
    """The first marker decides: "I went to see what we will buy" looks back."""
    ahead, back = _AHEAD.search(sentence), _BACK.search(sentence)
    if back and not (ahead and ahead.start() < back.start()):
        return Tense.PAST
    return Tense.FUTURE if ahead else Tense.UNMARKED
