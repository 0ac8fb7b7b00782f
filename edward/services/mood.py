"""Mood over time."""

from datetime import date

from edward.engine.engine import Engine
from edward.engine.view import View
from edward.errors import BadInput
from edward.language.dates import parse_bound
from edward.language.languages import detect
from edward.language.mood_words import mood_words
from edward.language.tokens import learning_tokens
from edward.language.words import fold
from edward.model import Span
from edward.profile.moods import Days, Point, Stretch, felt_rows
from edward.replies.lines import vad_reply
from edward.replies.mood import MoodPoint, MoodReply, MoodStretch
from edward.requests.facts import ShowMood
from edward.services.replies import line_reply


class MoodService:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def mood(self, request: ShowMood) -> MoodReply:
        with self._engine.read(request, learned=bool(request.about)) as view:
            first = parse_bound(request.since, view.now).first if request.since else date.min
            last = parse_bound(request.until, view.now).last if request.until else date.max
            if first > last:
                raise BadInput(f"since ({first}) is later than until ({last}).")
            names, near, among = _lines_about(view, request.about) if request.about else (None, False, None)
            among = among if among is not None or view.is_whole else set(view.rows())
            days = Days(view.index, felt_rows(view.index, view.head, Span(first, last), among=among))
            now = view.mood
            return {
                "mood": vad_reply(now),
                "words": mood_words(now),
                "since": first.isoformat() if request.since else None,
                "until": last.isoformat() if request.until else None,
                "about": names,
                "near_spelling": near,
                "lines": len(days),
                "mean": vad_reply(days.mean) if days else None,
                "series": [_point_reply(view, point) for point in days.series(request.points)],
                "highs": [_stretch_reply(view, stretch) for stretch in days.stretches(low=False)],
                "lows": [_stretch_reply(view, stretch) for stretch in days.stretches(low=True)],
                "revision": view.head.revision,
            }


def _lines_about(view: View, about: str) -> tuple[list[str], bool, set[int]]:
    """The Concepts that `about` means, whether that took a near spelling, and the rows that hold them."""
    concepts, language, whole = view.concepts, detect(about), fold(about).strip()
    words = [whole] if concepts.rows(whole) else learning_tokens(about, language) or [whole]
    named, near, rows = [], False, []
    for word in words:
        # A Concept that has faded from the graph is still in its lines.
        names, how = (
            ([word, *concepts.holding(word)], "exact")
            if concepts.rows(word)
            else concepts.match(word, language)
        )
        named += names
        near |= how == "near"
        rows.append({row for name in names for row in concepts.rows(name)})
    return named, near, set.intersection(*rows)


def _point_reply(view: View, point: Point) -> MoodPoint:
    return {
        "first": point.first.isoformat(),
        "last": point.last.isoformat(),
        **vad_reply(point.vad),
        "own": vad_reply(point.own),
        "lines": point.lines,
        "moment": view.timeline.moment(point.row).id,
    }


def _stretch_reply(view: View, stretch: Stretch) -> MoodStretch:
    return {
        "first": stretch.first.isoformat(),
        "last": stretch.last.isoformat(),
        "vad": vad_reply(stretch.vad),
        "words": mood_words(stretch.vad),
        "size": stretch.lines,
        "lines": [line_reply(view.timeline, row) for row in stretch.rows],
    }
