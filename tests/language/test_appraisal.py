import numpy as np
import pytest

from edward.language.appraisal import Appraiser
from edward.model import NEUTRAL


@pytest.fixture(scope="module")
def appraise(brain):
    appraiser = Appraiser(brain.settings.EMBEDDING_MODEL)
    return lambda text, language="en": appraiser.appraise(
        [appraiser.wording(text, language)], brain.reader.embedder.embed([text])
    )[0]


def test_good_and_bad_news_stand_out_from_plain_lines(appraise):
    assert appraise("I got the job!").valence > 0.7
    assert appraise("my dog died").valence < 0.25
    assert appraise("I am not happy").valence < 0.4
    assert appraise("I'm scared").arousal > appraise("feeling calm").arousal
    for plain in "Locker 42 holds the stove", "The meeting is on Tuesday in room 4":
        assert appraise(plain) == pytest.approx(NEUTRAL, abs=0.05)


def test_what_it_cannot_read_gets_no_mood(appraise):
    assert appraise("Mein Hund ist heute gestorben", "de") == NEUTRAL
    assert appraise("2024-05-08 13:56:01 FATAL terrible failure") == NEUTRAL


def test_the_vectors_of_another_model_are_not_read():
    unreadable = np.full((2, 7), np.nan, np.float32)
    appraiser = Appraiser("another/model")
    wordings = [appraiser.wording(text, "en") for text in ("A wonderful day", "An awful day")]
    good, bad = appraiser.appraise(wordings, unreadable)
    assert good.valence > 0.6 and bad.valence < 0.4
