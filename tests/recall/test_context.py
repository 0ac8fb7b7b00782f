from datetime import timedelta

import pytest

from edward.recall.context import with_context

CHAT = [
    ("Mum", "who is picking up gran on sunday"),
    ("Dad", "me"),
    ("Ivy", "we're out of milk again"),
    ("Dad", "whats the new wifi password?"),
    ("Ivy", "otter4412"),
    ("Mum", "dinner is at 7, lasagne"),
    ("Ivy", "can i stay at rosa's on friday"),
    ("Mum", "ask your father"),
    ("Dad", "the car passed its MOT"),
]


@pytest.fixture(scope="module")
def chat(shelve):
    return shelve(*({"speaker": who, "text": text} for who, text in CHAT), apart=timedelta(seconds=40))


def shown(chat, query, **options):
    return [hit.line.text for hit in with_context(chat.index.timeline, chat.search(query, **options)).hits]


@pytest.mark.parametrize("query", ["What is the capital of Peru?", "how do I reverse a linked list", "zzqxv"])
def test_nothing_is_shown_when_nothing_bears_on_the_query(chat, query):
    assert shown(chat, query) == []


def test_a_short_message_brings_the_other_half_of_its_exchange(chat):
    assert {"whats the new wifi password?", "otter4412"} <= set(shown(chat, "wifi password", k=1))
    assert shown(chat, "otter4412", k=1) == ["otter4412", "whats the new wifi password?"]


def test_a_neighbour_that_a_filter_excludes_stays_out(chat):
    assert shown(chat, "otter4412", k=1, speaker="Ivy") == ["otter4412"]
