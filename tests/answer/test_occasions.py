from datetime import datetime

import pytest

from edward.answer.stance import Stance, stance
from edward.language.dates import dates_in
from edward.model import Line, Reading

CLIMBING = """
    2023-03-04 Went climbing with Jo
    2023-03-05 Still sore from climbing yesterday
    2023-04-01 Climbed at the quarry
    2023-04-08 too wet to climb
    2023-04-15 Ben went climbing
    2023-04-20 Bought new climbing shoes
    2023-05-06 Two hours of climbing after work
    2023-05-10 The climbing last week wrecked my hands
"""


def ids(reply):
    return [source["id"] for source in reply["sources"]]


def test_the_last_time_passes_over_plans_and_cancellations(told, ask):
    told("""
        2023-03-10 Lunch with Marta
        2023-05-12 Saw Marta at the market
        2023-06-02 Marta cancelled
        2023-07-03 Seeing Marta next week
        2023-07-05 Marta texted about her new job
    """)
    for question in ("When did I last see Marta?", "when was the last time i saw marta"):
        reply = ask(question)
        assert reply["answer"].startswith("12 May 2023") and ids(reply) == ["1", "0"]
    assert ask("When did I first meet Marta?")["answer"].startswith("10 March 2023")


def test_times_are_counted_by_the_day_they_happened(told, ask):
    told(CLIMBING)
    reply = ask("How many times did I go climbing?")
    assert reply["answer"].startswith("At least 3 times:\n- 4 March 2023") and ids(reply) == ["0", "2", "6"]
    assert ids(ask("How many times did I climb in April 2023?")) == ["2"]
    assert ids(ask("How many times did Ben go climbing?")) == ["4"]


def test_a_count_goes_past_what_one_recall_returns(tell, ask):
    tell(
        *(
            {"text": "Swam at the lido", "at": f"2023-{month:02}-{day:02}"}
            for month in range(1, 11)
            for day in range(1, 8)
        )
    )
    assert ask("How many times did I swim?")["answer"].startswith("At least 70 times")
    assert ask("When did I first swim?")["answer"].startswith("1 January 2023")


def test_a_plan_alone_is_no_occasion(told, ask):
    told("2023-03-04 I want to go surfing")
    assert ask("When did I last go surfing?")["status"] == "unknown"


def test_which_lists_what_was_done(told, ask):
    told("""
        2023-02-11 Read Dune
        2023-03-21 Finished reading Piranesi
        2023-04-25 I want to read Ulysses
        2023-06-25 Read The Overstory on the train
    """)
    reply = ask("Which books have I read?")
    assert (reply["short"], ids(reply)) == ("Dune, Piranesi, The Overstory", ["0", "1", "3"])
    assert ask("How many books have I read?")["short"] == "3"
    assert ask("What was the last book I read?")["short"] == "The Overstory"


def test_a_sum_shows_its_working(told, ask):
    told("""
        2023-02-11 Paid £48 at the dentist.
        2023-03-21 Bought a kettle for £25.
        2023-04-25 Dentist again, £48.
        2023-06-25 The dentist charged £1,200 for the crown.
    """)
    reply = ask("How much have I spent at the dentist in total?")
    assert reply["short"] == "£1,296" and reply["answer"].startswith("£1,296 = £48 + £48 + £1,200.")


def test_a_comparison_gives_both_values(told, ask):
    told("2023-02-11 The sofa cost £900.\n2023-03-21 The fridge cost £420.")
    reply = ask("Which cost more, the fridge or the sofa?")
    assert reply["short"] == "the sofa" and "the fridge: £420; the sofa: £900" in reply["answer"]
    assert ask("Was the sofa cheaper than the fridge?")["short"] == "No"


def test_a_month_or_a_name_is_not_taken_for_a_plan(told, ask):
    told("2023-06-04 In May I went climbing\n2023-07-01 Will and I went climbing\n2023-07-09 Went for a jog")
    assert ask("How many times did I go climbing?")["short"] == "2"
    assert ask("When did I last go running?")["short"] == "9 July 2023"


def test_an_unticked_task_is_not_done(told, ask):
    told("2023-06-04 - [ ] Renew passport\n2023-06-05 - [x] Book dentist")
    assert ask("When did I renew my passport?")["status"] == "unknown"


def test_two_events_are_measured_and_ordered(told, ask):
    told("2023-02-20 We hiked up Mount Anne\n2023-03-03 I ran a marathon yesterday")
    assert ask("How many days between the hike up Mount Anne and the marathon?")["answer"].startswith(
        "10 days."
    )
    assert ask("How many weeks ago did I run the marathon?", at="2023-03-16")["answer"].startswith("2 weeks.")
    assert ask("Which came first, the marathon or Mount Anne?")["answer"].startswith("Mount Anne")


def test_a_day_is_told_from_what_was_said_on_it_and_of_it(told, ask):
    told("""
        2023-07-18 Baked bread
        2023-07-19T23:30-08:00 Fixed the bike
        2023-07-19 The concert yesterday was loud
        2023-07-20T09:00-08:00 Yesterday I also mowed the lawn
    """)
    assert ids(ask("what did I do yesterday?", at="2023-07-20T12:00-08:00")) == ["1", "3"]
    assert ask("What did I do on 2 July 2023?")["status"] == "unknown"


def test_a_day_with_no_year_is_the_diarys_own(told, ask):
    told("1660-03-01T23:30-08:00 Dined at the Swan\n1660-12-25 A shoulder of mutton")
    assert ask("What did I do on Christmas Day?")["answer"].startswith("25 December 1660")
    assert ask("what happened on 1 March?")["answer"].startswith("1 March 1660")


def test_mood_answers_and_names_the_span_it_assumed(tell, ask):
    def felt(text, at, valence):
        return {
            "id": text,
            "text": text,
            "at": at,
            "vad": {"valence": valence, "arousal": 0.6, "dominance": 0.5},
        }

    tell(
        felt("The move", "2022-11-01", 0.05),
        felt("The boiler", "2023-04-02", 0.2),
        felt("The prize", "2023-05-20", 0.9),
    )
    assert ids(ask("When was I happiest?")) == ["The prize"]
    worst = ask("what was going on when I felt worst last spring?", at="2023-07-01")
    assert ids(worst) == ["The boiler"] and "last spring: March to May 2023" in worst["answer"]
    assert ids(ask("What worried me in November?", at="2023-07-01")) == ["The move"]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("I can't believe I went sailing", Stance.DONE),
        ("Sailing all afternoon, no wind", Stance.DONE),
        ("We didn't go sailing", Stance.DENIED),
        ("Was going to go sailing", Stance.DENIED),
        ("Sailing got cancelled", Stance.DENIED),
        ("I should go sailing", Stance.PLANNED),
        ("Sailing on Saturday!", Stance.PLANNED),
        ("I love sailing", Stance.MENTIONED),
        ("Did you go sailing?", Stance.MENTIONED),
    ],
)
def test_a_sentence_reports_plans_denies_or_mentions(sentence, expected):
    at = datetime.fromisoformat("2023-05-08T12:00Z")
    line = Line("0", sentence, at, reading=Reading(dates=dates_in(sentence, at)))
    assert stance(line, sentence, sentence, sentence.lower().index("sailing")) == expected


def test_an_occasion_may_be_told_in_other_words(told, ask):
    told("2024-04-09 Phoned Mum\n2024-04-16 Called my mother\n2024-04-17 Called Dad\n2024-04-18 Back at yoga")
    assert ids(ask("How many times did I call Mum?")) == ["0", "1"]
    assert ids(ask("How many times have I done yoga?")) == ["3"]
