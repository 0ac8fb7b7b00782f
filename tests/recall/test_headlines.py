import pytest

from edward.recall.headlines import TITLE_CHARS, headline, sentence_with


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Sold the piano to a school. It was raining. Soup for tea.", "Sold the piano to a school."),
        ("Well. Fine. So. Our daughter was born at the hospital.", "Our daughter was born at the hospital."),
        ("At last! The visa arrived. Then I had a nap.", "At last! The visa arrived."),
        ("## Kitchen plans\n\n- tiles\n- sink", "Kitchen plans"),
        ("🙂", "🙂"),
    ],
)
def test_a_title_is_the_sentence_that_tells_most(text, title):
    assert title in headline(text) and len(headline(text)) <= len(title) + len("Fine. So. ")


def test_a_long_sentence_is_cut_where_a_clause_ends():
    text = "We drove the rented van all the way from the harbour to the farm, and nobody said a word."
    assert headline(text) == "We drove the rented van all the way from the harbour to the farm…"
    assert len(headline("长" * 500)) <= TITLE_CHARS


def test_the_sentence_with_a_name_is_not_one_with_a_longer_name():
    text = "Joanna brought the big tent and the stove. Later on Anna's van broke down near the lake."
    assert sentence_with(text, ["anna"]) == "Later on Anna's van broke down near the lake."
