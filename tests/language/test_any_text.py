from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edward.config import Settings
from edward.ingest.reader import Reader
from edward.model import Line

PIECES = [
    "C++",
    " ",
    "\n",
    "```",
    "tb-204",
    "don't",
    "'",
    "我对",
    "İ",
    "ß",
    "yesterday",
    "31/2/20",
    "http://",
    "\0",
    "🙂",
]
texts = st.lists(
    st.text(st.characters(codec="utf-8"), max_size=12) | st.sampled_from(PIECES), min_size=1
).map("".join)


@pytest.fixture(scope="module")
def reader(cache):
    return Reader(Settings(), cache)


@given(text=texts.filter(str.strip))
def test_any_text_is_cleaned_into_tokens_that_can_be_concepts(reader, text):
    [line] = reader.read([Line("id", text, datetime(2024, 2, 29, tzinfo=UTC))])
    assert line.text == text
    assert all(0 < len(token) <= 64 and token.split() == [token] for token in line.reading.tokens)
    assert all(0 <= value <= 1 for value in line.vad)
    assert line.reading.vectors
