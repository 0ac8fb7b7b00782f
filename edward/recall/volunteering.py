"""Which hits are worth a place in a coding agent's prompt, when nobody asked for them.

Sessions are full of "run the tests" and "fix the error", which match each other well and tell nothing. So an
earlier turn must share a subject with the prompt, and not only the words of the trade.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from edward.language.languages import ENGLISH, stem, stop_words
from edward.language.marks import Mark
from edward.memory.timeline import NONE, Timeline
from edward.model import is_chatter
from edward.recall.search import Hit, Search

# The least cosine for a line that shares no, one, or more words of the prompt's subject.
_NOTE_COSINES = (0.5, 0.3, 0.25)
_TURN_COSINES = (0.68, 0.48, 0.3)
_LONG_TURN_COSINES = (0.72, 0.6, 0.52)  # a long turn holds many words by chance
_LONG_CHARS = 600
_SAME_ERROR = 0.6
_FOREIGN_WORDS = 0.4
_TRADE_WORDS = """
    add again ahead app apply argument branch break broken bug build call case change check class clean
    clear clearer code command comment commit compile config continue correct create data debug define
    delete describe diff directory doc docstring done edge edit error example explain fail failure feature
    file find finish fix folder format function generate get give go good great handle help helper implement
    import improve input issue last like line lint linter list log look loop main make mean merge message
    method module move name need new next number ok okay output parameter pass plan please print problem
    proceed project pull push ran read readable readme refactor remove rename replace repo repository
    request result return revert review rewrite run say script see set show simple simpler simplify snippet
    sort start step still string summarise summarize summary test thank thing think try type undo unit
    update use user value variable verify version want warning work write wrong yes
"""


def volunteered(timeline: Timeline, found: Search) -> Iterator[Hit]:
    """The hits that bear on the prompt, the best first. An earlier prompt brings the reply that it got."""
    for hit in found.hits:
        if not _bears(hit, found, _partner_words(timeline, hit, found)):
            continue
        reply, marks = _reply_to(timeline, hit), hit.line.reading.marks
        if reply:
            yield reply
        asks = marks & Mark.ENDS_ASKING.value and not is_chatter(hit.line)
        is_repeat = hit.row in found.query.verbatim and hit.line.kind == "said"
        if not (is_repeat or (marks & Mark.MACHINE.value if reply else asks)):
            yield hit


def _partner_words(timeline: Timeline, hit: Hit, found: Search) -> tuple[str, ...]:
    """The query's words in the other half of an exchange: the trouble, or its cure."""
    row = (timeline.before if is_chatter(hit.line) else timeline.after)[hit.row]
    partner = next((other for other in found.hits if other.row == row), None)
    if (
        not partner
        or is_chatter(partner.line) == is_chatter(hit.line)
        or len(partner.line.text) > _LONG_CHARS
    ):
        return ()
    return partner.words


def _bears(hit: Hit, found: Search, partner_words: tuple[str, ...]) -> bool:
    shared = len(_subject(hit.words + partner_words))
    if found.query.wording.languages[0] != ENGLISH and hit.matched < _FOREIGN_WORDS:
        return False  # To an English model, any two sentences of another language look alike.
    if hit.line.kind != "said":
        return hit.cosine >= _NOTE_COSINES[min(shared, 2)]
    is_long = len(hit.line.text) > _LONG_CHARS
    if is_long and hit.line.reading.marks & Mark.MACHINE.value and not is_chatter(hit.line):
        return shared >= 2 and hit.matched >= _SAME_ERROR  # So do any two logs.
    least = _LONG_TURN_COSINES if is_long else _TURN_COSINES
    return bool(_subject(found.query.words)) and hit.cosine >= least[min(shared, 2)]


def _reply_to(timeline: Timeline, hit: Hit) -> Hit | None:
    """The last thing that the assistant said before the user spoke again."""
    if hit.line.kind != "said" or is_chatter(hit.line):
        return None
    reply, row = None, int(timeline.after[hit.row])
    while row != NONE and is_chatter(line := timeline.lines[row]) and line.project == hit.line.project:
        reply, row = replace(hit, row=row, line=line), int(timeline.after[row])
    return reply


def _subject(words: Iterable[str]) -> set[str]:
    return set(stem([word for word in words if len(word) > 1 or not word.isascii()], ENGLISH)) - _routine()


@cache
def _routine() -> frozenset[str]:
    return frozenset(stem([*_TRADE_WORDS.split(), *stop_words(ENGLISH)], ENGLISH))
