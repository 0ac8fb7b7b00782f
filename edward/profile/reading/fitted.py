"""Reads a line with the fitted weights."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from edward.language.tokens import is_machine_text
from edward.model import Line
from edward.models.encoder import Encoder
from edward.profile.mentions import Mention
from edward.profile.reading.decoding import mentions_in
from edward.profile.reading.gate import Gate
from edward.profile.reading.network import Array, chances, forward, inputs, word_shares
from edward.profile.reading.passages import Passage, passages
from edward.profile.weights import linear_weights, network_weights


def is_worth_reading(text: str) -> bool:
    """It runs no model, so a write can wait for it."""
    return _gate().passes_any(text) and not is_machine_text(text)


def read_mentions(
    encoder: Encoder, line: Line, earlier: Sequence[Line], is_me: Callable[[str], bool]
) -> list[Mention]:
    """`earlier` has the lines said just before, the nearest first."""
    mentions: list[Mention] = []
    for passage in passages(line, earlier, is_me, _gate().passes):
        ids, shares = word_shares(encoder, passage)
        mentions += mentions_from(passage, shares @ encoder.run_branch(ids))
    return mentions


def mentions_from(passage: Passage, states: Array) -> Iterator[Mention]:
    """`states` has a row for each word."""
    return mentions_in(passage, chances(forward(network_weights(), inputs(passage, states))))


@cache
def _gate() -> Gate:
    return Gate(linear_weights()["gate"])
