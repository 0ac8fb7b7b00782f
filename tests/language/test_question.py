from datetime import UTC, date, datetime

import pytest

from edward.language.question import Kind, Order, Wants, asks_about_me, read_question

NOW = datetime(2026, 6, 17, 12, tzinfo=UTC)


def read(text, language="en"):
    return read_question(text, NOW, language)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("What is the wifi password?", Kind.FACT),
        ("How much is the rent?", Kind.FACT),
        ("Where was I yesterday?", Kind.FACT),
        ("What did I cook yesterday?", Kind.FACT),
        ("Why was Ines angry with the landlord?", Kind.FACT),
        ("Could you remind me when the boiler was serviced?", Kind.WHEN),
        ("How many times did I swim in total?", Kind.COUNT),
        ("How many novels have I read?", Kind.COUNT),
        ("How much did the repairs cost altogether?", Kind.SUM),
        ("How much have I spent on the bike?", Kind.SUM),
        ("Which cities have we visited?", Kind.LIST),
        ("Which was cheaper, the sofa or the desk?", Kind.COMPARISON),
        ("Is Ines older than Raj?", Kind.COMPARISON),
        ("Did I pay the gas bill?", Kind.YES_OR_NO),
        ("What did I do a week ago?", Kind.PERIOD),
        ("What happened in March?", Kind.PERIOD),
        ("How did I feel in March?", Kind.MOOD),
        ("When was I happiest?", Kind.MOOD),
        ("Who is Ines?", Kind.ABOUT),
    ],
)
def test_a_question_says_what_kind_of_answer_it_wants(text, kind):
    assert read(text).kind == kind


@pytest.mark.parametrize(
    "text",
    [
        "What do you know about me?",
        "hey, what have you learned about me so far",
        "Tell me everything you know about me",
        "Can you tell me what you remember about me?",
        "about me",
        "Who am I?",
        "Was weißt du über mich?",
        "你了解我吗？",
    ],
)
def test_the_profile_is_asked_for(text):
    assert asks_about_me(text)
    assert read(text).kind == Kind.ABOUT_ME


@pytest.mark.parametrize(
    "text",
    [
        "What does Anna know about me?",
        "What did the doctor tell me about myself?",
        "Who am I meeting on Friday?",
        "When did I update my profile?",
        "Was weiß Anna über mich?",
    ],
)
def test_other_questions_that_end_in_me_do_not_ask_for_the_profile(text):
    assert not asks_about_me(text)
    assert read(text).kind != Kind.ABOUT_ME


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("When did I first meet Raj?", Order.FIRST),
        ("When was my last migraine?", Order.LAST),
        ("What is Raj's last name?", None),
        ("What did I buy last week?", None),
    ],
)
def test_first_and_last_pick_an_occasion(text, order):
    assert read(text).order == order


def test_a_question_about_the_past_is_told_from_one_about_now():
    assert read("Where did I work?").past
    assert read("What is my old locker code?").past
    assert not read("What is my locker code?").past
    assert not read("How old is Raj?").past


def test_the_period_is_taken_out_of_the_wording():
    question = read("Hey, how much did I pay last month?")
    assert question.span[:2] == (date(2026, 5, 1), date(2026, 5, 31))
    assert (question.plain, question.wants) == ("how much did i pay …?", Wants.NUMBER)
