from datetime import UTC, datetime

from edward.memory.concepts import Concept, Concepts, Links
from edward.model import NEUTRAL, Line, Reading


def test_only_a_pair_that_shares_a_line_and_is_not_core_may_grow():
    concepts, at = Concepts(), datetime(2026, 1, 1, tzinfo=UTC)
    said = [("tea", "cake"), ("tea", "milk"), ("tea", "toast"), ("rain",)]
    concepts.mention(enumerate(Line("", "", at, reading=Reading(tokens=tokens)) for tokens in said))
    links = Links(0.0, ("cake", "milk"), (1.5, 0.2), (9, 1), bytes([1, 0]), (), ())
    concepts.update([(Concept("tea", 3, NEUTRAL, 0.5, None), links)])

    others = ("cake", "milk", "toast", "rain", "unknown")
    assert [name for name in others if concepts.may_grow(name, "tea")] == ["milk", "toast"]
