"""Whether a clause reports that its speaker did something, or only plans, denies or mentions it."""

from enum import Enum

import regex

from edward.answer.cues import Cue, mention
from edward.language.question import asks
from edward.language.tense import Tense, tense
from edward.language.verbs import past_forms
from edward.model import Line


class Stance(Enum):
    DONE = "done"
    PLANNED = "only planned"
    DENIED = "that did not happen"
    ANOTHERS = "by someone else"
    MENTIONED = "only mentioned"


def _pattern(source: str) -> regex.Pattern[str]:
    return regex.compile(source, regex.IGNORECASE | regex.VERBOSE)


_CLAUSE_END = _pattern(
    r"[;，；]|\s[-–—]\s|,?\s(?:but|so|because|although|though|while|aber|pero|mais)\s"
    r"|,\s(?=(?:and\s)?(?:i|we|he|she|they|it)\b)"
)
_DENIES = _pattern(
    r"""(?<!ca|could|wo)n['’]t\b | \b(?:ca|could|wo)n['’]t\b(?!\s(?:believe|wait|stop|be\s\w+er
    |resist|help))
    | \b(?:not(?!\s(?:only|bad))|never|no|cannot|didnt|without|instead\sof|skip\w*|miss(?:ed|ing)?
    |forgot|nearly|almost
    | too\s\w+\s(?:to|for)|(?:was|were)\s(?:going|supposed|meant)\sto|(?:meant|wanted|planned|hoped)\sto
    | nicht|kein\w*|nie|nunca|pas|jamais)\b | 没|不(?!错)"""
)
_FELL_THROUGH = _pattern(
    r"""\b(?:cancel\w*|postponed|rescheduled|called\s(?:it\s)?off|rained\soff|fell\sthrough|bailed
    |flaked|no.show
    | (?:could|did|can)(?:n?['’]t|\snot)\s(?:come|make\sit|show|turn\sup|go|happen)|was\sclosed
    | abgesagt|canceló|annulé)\b | 取消"""
)
_INTENDS = _pattern(
    r"""\b(?:should|might|(?:i|we)\smay|maybe|would|\w+['’]d\s(?:like|love)|let['’]s|needs?\sto|ha(?:ve
    |s)\sto|must|wish|if
    | think\w*\s(?:of|about)|considering|booked|scheduled|signed\sup|invited|remember\sto|soon|someday
    |tomorrow
    | (?-i:will)|möchte|quiero|veux)\b | 想|要"""
)
_HABIT = _pattern(
    r"""\b(?:loves?|likes?|enjoys?|hates?|prefers?|usually|always|every|often|favou?rite|is\s(?:a|an|my
    |the))\b
    | 喜欢|经常"""
)
_AT_ONE_REMOVE = _pattern(
    r"""\b(?:(?:read|talked|thought|dreame?[dt]|article|book|film|video|documentary|podcast)\s(?:about|of|on)
    | bought|ordered|sold|watched)\b"""
)
# An unticked box, or the keywords of Logseq and Org mode.
_OPEN_TASK = regex.compile(r"\s*(?:[-*+]|\d+[.)])?\s*(?:\[ \]|(?:TODO|LATER|NOW|DOING|WAITING)\b)")
_ONESELF = _pattern(r"\b(?:i|we|me|us|ich|wir)\b|我")
_PAST = "|".join(past_forms())
_ANOTHER_SUBJECT = _pattern(
    rf"""^\W*(?:(?:yesterday|today|tonight|apparently|then|and|(?:last|this|on)\s\w+),?\s)*+
    (?<who> he|she|they|you|(?:my|our|his|her)\s(?:\w+\s)??\w+ | (?!\w+(?:ly|ing)\b|just|also|first
    |never|still|it\b|that|this)
            (?-i:\p{{Lu}}\p{{Ll}}+(?:(?:\sand)?\s\p{{Lu}}\p{{Ll}}+)?) )
    (?:\s(?:just|also|finally))?\s(?:\w\w+ed|{_PAST}|ha[sd]|did|goes|says|(?:is|was|are|were)\s\w+ing)\b
    | ^(?<who>[他她]|[小老]\p{{Han}})"""
)


def clause_of(sentence: str, cues: list[Cue]) -> tuple[str, int]:
    """The clause that has most of `cues`, and where in it the last of them stands."""
    parts = _CLAUSE_END.split(sentence)
    places = [[at for cue in cues if (at := mention(cue, part)) is not None] for part in parts]
    best = max(range(len(parts)), key=lambda part: len(places[part]))
    return parts[best], max(places[best], default=len(parts[best]))


def is_open_task(sentence: str) -> bool:
    return _OPEN_TASK.match(sentence) is not None


def doer(clause: str) -> str | None:
    """Who acts in `clause`, if that is plainly not its speaker."""
    found = _ANOTHER_SUBJECT.match(clause)
    return found["who"] if found and not _ONESELF.search(clause) else None


def stance(line: Line, sentence: str, clause: str, topic_at: int, *, of_an_act: bool = False) -> Stance:
    """`topic_at` is where the clause names the topic. An act is not done by buying or watching it."""
    lead_in, leaning = clause[:topic_at], tense(clause)
    days = [span for span in line.reading.dates if span.phrase in clause]
    days = days or [span for span in line.reading.dates if span.phrase in sentence]
    if is_open_task(sentence):
        return Stance.PLANNED
    if asks(sentence):
        return Stance.MENTIONED
    if _DENIES.search(lead_in) or _FELL_THROUGH.search(sentence[sentence.find(clause) :]):
        return Stance.DENIED
    if leaning == Tense.FUTURE or _INTENDS.search(lead_in):
        return Stance.PLANNED
    if days and all(span.first > line.at.date() for span in days):
        return Stance.PLANNED
    if leaning != Tense.PAST and not days and _HABIT.search(clause):
        return Stance.MENTIONED
    if of_an_act and _AT_ONE_REMOVE.search(lead_in[-40:]) and " and " not in lead_in[-40:]:
        return Stance.MENTIONED
    return Stance.DONE
