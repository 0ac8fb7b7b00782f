from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edward.errors import BadInput
from edward.language.dates import (
    MOST_DATES,
    dates_by_clause,
    dates_in,
    event_day,
    is_yearly,
    parse_bound,
    span_asked,
)
from edward.language.dates.lexicon import lexicon

NOW = datetime.fromisoformat("2023-05-10T12:00+00:00")  # a Wednesday


def days(written):
    first, _, last = written.partition("..")
    return date.fromisoformat(first), date.fromisoformat(last or first)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "I ran a marathon yesterday", "2023-05-09"),
        ("en", "the day before yesterday", "2023-05-08"),
        ("en", "Slept badly last night.", "2023-05-09"),
        ("en", "We met last Tuesday", "2023-05-09"),
        ("en", "We met last Wednesday", "2023-05-03"),
        ("en", "We met on Friday", "2023-05-05"),
        ("en", "We will meet on Monday", "2023-05-15"),
        ("en", "Tom is getting married in January", "2024-01-01..2024-01-31"),
        ("en", "The dentist moved to 14 June", "2023-06-14"),
        ("en", "Booked a table for Monday", "2023-05-15"),
        ("en", "Seeing Marta on Monday", "2023-05-15"),
        ("en", "Entered and signed up for the regatta on 9 September", "2023-09-09"),
        ("en", "Ada wants the roof repaired by July", "2023-07-01..2023-07-31"),
        ("en", "We have decided to sell up in October", "2023-10-01..2023-10-31"),
        ("en", "I will tell her that we won the cup on 2 April", "2023-04-02"),
        ("en", "Got the letter, and the hearing is on 3 July", "2023-07-03"),
        ("en", "They're flying over in August, which pleased Dad", "2023-08-01..2023-08-31"),
        ("en", "I'm coughing and will be, as I have since late June", "2022-06-21..2022-06-30"),
        ("en", "The scan was moved to the 24th.", "2023-05-24"),
        ("en", "We arrived on Thursday the 4th", "2023-05-04"),
        ("en", "February was grim", "2023-02-01..2023-02-28"),
        ("en", "We stayed from 3 July to 5 August 2021", "2021-07-03..2021-08-05"),
        ("en", "Tuesday last week", "2023-05-02"),
        ("en", "Seeing Marta next week", "2023-05-15..2023-05-21"),
        ("en", "We camped last weekend", "2023-05-06..2023-05-07"),
        ("en", "We camped over the weekend", "2023-05-06..2023-05-07"),
        ("en", "two weeks ago", "2023-04-23..2023-04-29"),
        ("en", "a few days ago", "2023-05-05..2023-05-08"),
        ("en", "3 years ago", "2020-01-01..2020-12-31"),
        ("en", "It opens in two days", "2023-05-12"),
        ("en", "in March 2023", "2023-03-01..2023-03-31"),
        ("en", "we moved in may", "2023-05-01..2023-05-31"),
        ("en", "last spring", "2022-03-01..2022-05-31"),
        ("en", "last winter", "2022-12-01..2023-02-28"),
        ("en", "in June last year", "2022-06-01..2022-06-30"),
        ("en", "It snowed on 1 March", "2023-03-01"),
        ("en", "We married on December 3rd", "2022-12-03"),
        ("en", "Born Jan. 5, 1660.", "1660-01-05"),
        ("en", "the 3rd of May, 2021", "2021-05-03"),
        ("en", "the week before 3 May 2023", "2023-04-26..2023-05-02"),
        ("en", "the Sunday before 25 May 2023", "2023-05-21"),
        ("en", "the first week of June 2022", "2022-06-01..2022-06-07"),
        ("en", "the last week of June 2022", "2022-06-24..2022-06-30"),
        ("en", "in late April", "2023-04-21..2023-04-30"),
        ("en", "between March and June 2021", "2021-03-01..2021-06-30"),
        ("en", "from 3 to 5 May", "2023-05-03..2023-05-05"),
        ("en", "between August 11 and August 15 2022", "2022-08-11..2022-08-15"),
        ("en", "I graduated in 2019.", "2019-01-01..2019-12-31"),
        ("en", "due 2023-06-01T10:00", "2023-06-01"),
        ("en", "paid 25/12/2022", "2022-12-25"),
        ("en", "last Christmas", "2022-12-25"),
        ("en", "we walked on Good Friday", "2023-04-07"),
        ("de", "Gestern war ich im Kino", "2023-05-09"),
        ("de", "am 3. März 2021", "2021-03-03"),
        ("de", "vor zwei Tagen", "2023-05-08"),
        ("de", "letzte Woche", "2023-05-01..2023-05-07"),
        ("es", "el 3 de marzo de 2021", "2021-03-03"),
        ("es", "hace tres días", "2023-05-07"),
        ("es", "el mes pasado", "2023-04-01..2023-04-30"),
        ("fr", "hier soir", "2023-05-09"),
        ("fr", "le 1er mars 2021", "2021-03-01"),
        ("fr", "il y a deux jours", "2023-05-08"),
        ("fr", "l’année dernière", "2022-01-01..2022-12-31"),
        ("it", "Ieri sono andato al mare", "2023-05-09"),
        ("zh", "我昨天去了医院", "2023-05-09"),
        ("zh", "2021年3月1日下雪", "2021-03-01"),
        ("zh", "四月二十七号去了公园", "2023-04-27"),
        ("zh", "上周五看了电影", "2023-05-05"),
        ("zh", "上个月", "2023-04-01..2023-04-30"),
        ("zh", "三天前", "2023-05-07"),
        ("zh", "去年夏天", "2022-06-01..2022-08-31"),
    ],
)
def test_a_date_in_a_line_counts_from_when_it_was_said(language, text, expected):
    assert [span[:2] for span in dates_in(text, NOW, language)] == [days(expected)]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "I may go. May I? These 2 may fail, and this may too."),
        ("en", "We march on. The second one. Wait a second. The long march."),
        ("en", "April and June came to dinner with May"),
        ("en", "My locker code is 1188, version 1.2.3, at 10.10.2020.4"),
        ("en", "I read it and finished in two days"),
        ("en", "First swim in two months"),
        ("en", "We watched Edge of Tomorrow"),
        ("en", "I swim every Friday, on Monday mornings and on weekends"),
        ("en", "The spring broke and I had a fall; the sun sat low"),
        ("en", "I have played for 3 years and 2 months"),
        ("en", "2023-02-31 or 3/4/2023"),
        ("de", "Guten Morgen, ich bin hier"),
        ("es", "Corro por la mañana"),
        ("zh", "我学了三个月"),
    ],
)
def test_words_that_only_look_like_dates_are_left_alone(language, text):
    assert dates_in(text, NOW, language) == ()


@pytest.mark.parametrize(
    "text", ["Told Ada about the party on 3 June", "Ada's party, 9 November", "We met on Friday the 4th"]
)
def test_a_doubtful_date_is_left_unresolved(text):
    assert dates_in(text, NOW) == ()


def test_each_date_belongs_to_its_own_clause():
    text = "We met on Monday, and we will meet again on Monday. It rained."
    clauses = dates_by_clause(text, dates_in(text, NOW))
    assert [(clause.text.strip(), [span.first.day for span in clause.dates]) for clause in clauses] == [
        ("We met on Monday,", [8]),
        ("and we will meet again on Monday.", [15]),
        ("It rained.", []),
    ]


@pytest.mark.parametrize(
    ("text", "event", "expected"),
    [
        ("Nosebleed, the first since February.", "Nosebleed", None),
        ("Bought a kayak. The race is on 3 June.", "kayak", None),
        ("Bought a kayak because the race is on 3 June.", "kayak", None),
        ("Bought a kayak because the race is on 3 June.", "race", date(2023, 6, 3)),
        ("Yesterday I saw the vet, and then I bought a kayak.", "kayak", date(2023, 5, 9)),
    ],
)
def test_an_event_takes_only_a_date_that_tells_when_it_happened(text, event, expected):
    day = event_day(text, dates_in(text, NOW), text.index(event))
    assert (day and day.first) == expected


def test_a_time_with_no_year_is_known_as_yearly():
    asked = ("on Christmas Day", "on 1 March", "in the summer", "last Christmas", "in May 2020", "on Friday")
    assert [is_yearly(span_asked(text, NOW)) for text in asked] == [True] * 3 + [False] * 3


def test_today_is_the_speakers_own_day():
    (span,) = dates_in("It rained today.", datetime.fromisoformat("2024-03-01T23:30-08:00"))
    assert span == (date(2024, 3, 1), date(2024, 3, 1), "today")


def test_a_line_gives_a_bounded_number_of_dates():
    assert len(dates_in(" ".join(f"{n} days ago," for n in range(900)), NOW)) == MOST_DATES


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What have I read since June?", "2022-06-01..2023-05-10"),
        ("Where did I live before 2020?", "0001-01-01..2019-12-31"),
        ("What happened after March and before May?", "2023-04-01..2023-04-30"),
        ("what did I do in the past two weeks", "2023-04-26..2023-05-10"),
        ("what worried me in December?", "2022-12-01..2022-12-31"),
        ("What did I do a year ago today?", "2022-05-10"),
        ("Summarise April", "2023-04-01..2023-04-30"),
        ("What happened on 2021-07-25/26?", "2021-07-25..2021-07-26"),
        ("What happened on 2021-07-25/2021-08-02?", "2021-07-25..2021-08-02"),
        ("What happened on 2021-07-25 and 2021-07-26?", "2021-07-25..2021-07-26"),
        ("What happened on 25 July and 26 July 2021?", "2021-07-25..2021-07-26"),
        ("What happened on July 25 and 26, 2021?", "2021-07-25..2021-07-26"),
        ("What do I have on Friday?", "2023-05-12"),
    ],
)
def test_a_question_names_its_span(question, expected):
    assert span_asked(question, NOW)[:2] == days(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2021", "2021-01-01..2021-12-31"),
        ("2021-02", "2021-02-01..2021-02-28"),
        ("2021-02-03T23:00-08:00", "2021-02-03"),
        ("march", "2023-03-01..2023-03-31"),
        (" 3 days ", "2023-05-07"),
        ("last week", "2023-05-01..2023-05-07"),
    ],
)
def test_a_bound_is_a_date_in_any_form(text, expected):
    assert parse_bound(text, NOW)[:2] == days(expected)


@pytest.mark.parametrize("text", ["", "soon", "2021-13-01", "3/4/2023", "yesterday or so", "31 February"])
def test_an_unclear_bound_is_refused(text):
    with pytest.raises(BadInput, match="not one clear date"):
        parse_bound(text, NOW)


DATE_WORDS = [" ".join(key) for key in lexicon("en").words] + [
    "0",
    "3",
    "31",
    "2023",
    "9999",
    ",",
    ".",
    "十",
    "²",
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.lists(st.sampled_from(DATE_WORDS) | st.text(max_size=4), max_size=9).map(" ".join),
    st.datetimes(timezones=st.just(UTC)) | st.sampled_from([datetime.min, datetime.max]),
)
def test_any_text_at_any_time_gives_spans_that_run_forward(text, at):
    for span in filter(None, [*dates_in(text, at), span_asked(text, at)]):
        assert span.first <= span.last
