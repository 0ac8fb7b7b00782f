"""Replies about answers that were kept, to be asked again."""

from typing_extensions import TypedDict

from edward.replies.answers import Answered


class KeptAnswer(Answered):
    question: str
    asked_at: str


class Compared(TypedDict):
    now: KeptAnswer
    earlier: KeptAnswer | None


class KeptAnswers(TypedDict):
    answers: list[KeptAnswer]
    """The latest first."""
    erased: int
    """The last revision that deleted or replaced some text. No answer from before it is kept."""
