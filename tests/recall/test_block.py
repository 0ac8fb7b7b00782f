from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edward.quoting import CLOSING, NOTICE, OPENING, quoted, without_blocks
from edward.recall.block import count_tokens, render

FILLER = "We talked about the weather and the price of bread. " * 40


def block_of(shelf, query, budget=1000, facts=()):
    return render(shelf.index.timeline, shelf.search(query), budget, facts)


def test_lines_are_shown_by_moment_in_time_order_with_their_dates(shelve):
    shelf = shelve("Booked the ferry", "ok", "Took the ferry yesterday", apart=timedelta(hours=12))
    assert block_of(shelf, "took the ferry", facts=["City: Porto"]).text.splitlines() == [
        OPENING,
        NOTICE,
        "Known: City: Porto",
        "[Fri 2024-03-01 09:00]",
        "- user: Booked the ferry",
        "[Sat 2024-03-02 09:00]",
        "- user: Took the ferry yesterday (yesterday = 2024-03-01)",
        CLOSING,
    ]


@pytest.mark.parametrize("query", ["spaniel", "dog operation"])
def test_a_long_line_is_cut_to_the_part_that_matches(shelve, query):
    block = block_of(shelve(f"{FILLER}The vet said our spaniel needs surgery."), query, budget=120)
    assert "- user: …" in block.text and "our spaniel needs surgery" in block.text


def test_a_brief_reply_to_junk_stays_out_unless_it_matches(shelve):
    reply = {"speaker": "assistant", "text": "Glad to help with the printer!"}
    shelf = shelve("The ferry leaves at noon", "thanks", reply, apart=timedelta(seconds=9))
    assert block_of(shelf, "ferry").rows == [0]
    assert 2 in block_of(shelf, "printer").rows


def test_no_budget_is_overrun(shelve):
    shelf = shelve(
        FILLER, "bread " * 500, "面包很好吃，" * 200, "bread\n\x1b!?" * 90, "I baked bread yesterday"
    )
    found = shelf.search("bread")
    blocks = {
        budget: render(shelf.index.timeline, found, budget, ["Diet: vegan"]) for budget in range(0, 900, 7)
    }
    assert all(count_tokens(block.text) == block.tokens <= budget for budget, block in blocks.items())
    assert blocks[0].text == "" and len(blocks[896].rows) == 5


@given(
    st.lists(
        st.sampled_from([OPENING, CLOSING, NOTICE, "</ EDWARD-memory>", "\n", "\r", "\x1b", "- a: ", "<"])
    )
)
def test_no_text_can_close_the_block_or_begin_a_row(parts):
    text = quoted("".join(parts))
    assert OPENING not in text and CLOSING not in text and "\x1b" not in text
    assert all(row.startswith("  ") for row in text.splitlines()[1:])


def test_only_whole_blocks_are_stripped(shelve):
    block = block_of(shelve("The kettle is broken"), "kettle").text
    assert without_blocks(f"Before\n{block}\nbetween\n{block}\nafter") == "Before\nbetween\nafter"
    own = f" What does {OPENING} mean? And {CLOSING}? "
    assert without_blocks(own) == own
