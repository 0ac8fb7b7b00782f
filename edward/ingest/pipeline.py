"""The steps of an ingest that come before its commit. They change nothing; `brain/capturing.py` does.

1 clean      ingest/reader.py      6 Moment      memory/timeline.py
2 decay      brain/sweeping.py       7 salience    ingest/mood.py
3 bundle     ingest/bundle.py        8 reinforce   ingest/lesson.py, brain/learner.py
4 its VAD    ingest/bundle.py        9 promote     brain/learner.py
5 blend      ingest/mood.py         10 Redis       store/working.py
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from edward.config import Settings
from edward.ingest.bundle import Bundle, bundle_vad, gather
from edward.ingest.mood import Feeling, blend, relaxed, salience
from edward.memory.concepts import Concepts
from edward.memory.fading import lived_now
from edward.memory.timeline import Joining, Timeline
from edward.model import Head, Line, Mood

# Lines older or further back than this have no share left in the mood.
MOOD_HALF_LIVES = 8
MOOD_LINES = 200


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
    lines: Sequence[Line],
    head: Head,
    concepts: Concepts,
    timeline: Timeline,
    now: float,
    settings: Settings,
    *,
    edited: bool = False,
) -> Ingest:
    """Takes lines that have been read (step 1) through steps 3 to 7. An edited line is not said again."""
    lived = lived_now(head, now, settings)
    # The user's live lines share the mind's mood, under None. Any other speaker or past has its own.
    moods: dict[tuple[str, str] | None, Mood] = {None: head.mood}
    heard: dict[str, Heard] = {}
    for seq, line in enumerate(lines, head.seq + 1):
        moves_mood = not edited and is_live(line, now, settings) and is_felt(line, head)
        whose, at = (None, now) if moves_mood else ((line.stream, line.speaker), line.at.timestamp())
        bundle = gather(concepts.taught_by(line), line.reading.language, concepts, timeline, lived, settings)
        prior = relaxed(moods.get(whose, Mood()), at, settings)
        feeling = blend(line.vad, bundle_vad(bundle, concepts, settings), prior, settings)
        moods[whose] = Mood(feeling.effective, at)
        weight = line.metadata["importance"] if line.kind == "path" else salience(feeling.blended)
        line = replace(
            line, seq=seq, first_seq=line.first_seq or seq, lived=lived, salience=weight, felt=feeling.moment
        )
        heard[line.id] = Heard(line, bundle, feeling, moves_mood)
    head = replace(head, seq=head.seq + len(lines), mood=moods[None])
    if not edited and any(is_live(line, now, settings) for line in lines):
        head = replace(head, lived=lived, lived_at=now)
    return Ingest(head, heard, timeline.plan(one.line for one in heard.values()))


def is_live(line: Line, now: float, settings: Settings) -> bool:
    """Whether a line is being said now, and not imported or back-dated."""
    recent = abs(now - line.at.timestamp()) <= settings.MOMENT_GAP
    return recent and line.precision == "exact" and line.import_id is None


def is_felt(line: Line, head: Head) -> bool:
    """Whether a line is the user's own, and so bears on the mood."""
    return head.is_me(line.speaker) and line.kind == "said"


def mood_without(gone: Sequence[Line], head: Head, timeline: Timeline, settings: Settings) -> Mood:
    """The mood once `gone` have left `timeline`. If they moved it, the latest lines left give it anew."""

    def counts(line: Line) -> bool:
        age = head.mood.at - line.at.timestamp()
        lately = -settings.MOMENT_GAP <= age <= MOOD_HALF_LIVES * settings.MOOD_HALF_LIFE
        return lately and line.precision == "exact" and line.import_id is None and is_felt(line, head)

    if not any(map(counts, gone)):
        return head.mood
    mood = Mood()
    latest = filter(counts, islice(reversed(timeline.lines.values()), MOOD_LINES))
    for line in sorted(latest, key=lambda line: line.at):
        at = line.at.timestamp()
        mood = Mood(blend(line.vad, None, relaxed(mood, at, settings), settings).effective, at)
    return mood
