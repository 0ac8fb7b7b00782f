import gc
import random
import weakref
from datetime import UTC, datetime, timedelta

import pytest

from edward.config import Settings
from edward.memory.timeline import Timeline
from edward.model import Line, Reading
from edward.profile.linking import Judges
from edward.profile.mentions import Guess, Mention, pack_mentions
from edward.profile.profile import Profile
from edward.profile.weights import fitted_judges

START = datetime(2024, 1, 1, tzinfo=UTC)
MINE = [Guess("", 1.0)]


def line(seq, text, mention, **fields):
    reading = Reading(claims=pack_mentions([mention]))
    return Line(str(seq), text, START + timedelta(30 * seq), seq=seq, reading=reading, **fields)


def code(seq, lock, value, **fields):
    """With no `lock`, the line leans on an earlier one."""
    mention = Mention("code", value, 0.999, [Guess(lock, 0.99)], MINE)
    return line(seq, f"The {lock} code is {value} now.", mention, **fields)


def car(seq, value):
    return line(seq, f"Bought a {value}.", Mention("car", value, 0.999, (), MINE))


def following(lines, judges=None):
    timeline = Timeline(Settings().MOMENT_GAP)
    timeline.add(lines)
    profile = Profile(timeline, judges)
    profile.follow((), ())
    return timeline, profile


def forget(timeline, profile, line_id):
    timeline.remove([timeline.rows[line_id]])
    profile.follow((), ())


def shown(profile):
    return sorted(
        (fact.label, fact.value, str(fact.until), [one.id for one in fact.lines])
        for fact in profile.everyones()
    )


@pytest.mark.parametrize("seed", range(5))
def test_forgetting_leaves_the_facts_of_a_mind_that_never_had_the_line(seed):
    chance = random.Random(seed)
    lines = [code(seq, chance.choice(["gate", "locker", "", ""]), str(4100 + seq)) for seq in range(1, 13)]
    timeline, profile = following(lines)
    assert shown(profile)
    for gone in chance.sample(lines, len(lines)):
        lines.remove(gone)
        forget(timeline, profile, gone.id)
        assert shown(profile) == shown(following(lines)[1])


def test_forgetting_weighs_again_only_the_lines_that_it_bears_on():
    weighed, fitted = set(), fitted_judges()

    def right(signs, value):
        weighed.add(value.line.id)
        return fitted.right(signs, value)

    lines = [code(1, "gate", "4101"), car(2, "Yaris"), code(3, "gate", "4103"), car(4, "Corsa")]
    timeline, profile = following(lines, Judges(right, fitted.outdated))
    weighed.clear()
    forget(timeline, profile, "1")
    assert weighed == {"3"}


def test_the_profile_keeps_no_forgotten_line_in_memory():
    class Metadata(dict):
        """Unlike a line, it can have a weak reference."""

    metadata = Metadata()
    kept = weakref.ref(metadata)
    timeline, profile = following([code(1, "gate", "4101", metadata=metadata), code(2, "", "4102")])
    del metadata
    forget(timeline, profile, "1")
    gc.collect()
    assert kept() is None
