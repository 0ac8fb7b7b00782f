"""What a model read from one line, with how sure it was. It is stored on the line."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from edward.model import UNREAD

NO_MENTIONS = "[]"  # what is stored when a model has read a line and found nothing
OVER = "over"
# A mention's tag is its slot, but for these.
SLOT_OF = {"employer": "work", "occupation": "work", "drug": "medication", "dose": "medication"}
LABELLED_TAGS = ("role", "rent", "dose", "code", "favourite")


class Excerpt(NamedTuple):
    """Words of an earlier line, by their place, so that forgetting that line leaves none of them behind."""

    line: str  # its id
    size: int  # of its text, by which an edit is noticed
    start: int
    end: int  # 0 for its speaker


class Guess(NamedTuple):
    said: str | Excerpt
    chance: float


class Mention(NamedTuple):
    """A value, or with the tag OVER something that ends: a value, or else whatever its label's slot holds."""

    tag: str
    value: str
    chance: float
    labels: Sequence[Guess] = ()  # the likeliest first
    owners: Sequence[Guess] = ()  # the user is ""
    by_llm: bool = False


def pack_mentions(mentions: Sequence[Mention]) -> str:
    return orjson.dumps(mentions, default=list).decode()


def unpack_mentions(packed: str) -> list[Mention]:
    def guesses(rows: list[tuple[str | tuple[str, int, int, int], float]]) -> list[Guess]:
        return [Guess(said if isinstance(said, str) else Excerpt(*said), chance) for said, chance in rows]

    return [
        Mention(tag, value, chance, guesses(labels), guesses(owners), by_llm)
        for tag, value, chance, labels, owners, by_llm in (
            orjson.loads(packed) if has_mentions(packed) else ()
        )
    ]


def has_mentions(packed: str) -> bool:
    return packed not in ("", UNREAD, NO_MENTIONS)
