"""A chat turn: recall, answer and store. Beside it, the same steps one at a time."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

import numpy as np
from pydantic import Field, model_validator

from edward import limits
from edward.brain.asking import Ask, Asking
from edward.brain.capturing import Capturing
from edward.brain.events import Event, Metadata
from edward.brain.mind import Mind
from edward.brain.minding import Minding
from edward.brain.profiling import Profiling, ShowProfile, leading_facts
from edward.brain.recalling import Recall, Scope
from edward.brain.reinforcing import Reinforcing
from edward.brain.requests import MindName, Query, Request, Text
from edward.errors import Unavailable
from edward.language.question import asks
from edward.model import ASSISTANT, Line
from edward.models.llm import LanguageModel, Message
from edward.recall.block import render
from edward.replies.answers import Chatted, Remembered, Retrieved, Stored
from edward.replies.minds import MindEmptied
from edward.replies.recall import Node

SOURCE = "chat"
RECALLED = 8
TURNS_KEPT_IN_VIEW = 8
TURN_CHARS = 2_000
NOTED = "Noted."
DEFAULT_SYSTEM = (
    "You are a helpful assistant. Use what memory holds where it helps, and never invent a memory."
)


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


class Chat(Session):
    message: Query
    system: Query | None = None
    """The language model's instructions."""
    use_memory: bool = True
    """When false, nothing is recalled. The turn is still stored."""


class Store(Session):
    text: Text
    metadata: Metadata | None = None


class Retrieve(Session):
    query: Query
    top_k: Annotated[int, Field(ge=1, le=limits.RECALL_LINES)] = 5


@dataclass(frozen=True, slots=True)
class Context:
    """What memory brings to a turn."""

    block: str = ""
    memories: tuple[Remembered, ...] = ()
    turns: tuple[Message, ...] = ()


class Chatting(Asking, Profiling, Reinforcing, Capturing, Minding):
    def chat(self, request: Chat) -> Chatted:
        """Recalls, answers and stores the turn. With no language model, it quotes memory."""
        model = LanguageModel.configured(self.settings)
        context = self._context(request) if model and request.use_memory else Context()
        quoted, sources = self._quoted(request)
        # The message is kept before the model is called, so a slow or failing one cannot lose it.
        self._keep(request, request.message)
        facts = self.profile(ShowProfile(mind=request.mind))["facts"] if request.use_memory else []
        reply: Chatted = {"response": quoted, "memories_used": sources, "memories_count": 0, "profile": facts}
        if model:
            try:
                reply["response"] = model.complete(_messages(request, context))
            except Unavailable as error:
                reply["warning"] = str(error)
            else:
                reply["memories_used"] = list(context.memories)
                self._keep(request, reply["response"], speaker=ASSISTANT)
        reply["memories_count"] = len(reply["memories_used"])
        return reply

    def store(self, request: Store) -> Stored:
        """Stores one text in a session."""
        return {"id": self._keep(request, request.text, metadata=request.metadata), "stored": 1}

    def retrieve(self, request: Retrieve) -> Retrieved:
        """The lines of the session's mind that best match a query."""
        nodes = self.recall(Recall(mind=request.mind, query=request.query, k=request.top_k, budget=0))[
            "nodes"
        ]
        return {"results": [_remembered(node) for node in nodes], "count": len(nodes)}

    def reset_session(self, request: Session) -> MindEmptied:
        """Deletes what a session stored: its whole mind, or its episode when `mind` is given."""
        if not self.minds.get(request.mind).exists:
            return {"mind": request.mind, "forgotten": 0}
        if request.episode is None:
            return self.reset_mind(request)

        def of_the_session(mind: Mind) -> list[Line]:
            return [line for line in mind.timeline.lines.values() if line.episode == request.episode]

        return {"mind": request.mind, "forgotten": self.erase(request.mind, of_the_session)}

    def _keep(self, session: Session, text: str, **fields: Any) -> str:
        event = Event(text=text, episode=session.episode, source=SOURCE, **fields)
        return self.take(session.mind, [event])["ids"][0]

    def _quoted(self, request: Chat) -> tuple[str, list[Remembered]]:
        if not (request.use_memory and asks(request.message)):
            return NOTED, []
        asked = Ask(mind=request.mind, question=request.message, conversation=request.session_id)
        answered = self.draft(asked).quoted
        return answered["answer"], [_remembered(source) for source in answered["sources"]]

    def _context(self, request: Chat) -> Context:
        with self.reading(request.mind) as mind:
            found = self.find(mind, request.message, Scope(), RECALLED)
            hits = [hit for hit in found.hits if hit.is_relevant]
            facts = leading_facts(mind, request.message, recalled=[hit.line.id for hit in hits[:3]])
            block = render(mind.timeline, replace(found, hits=hits), self.settings.RECALL_BUDGET, facts)
            shown = [hit for hit in hits if hit.row in block.rows]
            associations, turns = self.associate(mind, request.message), _last_turns(mind, request)
        self.reinforce(mind, [hit.line.id for hit in shown], associations)
        memories = (Remembered(id=h.line.id, text=h.line.text, at=h.line.when, score=h.score) for h in shown)
        return Context(block.text, tuple(memories), turns)


def _last_turns(mind: Mind, session: Session) -> tuple[Message, ...]:
    index = mind.index
    rows = np.flatnonzero(index.alive & (index.episode == index.episodes.numbers.get(session.episode, -1)))
    lines = (mind.timeline.lines[row] for row in rows[-TURNS_KEPT_IN_VIEW:].tolist())
    return tuple(
        Message(role="assistant" if line.speaker == ASSISTANT else "user", content=line.text[:TURN_CHARS])
        for line in lines
        if line.source == SOURCE
    )


def _messages(request: Chat, context: Context) -> list[Message]:
    """Some models' templates refuse turns that do not alternate from the user's, so runs are joined."""
    system = "\n\n".join(filter(None, [request.system or DEFAULT_SYSTEM, context.block]))
    messages = [Message(role="system", content=system)]
    for turn in (*context.turns, Message(role="user", content=request.message)):
        if turn["role"] == messages[-1]["role"]:
            messages[-1] = Message(role=turn["role"], content=f"{messages[-1]['content']}\n{turn['content']}")
        elif turn["role"] == "user" or len(messages) > 1:
            messages.append(turn)
    return messages


def _remembered(node: Node) -> Remembered:
    return {"id": node["id"], "text": node["text"], "at": node["at"], "score": node["score"]}
