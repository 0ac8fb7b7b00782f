"""The words in which people tell the main events of their lives."""

import regex

# Bits among a line's marks, clear of the ranker's and the profile's.
TELLS_AN_EVENT, EXCLAIMED = 1 << 29, 1 << 28
READ_CHARS = 4000

_EVENT = regex.compile(
    r"""\b(?:
      married | engaged | proposed | divorced? | (?:broke|broken|split)\ up | (?:dumped|left)\ me(?=[.,!]|$)
    | it'?s\ over | first\ (?:date|kiss|day|word|steps) | last\ day | moving\ (?:day|in)
    | moved\ (?:in|into|out|to|house)
    | got\ the\ (?:job|keys|flat|house|place) | new\ job | job\ offer
    | offered\ me | promoted | resigned | quit | (?:my|gave)\ notice
    | laid\ off | let\ go | redundant | fired | sacked | retired | graduated | accepted
    | (?:got|made|did)\ it | passed | failed | won | said\ yes | launched | pregnant | born | miscarriage
    | died | passed\ away | funeral | diagnosed | diagnosis | cancer | stroke | heart\ attack
    | surgery | operation | ambulance | hospital | emergency\ room | a&e | crashed | burgled | flooded
    | (?:best|worst)\ day
    )\b""",
    regex.VERBOSE,
)
_EXCLAIMED = regex.compile(r"(?:^|[.!?]\s)(?:\p{Lu}\S*\s+)?\p{Lu}{2,}\s+\p{Lu}{2,}\b|!!")


def event_marks(text: str) -> int:
    opening = text[:READ_CHARS]
    return TELLS_AN_EVENT * tells_an_event(opening) | EXCLAIMED * is_exclaimed(opening)


def tells_an_event(text: str) -> bool:
    return _EVENT.search(text.lower().replace("’", "'")) is not None


def is_exclaimed(text: str) -> bool:
    """Whether a sentence starts in capitals, or ends in several exclamation marks."""
    return _EXCLAIMED.search(text) is not None
