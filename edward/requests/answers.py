"""Questions, kept answers and chat."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, model_validator

from edward import limits
from edward.replies.answers import Answered, Chatted, Piece, Retrieved, Stored
from edward.replies.kept_answers import Compared, KeptAnswers
from edward.replies.minds import MindEmptied
from edward.requests.base import MindName, Name, Operation, Period, Query, Read, Request, Text
from edward.requests.events import Metadata


class Ask(Period, Read):
    """Answers from memory alone, or says that it cannot. It stores nothing and strengthens nothing."""

    operation = Operation("POST /ask", "read", Answered, "ask(question)", slow=True)
    question: Query
    speaker: Name | None = None
    """Only this speaker's lines."""
    conversation: Name | None = None
    """Any id. Questions that share one can refer back with "he", "she", "it" or "they"."""


class AskInPieces(Ask):
    """As `/ask`, in JSON Lines: a `piece` for each that the language model writes, then the reply."""

    operation = Operation("POST /ask/stream", "read", Iterator[Piece | Answered], slow=True)


class AskAgain(Read):
    """Answers, keeps the answer, and gives the last one kept for a question of the same words."""

    operation = Operation("POST /answers", ("read", "write"), Compared, slow=True)
    question: Query


class ListAnswers(Read):
    """The answers kept for this token since any text was last deleted or replaced."""

    operation = Operation("GET /answers", "read", KeptAnswers)


class ClearAnswers(Read):
    """Drops the questions and answers kept for this token."""

    operation = Operation("POST /answers/clear", "delete", KeptAnswers)


class Session(Request):
    session_id: MindName
    """Names the mind. When `mind` is given too, it names an episode of that mind."""

    @model_validator(mode="after")
    def _default_to_its_own_mind(self) -> "Session":
        if "mind" not in self.model_fields_set:
            self.__dict__["mind"] = self.session_id
        return self

    @property
    def episode(self) -> str | None:
        return self.session_id if "mind" in self.model_fields_set else None


class Chat(Session, Read):
    """Recalls, answers and stores the turn. With no language model, it quotes memory."""

    operation = Operation("POST /chat", ("read", "write"), Chatted, "chat(message, session_id)", slow=True)
    message: Query
    system: Query | None = None
    """The language model's instructions."""
    use_memory: bool = True
    """When false, nothing is recalled. The turn is still stored."""


class Store(Session):
    """Stores one text in a session."""

    operation = Operation("POST /store", "write", Stored)
    text: Text
    metadata: Metadata | None = None


class Retrieve(Session, Read):
    """The lines of the session's mind that best match a query."""

    operation = Operation("POST /retrieve", "read", Retrieved)
    query: Query
    top_k: Annotated[int, Field(ge=1, le=limits.RECALL_LINES)] = 5


class ResetSession(Session):
    """Deletes what a session stored: its whole mind, or its episode when `mind` is given."""

    operation = Operation("POST /session/reset", "delete", MindEmptied, slow=True)
