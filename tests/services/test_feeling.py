from datetime import date, timedelta

import pytest

from edward.errors import BadInput
from edward.requests.facts import ShowMood


def day(number):
    return date(2024, 3, 1) + timedelta(number)


def felt(number, valence, text="An entry", **fields):
    vad = {"valence": valence, "arousal": 0.5, "dominance": 0.5}
    return {"text": text, "at": f"{day(number)}T23:30:00-08:00", "vad": vad, **fields}


@pytest.fixture
def diary(tell):
    """Sixty even days but for one dreadful line, a bad week and three good days."""
    unusual = {5: (0.05, "Stubbed my toe")}
    unusual |= dict.fromkeys(range(20, 27), (0.3, "Another day at the hospital"))
    unusual |= dict.fromkeys(range(45, 48), (0.9, "Hiking in the hills"))
    tell(*(felt(number, *unusual.get(number, (0.52,))) for number in range(60)))


def test_a_low_is_a_low_stretch_and_not_one_noisy_line(brain, mind, diary):
    mood = brain.handle(ShowMood(mind=mind))
    low, high = mood["lows"][0], mood["highs"][0]
    assert (low["first"], low["last"], low["vad"]["valence"]) == ("2024-03-21", "2024-03-27", 0.3)
    assert {line["text"] for line in low["lines"]} == {"Another day at the hospital"}
    assert (high["first"], high["last"]) == ("2024-04-15", "2024-04-17")
    assert min(mood["series"], key=lambda point: point["valence"])["first"] == "2024-03-24"


def test_a_span_or_a_concept_narrows_it(brain, mind, diary):
    assert brain.handle(ShowMood(mind=mind, since="2024-04-01", until="April 2024"))["lines"] == 29
    hiking = brain.handle(ShowMood(mind=mind, about="hikes"))
    assert (hiking["about"], hiking["lines"], hiking["mean"]["valence"]) == (["hiking"], 3, 0.9)
    assert brain.handle(ShowMood(mind=mind, about="sailing"))["series"] == []
    assert len(brain.handle(ShowMood(mind=mind, points=10))["series"]) == 10
    with pytest.raises(BadInput, match="later than"):
        brain.handle(ShowMood(mind=mind, since="2025", until="2024"))


def test_only_the_users_dated_and_readable_lines_count(brain, mind, tell):
    tell(felt(0, 0.1, speaker="Ben"), felt(1, 0.1, speaker="assistant"), felt(2, 0.1, at="unknown"))
    tell("Nitakwenda sokoni kesho kununua mboga")
    mood = brain.handle(ShowMood(mind=mind))
    assert (mood["lines"], mood["series"], mood["lows"], mood["mean"]) == (0, [], [], None)


def test_the_command_draws_a_chart_and_names_the_moments(edward, diary):
    shown = edward("mood").stdout
    above, below = shown.split("0.50 ┼")
    assert "█" in above and "█" in below
    assert "2024-03-21 to 2024-03-27" in below and "Another day at the hospital" in below
