"""Which earlier turns are worth a place in a coding agent's prompt, when nobody asked for them."""

from collections.abc import Iterator
from dataclasses import replace

from edward.language.languages import ENGLISH
from edward.language.marks import Mark
from edward.memory.timeline import NONE, Timeline
from edward.model import is_chatter
from edward.notes.subjects import subject_of
from edward.recall.search import Hit, Search

# The least cosine for a line that shares no, one, or more words of the prompt's subject.
_TURN_COSINES = (0.68, 0.55, 0.4)
_LONG_TURN_COSINES = (0.78, 0.7, 0.62)  # a long turn holds many words by chance
_LONG_CHARS = 600
_SAME_ERROR = 0.6
_FOREIGN_WORDS = 0.4


def volunteered(timeline: Timeline, found: Search) -> Iterator[Hit]:
    """The hits that bear on the prompt, the best first. An earlier prompt brings the reply that it got."""
    for hit in found.hits:
        if hit.line.kind != "said" or not _bears(hit, found, _partner_words(timeline, hit, found)):
            continue
        reply, marks = _reply_to(timeline, hit), hit.line.reading.marks
        if reply:
            yield reply
        asks = marks & Mark.ENDS_ASKING.value and not is_chatter(hit.line)
        is_repeat = hit.row in found.query.verbatim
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
    shared = len(subject_of(hit.words + partner_words))
    if found.query.wording.languages[0] != ENGLISH and hit.matched < _FOREIGN_WORDS:
        return False  # To an English model, any two sentences of another language look alike.
    is_long = len(hit.line.text) > _LONG_CHARS
    if is_long and hit.line.reading.marks & Mark.MACHINE.value and not is_chatter(hit.line):
        return shared >= 2 and hit.matched >= _SAME_ERROR  # So do any two logs.
    least = _LONG_TURN_COSINES if is_long else _TURN_COSINES
    return bool(subject_of(found.query.words)) and hit.cosine >= least[min(shared, 2)]


def _reply_to(timeline: Timeline, hit: Hit) -> Hit | None:
    """The last thing that the assistant said before the user spoke again."""
    if is_chatter(hit.line):
        return None
    reply, row = None, int(timeline.after[hit.row])
    while row != NONE and is_chatter(line := timeline.lines[row]) and line.project == hit.line.project:
        reply, row = replace(hit, row=row, line=line), int(timeline.after[row])
    return reply
