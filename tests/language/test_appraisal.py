import numpy as np
import pytest

from edward.config import Settings
from edward.language.appraisal import Appraiser
from edward.model import NEUTRAL
from edward.models.embedder import Embedder

PLAIN = "Took the bus in and went through the figures. Had a sandwich, collected a parcel and put a wash on. "


@pytest.fixture(scope="module")
def appraise(cache):
    appraiser, embedder = Appraiser(Settings().EMBEDDING_MODEL), Embedder(Settings(), cache)
    return lambda text, language="en": appraiser.appraise(
        appraiser.wording(text, language), embedder.pieces([text])[0]
    )


def test_good_and_bad_news_stand_out_from_plain_lines(appraise):
    assert appraise("I got the job!").valence > 0.7
    assert appraise("my dog died").valence < 0.25
    assert appraise("I am not happy").valence < 0.4
    assert appraise("I'm scared").arousal > appraise("feeling calm").arousal
    for plain in "Locker 42 holds the stove", "The meeting is on Tuesday in room 4":
        assert appraise(plain) == pytest.approx(NEUTRAL, abs=0.05)


def test_shouting_and_fury_are_stirred_and_tiredness_is_not(appraise):
    glad, cross = appraise("GOT THE JOB!!!"), appraise("I was furious about the parking fine")
    assert glad.valence > 0.7 > 0.3 > cross.valence
    assert min(glad.arousal, cross.arousal) > 0.62
    assert appraise("so tired").arousal < 0.42


def test_a_long_entry_keeps_its_strongest_feeling(appraise):
    assert appraise(PLAIN * 8).valence == pytest.approx(0.5, abs=0.08)
    assert (
        appraise(PLAIN * 8 + "Then Mum rang to say that Grandad has died. I am heartbroken.").valence < 0.35
    )


def test_what_it_cannot_read_gets_no_mood(appraise):
    assert appraise("Mein Hund ist heute gestorben", "de") == NEUTRAL
    assert appraise("2024-05-08 13:56:01 FATAL terrible failure") == NEUTRAL


def test_the_vectors_of_another_model_are_not_read():
    unreadable = np.full((1, 7), np.nan, np.float32)
    appraiser = Appraiser("another/model")
    wordings = [appraiser.wording(text, "en") for text in ("A wonderful day", "An awful day")]
    good, bad = (appraiser.appraise(wording, unreadable) for wording in wordings)
    assert good.valence > 0.6 and bad.valence < 0.4
