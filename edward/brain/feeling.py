"""Mood over time."""

from datetime import date
from typing import Annotated

from pydantic import Field

from edward.brain.core import Core
from edward.brain.mind import Mind
from edward.brain.requests import Name, Request
from edward.brain.showing import line_reply, vad_reply
from edward.errors import BadInput
from edward.ingest.mood import relaxed
from edward.language.dates import parse_bound
from edward.language.languages import detect
from edward.language.mood_words import mood_words
from edward.language.tokens import learning_tokens
from edward.language.words import fold
from edward.model import Span
from edward.profile.moods import Days, Point, Stretch, felt_rows
from edward.replies.mood import MoodPoint, MoodReply, MoodStretch


class ShowMood(Request):
    since: Name | None = None
    """The first day: ISO 8601, or words such as "last spring"."""
    until: Name | None = None
    """The last day, which is included."""
    about: Name | None = None
    """Only lines that hold this Concept."""
    points: Annotated[int, Field(ge=1, le=2000)] = 400
    """The most points in `series`. Over a longer time, each covers several days."""


class Feeling(Core):
    def mood(self, request: ShowMood) -> MoodReply:
        """The mood now, the user's mood by day, and the Moments behind its highs and lows."""
        first = parse_bound(request.since, self.now()).first if request.since else date.min
        last = parse_bound(request.until, self.now()).last if request.until else date.max
        if first > last:
            raise BadInput(f"since ({first}) is later than until ({last}).")
        if request.about:
            self.learned(request.mind)
        with self.reading(request.mind) as mind:
            names, near, among = _lines_about(mind, request.about) if request.about else (None, False, None)
            days = Days(mind.index, felt_rows(mind.index, mind.head, Span(first, last), among=among))
            now = relaxed(mind.head.mood, self.clock(), self.settings)
            return {
                "mood": vad_reply(now),
                "words": mood_words(now),
                "since": first.isoformat() if request.since else None,
                "until": last.isoformat() if request.until else None,
                "about": names,
                "near_spelling": near,
                "lines": len(days),
                "mean": vad_reply(days.mean) if days else None,
                "series": [_point_reply(mind, point) for point in days.series(request.points)],
                "highs": [_stretch_reply(mind, stretch) for stretch in days.stretches(low=False)],
                "lows": [_stretch_reply(mind, stretch) for stretch in days.stretches(low=True)],
                "revision": mind.head.revision,
            }


def _lines_about(mind: Mind, about: str) -> tuple[list[str], bool, set[int]]:
    """The Concepts that `about` means, whether that took a near spelling, and the rows that hold them."""
    concepts, language, whole = mind.concepts, detect(about), fold(about).strip()
    words = [whole] if concepts.rows(whole) else learning_tokens(about, language) or [whole]
    named, near, rows = [], False, []
    for word in words:
        # A Concept that has faded from the graph is still in its lines.
        names, how = ([word], "exact") if concepts.rows(word) else concepts.match(word, language)
        named += names
        near |= how == "near"
        rows.append({row for name in names for row in concepts.rows(name)})
    return named, near, set.intersection(*rows)


def _point_reply(mind: Mind, point: Point) -> MoodPoint:
    return {
        "first": point.first.isoformat(),
        "last": point.last.isoformat(),
        **vad_reply(point.vad),
        "own": vad_reply(point.own),
        "lines": point.lines,
        "moment": mind.timeline.moment(point.row).id,
    }


def _stretch_reply(mind: Mind, stretch: Stretch) -> MoodStretch:
    return {
        "first": stretch.first.isoformat(),
        "last": stretch.last.isoformat(),
        "vad": vad_reply(stretch.vad),
        "words": mood_words(stretch.vad),
        "size": stretch.lines,
        "lines": [line_reply(mind.timeline, row) for row in stretch.rows],
    }
