"""The block: the best hits as one piece of text within a token budget, ready for a prompt."""

import math
from collections.abc import Sequence
from string import ascii_letters, digits
from typing import NamedTuple

from edward.language.marks import Mark
from edward.memory.timeline import Timeline
from edward.model import Line, is_chatter
from edward.quoting import CLOSING, NOTICE, OPENING, quoted
from edward.recall.excerpt import excerpt
from edward.recall.search import Hit, Search

_LETTERS = f"{ascii_letters} ".encode()
_DIGITS_AND_OTHER_SCRIPTS = digits.encode() + bytes(range(128, 256))
_FACTS_SHARE = 0.4
_FIRST_HIT_SHARE = 0.3
_LEAST_LINE_TOKENS = 60
_LEAST_EXCERPT_TOKENS = 8
_MOST_DATES = 3
_SAMPLE_CHARS = 2000
_BRIEF_REPLY_CHARS = 200
_NAME_CHARS = 60
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


class Block(NamedTuple):
    text: str
    tokens: int
    rows: list[int]  # of the lines that it shows, the best first


def count_tokens(text: str) -> int:
    """An estimate that errs high, since the reader's tokenizer is not known."""
    held = text.encode()
    not_letters = held.translate(None, _LETTERS)
    signs = len(not_letters.translate(None, _DIGITS_AND_OTHER_SCRIPTS))
    by_bytes = (len(held) - len(not_letters)) / 4 + (len(not_letters) - signs) / 2 + signs
    return max(math.ceil(by_bytes), held.count(b" ") + 1 if held else 0)


def render(timeline: Timeline, search: Search, budget: int, facts: Sequence[str] = ()) -> Block:
    """`facts` lead. Lines are chosen best first, then shown by Moment in the order said."""
    left = budget - count_tokens(f"{OPENING}\n{NOTICE}\n{CLOSING}")
    hits = [hit for hit in search.hits if _is_worth_showing(timeline, hit, search)]
    known = _fitting([f"Known: {quoted(fact)}" for fact in facts], left * (_FACTS_SHARE if hits else 1))
    left -= sum(count_tokens(fact) + 1 for fact in known)
    shown: dict[int, str] = {}
    headings: dict[int, str] = {}
    groups: dict[tuple[int, int], list[Hit]] = {}
    for place, hit in enumerate(hits):
        group = int(timeline.moment_of[hit.row]), hit.line.at.toordinal()
        heading = "" if group in groups else _heading(hit.line)
        room = left - (count_tokens(heading) + 1 if heading else 0) - 1
        share = max(
            _LEAST_LINE_TOKENS, left // (len(hits) - place), 0 if shown else int(left * _FIRST_HIT_SHARE)
        )
        if entry := _entry(hit, search, min(room, share)):
            left = room - count_tokens(entry)
            shown[hit.row], headings[hit.row] = entry, heading
            groups.setdefault(group, []).append(hit)
    if not shown and not known:
        return Block("", 0, [])
    rows = [OPENING, NOTICE, *known]
    for members in sorted(groups.values(), key=lambda members: min(map(_order, members))):
        rows += [headings[members[0].row], *(shown[hit.row] for hit in sorted(members, key=_order))]
    text = "\n".join([*rows, CLOSING])
    return Block(text, count_tokens(text), list(shown))


def _is_worth_showing(timeline: Timeline, hit: Hit, search: Search) -> bool:
    """Junk, and an assistant's brief reply to junk, are shown only when they are what was asked for."""
    line = hit.line
    if line.reading.marks & Mark.JUNK.value:
        # A bare number may answer the question before it.
        idle = not (line.reading.marks & Mark.NUMBER.value and hit.around > 0.9)
    else:
        before = timeline.lines.get(timeline.before.item(hit.row))
        after_junk = before is not None and before.reading.marks & Mark.JUNK.value > 0
        idle = after_junk and is_chatter(line) and len(line.text) < _BRIEF_REPLY_CHARS and hit.matched < 0.5
    return not idle or hit.matched > 0.99 or hit.row in search.query.verbatim


def _fitting(rows: list[str], room: float) -> list[str]:
    kept = []
    for row in rows:
        if (cost := count_tokens(row) + 1) <= room:
            kept.append(row)
            room -= cost
    return kept


def _order(hit: Hit) -> tuple[bool, float, int]:
    return hit.line.precision != "unknown", hit.line.at.timestamp(), hit.row


def _heading(line: Line) -> str:
    if line.precision == "unknown":
        return "[date unknown]"
    clock = f" {line.at.hour:02}:{line.at.minute:02}" if line.precision == "exact" else ""
    return f"[{_WEEKDAYS[line.at.weekday()]} {line.at.date().isoformat()}{clock}]"


def _entry(hit: Hit, search: Search, room: int) -> str | None:
    line = hit.line
    speaker = quoted(" ".join(line.speaker[:_NAME_CHARS].split()))
    lead = f"- {speaker}: " if line.kind == "said" else f"- {speaker} ({line.kind}): "
    text, target = line.text, room - count_tokens(lead)
    while target > 0:
        if len(text) > target * 4 or count_tokens(text) > target:
            if target < _LEAST_EXCERPT_TOKENS:
                break
            sample = text[:_SAMPLE_CHARS]
            text = excerpt(line, search.query, len(sample) * target // count_tokens(sample), hit.focus)
        entry = f"{lead}{quoted(text)}{_dates(line, text)}"
        if (excess := count_tokens(entry) - room) <= 0:
            return entry
        target -= max(excess, target // 8)
    return None


def _dates(line: Line, text: str) -> str:
    """What the relative dates in `text` came to when it was said."""
    resolved = []
    for first, last, phrase in line.reading.dates:
        if phrase in text and str(first.year) not in phrase:
            days = first.isoformat() if first == last else f"{first.isoformat()} to {last.isoformat()}"
            resolved.append(f"{quoted(phrase)} = {days}")
    return f" ({'; '.join(resolved[:_MOST_DATES])})" if resolved else ""
