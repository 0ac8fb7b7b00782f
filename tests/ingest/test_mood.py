import pytest
from hypothesis import given
from hypothesis import strategies as st

from edward.config import Settings
from edward.ingest.mood import blend, relaxed, salience
from edward.memory.fading import fading, lived_now, moment_state, state_after
from edward.model import Head, Mood, Vad

SETTINGS = Settings()
DAY = 86_400


def faded(strength, idle, settings):
    return fading(idle, settings)(strength)


def test_a_line_mixes_with_its_bundle_then_the_mood_then_the_moment():
    feeling = blend(Vad(0.9, 0.7, 0.5), Vad(0.5, 0.5, 0.7), Vad(0.4, 0.5, 0.5), SETTINGS)
    # 0.85 × own + 0.15 × bundle; 0.4 × that + 0.6 × prior; 0.8 × that + 0.2 × prior
    assert feeling.blended == pytest.approx((0.84, 0.67, 0.53))
    assert feeling.effective == pytest.approx((0.576, 0.568, 0.512))
    assert feeling.moment == pytest.approx((0.5408, 0.5544, 0.5096))


def test_a_line_that_calls_nothing_to_mind_keeps_its_own_vad():
    assert blend(Vad(0.1, 0.8, 0.3), None, Vad(), SETTINGS).blended == (0.1, 0.8, 0.3)


def test_mood_relaxes_halfway_in_one_half_life_and_ignores_a_clock_that_jumped_back():
    mood = Mood(Vad(0.9, 0.1, 0.5), at=1000)
    assert relaxed(mood, 1000 + 6 * 3600, SETTINGS) == pytest.approx((0.7, 0.3, 0.5))
    assert relaxed(mood, 0, SETTINGS) == pytest.approx(mood.vad)


@pytest.mark.parametrize(
    ("vad", "expected"), [((0.5, 0.5, 0.5), 0.5), ((0.3, 0.2, 0.6), 0.5), ((0, 1, 0), 1)]
)
def test_salience_is_arousal_plus_distance_from_neutral(vad, expected):
    assert salience(Vad(*vad)) == pytest.approx(expected)


@pytest.mark.parametrize(("away", "expected"), [(2, 12), (400, 17), (-3, 10)])
def test_the_lived_clock_counts_a_week_of_silence_at_most(away, expected):
    assert lived_now(Head("m", lived=10, lived_at=1000 * DAY), (1000 + away) * DAY, SETTINGS) == expected


def test_a_strong_synapse_loses_a_larger_share_than_a_weak_one():
    # 1 / ((1/s + 0.5) × 2 − 0.5)
    assert faded(0.1, 60, SETTINGS) == pytest.approx(1 / 20.5)
    assert faded(2.0, 60, SETTINGS) == pytest.approx(1 / 1.5)


@given(st.floats(0.001, 50), st.floats(0, 400), st.floats(0, 400))
def test_fading_in_two_steps_equals_fading_in_one(strength, first, second):
    stepped = faded(faded(strength, first, SETTINGS), second, SETTINGS)
    assert stepped == pytest.approx(faded(strength, first + second, SETTINGS))


def test_states_follow_idle_time_but_a_memory_is_never_archived():
    assert [state_after(days, SETTINGS) for days in (29, 30, 90, 270)] == [
        "active",
        "inactive",
        "dormant",
        "forgotten",
    ]
    assert moment_state(999, True, False, SETTINGS) == "dormant"
    assert moment_state(999, True, True, SETTINGS) == "active"
