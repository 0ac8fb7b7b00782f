"""The form of a line, as bits for the ranker: whether it asks, speaks of its speaker, names a time."""

from collections.abc import Sequence
from enum import IntFlag, auto

import regex

from edward.language.tokens import is_junk, is_machine_text


class Mark(IntFlag):
    JUNK = auto()
    MACHINE = auto()
    ENDS_ASKING = auto()
    ASKS = auto()
    FIRST_PERSON = auto()
    POSSESSIVE = auto()
    SECOND_PERSON = auto()
    TIME = auto()
    DURATION = auto()
    NUMBER = auto()
    NAME = auto()
    TASTE = auto()
    PAST = auto()
    PLAN = auto()
    REFERS_BACK = auto()
    CHANGE = auto()
    NEWS = auto()


_CUES = {
    Mark.FIRST_PERSON: "i i'm i've i'd i'll im me we we're we've myself",
    Mark.POSSESSIVE: "my our mine",
    Mark.SECOND_PERSON: "you your you're you've you'll yours u ur",
    Mark.TIME: "yesterday today tonight tomorrow ago last next recently lately weekend morning since "
    "monday tuesday wednesday thursday friday saturday sunday january february march april june july "
    "august september october november december summer winter spring autumn",
    Mark.DURATION: "minutes hour hours days week weeks month months year years",
    Mark.NUMBER: "two three four five six seven eight nine ten twelve twenty hundred twice second third",
    Mark.TASTE: "prefer prefers preference dislike hate love enjoy avoid favorite favourite fave fan "
    "allergic allergy refuse always never only aversion interested passionate",
    Mark.PAST: "was were had did went got took made bought saw met found began came gave won lost ran just",
    Mark.PLAN: "will i'll we'll gonna plan planning plans hope hoping soon upcoming thinking considering",
    Mark.REFERS_BACK: "it it's that that's they they're them he she him her those",
    Mark.CHANGE: "now new moved changed switched updated anymore longer instead actually became",
}
_CUE_WORDS = {mark: frozenset(cues.split()) for mark, cues in _CUES.items()}
_PATTERNS = {
    Mark.NEWS: regex.compile(
        r"\b(?:I|[Ww]e)(?:['’]ve| have)? "
        r"(?:just|recently|already|finally|been|\w+[^e]ed|got|had|went|did|was)\b"
    ),
    Mark.ASKS: regex.compile(r"[?？؟]"),
    Mark.NUMBER: regex.compile(r"\d"),
    Mark.NAME: regex.compile(r"\p{Ll} [\"“']?\p{Lu}\p{L}"),
}


def marks(text: str, words: Sequence[str]) -> int:
    said = set(words)
    found = [mark for mark, cues in _CUE_WORDS.items() if not said.isdisjoint(cues)]
    found += (mark for mark, pattern in _PATTERNS.items() if pattern.search(text))
    if text.rstrip().endswith(("?", "？", "؟")):
        found.append(Mark.ENDS_ASKING)
    if is_junk(text):
        found.append(Mark.JUNK)
    elif is_machine_text(text):
        found.append(Mark.MACHINE)
    return sum(set(found))
