"""The steps of an ingest that come before its commit. They change nothing; `engine/engine.py` does.

1 clean      ingest/reader.py      6 Moment      memory/timeline.py
2 decay      engine/sweep.py       7 salience    ingest/mood.py
3 bundle     ingest/bundle.py        8 reinforce   memory/lesson.py, engine/learner.py
4 its VAD    ingest/bundle.py        9 promote     engine/learner.py
5 blend      ingest/mood.py         10 Redis       store/working.py
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from edward.config import Settings
from edward.ingest.bundle import Bundle, bundle_vad, gather
from edward.ingest.mood import Feeling, blend, relaxed, salience
from edward.memory.concepts import Concepts
from edward.memory.fading import lived_now
from edward.memory.timeline import Joining, RecallContext, Timeline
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

    @property
    def lines(self) -> list[Line]:
        return [heard.line for heard in self.heard.values()]

    @property
    def merges_moments(self) -> bool:
        return any(len(joining.merges) > 1 for joining in self.joinings)

    def contexts(self) -> dict[str, RecallContext]:
        """By Moment id. A line that calls nothing to mind, such as "ok", leaves its Moment's as it was."""
        latest = {
            joining.summary.id: bundle
            for joining in self.joinings
            for line in joining.lines
            if (bundle := self.heard[line.id].bundle).seeds
        }
        return {moment_id: bundle.context() for moment_id, bundle in latest.items()}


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
    if not any(_moved_mood(line, head.mood.at, head, settings) for line in gone):
        return head.mood
    return replayed_mood(reversed(timeline.lines.values()), head.mood.at, head, settings)


def replayed_mood(latest_first: Iterable[Line], now: float, head: Head, settings: Settings) -> Mood:
    """The mood that some lines alone would have led to by `now`."""
    mood = Mood()
    felt = (line for line in islice(latest_first, MOOD_LINES) if _moved_mood(line, now, head, settings))
    for line in sorted(felt, key=lambda line: line.at):
        at = line.at.timestamp()
        mood = Mood(blend(line.vad, None, relaxed(mood, at, settings), settings).effective, at)
    return mood


def _moved_mood(line: Line, now: float, head: Head, settings: Settings) -> bool:
    lately = -settings.MOMENT_GAP <= now - line.at.timestamp() <= MOOD_HALF_LIVES * settings.MOOD_HALF_LIFE
    return lately and line.precision == "exact" and line.import_id is None and is_felt(line, head)
