"""The steps of an ingest that come before its commit. They change nothing; `brain/capturing.py` does.

1 clean      language/reader.py      6 Moment      recall/timeline.py
2 decay      brain/learner.py        7 salience    ingest/mood.py
3 bundle     ingest/bundle.py        8 reinforce   ingest/lesson.py, brain/learner.py
4 its VAD    ingest/bundle.py        9 promote     brain/learner.py
5 blend      ingest/mood.py         10 Redis       store/working.py
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from edward.config import Settings
from edward.ingest.bundle import Bundle, bundle_vad, gather
from edward.ingest.fading import lived_now
from edward.ingest.mood import Feeling, blend, relaxed, salience
from edward.model import Head, Line, Mood
from edward.recall.concepts import Concepts
from edward.recall.timeline import Joining, Timeline


@dataclass(frozen=True, slots=True)
class Heard:
    line: Line
    bundle: Bundle
    feeling: Feeling
    moves_mood: bool


@dataclass(frozen=True, slots=True)
class Ingest:
    """A batch, ready to commit."""

    head: Head
    heard: dict[str, Heard]  # by line id, in order
    joinings: list[Joining]


def prepare(
    lines: Sequence[Line], head: Head, concepts: Concepts, timeline: Timeline, now: float, settings: Settings
) -> Ingest:
    """Takes lines that have been read (step 1) through steps 3 to 7."""
    lived = lived_now(head, now, settings)
    # The user's live lines share the mind's mood, under None. Any other speaker or past has its own.
    moods: dict[tuple[str, str] | None, Mood] = {None: head.mood}
    heard: dict[str, Heard] = {}
    for seq, line in enumerate(lines, head.seq + 1):
        moves_mood = is_live(line, now, settings) and head.is_me(line.speaker) and line.kind == "said"
        whose, at = (None, now) if moves_mood else ((line.stream, line.speaker), line.at.timestamp())
        bundle = gather(concepts.taught_by(line), line.reading.language, concepts, timeline, lived, settings)
        prior = relaxed(moods.get(whose, Mood()), at, settings)
        feeling = blend(line.vad, bundle_vad(bundle, concepts, settings), prior, settings)
        moods[whose] = Mood(feeling.effective, at)
        line = replace(line, seq=seq, lived=lived, salience=salience(feeling.blended), felt=feeling.moment)
        heard[line.id] = Heard(line, bundle, feeling, moves_mood)
    head = replace(head, seq=head.seq + len(lines), mood=moods[None])
    if any(is_live(line, now, settings) for line in lines):
        head = replace(head, lived=lived, lived_at=now)
    return Ingest(head, heard, timeline.plan(one.line for one in heard.values()))


def is_live(line: Line, now: float, settings: Settings) -> bool:
    """Whether a line is being said now, and not imported or back-dated."""
    recent = abs(now - line.at.timestamp()) <= settings.MOMENT_GAP
    return recent and line.precision == "exact" and line.import_id is None
