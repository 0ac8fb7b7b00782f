"""Chooses the lines of a block: the hits that bear on the query, and the neighbours that short ones need."""

from dataclasses import replace

from edward.language.marks import Mark
from edward.memory.timeline import NONE, Timeline
from edward.recall.search import Hit, Search

_PLAINLY_IRRELEVANT = 0.005
_SHORT_CHARS = 80
_REACH = 2


def with_context(timeline: Timeline, found: Search) -> Search:
    """`found` without its plainly irrelevant hits, and with each relevant short hit's neighbours after it."""
    if found.wanted is None or not any(hit.is_relevant for hit in found.hits):
        return replace(found, hits=[])
    own = {hit.row: hit for hit in found.hits}
    chosen: dict[int, Hit] = {}
    for hit in found.hits:
        if hit.relevance >= _PLAINLY_IRRELEVANT:
            chosen[hit.row] = hit
        for row in _needed(timeline, hit) if hit.is_relevant else ():
            if found.wanted[row]:
                chosen.setdefault(row, own.get(row) or replace(hit, row=row, line=timeline.lines[row]))
    return replace(found, hits=list(chosen.values()))


def _needed(timeline: Timeline, hit: Hit) -> list[int]:
    """For a short question, the replies to it. For another short line, the question or the line before it."""
    if len(hit.line.text) > _SHORT_CHARS:
        return []
    asks = hit.line.reading.marks & Mark.ASKS.value
    step, rows = timeline.after if asks else timeline.before, [hit.row]
    while len(rows) <= _REACH and step[rows[-1]] != NONE:
        rows.append(int(step[rows[-1]]))
    if asks:
        return rows[1:]
    return [row for row in rows[1:] if timeline.lines[row].reading.marks & Mark.ASKS.value][:1] or rows[1:2]
