"""A chat turn: recall, answer and store. Beside it, the same steps one at a time."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from edward.engine.engine import Engine
from edward.engine.uses import UseCounter
from edward.engine.view import View
from edward.errors import Unavailable
from edward.language.question import asks
from edward.model import ASSISTANT
from edward.models.embedder import Embedder
from edward.models.llm import LanguageModel, Message
from edward.profile.leading import leading
from edward.recall.associations import associate
from edward.recall.block import render
from edward.recall.embedding import embed_query
from edward.recall.search import search
from edward.replies.answers import Chatted, Remembered, Retrieved, Stored
from edward.replies.minds import MindEmptied
from edward.replies.recall import Node
from edward.requests.admin import ResetMind
from edward.requests.answers import Ask, Chat, ResetSession, Retrieve, Session, Store
from edward.requests.base import Read
from edward.requests.events import Event
from edward.requests.facts import ShowProfile
from edward.requests.recall import Recall
from edward.services.ask import AskService
from edward.services.capture import CaptureService
from edward.services.minds import MindService
from edward.services.profile import ProfileService
from edward.services.recall import RecallService

SOURCE = "chat"
RECALLED = 8
TURNS_KEPT_IN_VIEW = 8
TURN_CHARS = 2_000
NOTED = "Noted."
DEFAULT_SYSTEM = (
    "You are a helpful assistant. Use what memory holds where it helps, and never invent a memory."
)


@dataclass(frozen=True, slots=True)
class Context:
    """What memory brings to a turn."""

    block: str = ""
    memories: tuple[Remembered, ...] = ()
    turns: tuple[Message, ...] = ()


class ChatService:
    def __init__(
        self,
        engine: Engine,
        embedder: Embedder,
        uses: UseCounter,
        capture: CaptureService,
        recall: RecallService,
        asking: AskService,
        profile: ProfileService,
        minds: MindService,
        llm: LanguageModel | None,
    ) -> None:
        self._engine, self._embedder, self._uses, self._llm = engine, embedder, uses, llm
        self._capture, self._recall, self._asking = capture, recall, asking
        self._profile, self._minds = profile, minds

    def chat(self, request: Chat) -> Chatted:
        model = self._llm
        context = self._context(request) if model and request.use_memory else Context()
        quoted, sources = self._quoted(request)
        # The message is kept before the model is called, so a slow or failing one cannot lose it.
        self._keep(request, request.message, project=request.project)
        facts = self._profile.profile(ShowProfile(**_scope(request)))["facts"] if request.use_memory else []
        reply: Chatted = {"response": quoted, "memories_used": sources, "memories_count": 0, "profile": facts}
        if model:
            try:
                reply["response"] = model.complete(_messages(request, context))
            except Unavailable as error:
                reply["warning"] = str(error)
            else:
                reply["memories_used"] = list(context.memories)
                self._keep(request, reply["response"], speaker=ASSISTANT, project=request.project)
        reply["memories_count"] = len(reply["memories_used"])
        return reply

    def store(self, request: Store) -> Stored:
        return {"id": self._keep(request, request.text, metadata=request.metadata), "stored": 1}

    def retrieve(self, request: Retrieve) -> Retrieved:
        asked = Recall(query=request.query, k=request.top_k, budget=0, **_scope(request))
        nodes = self._recall.recall(asked.sent_by(request.grant))["nodes"]
        return {"results": [_remembered(node) for node in nodes], "count": len(nodes)}

    def reset_session(self, request: ResetSession) -> MindEmptied:
        with self._engine.read(request.mind) as view:
            lines = [line for line in view.lines() if line.episode == request.episode]
        if view.exists and request.episode is None:
            return self._minds.reset_mind(ResetMind(mind=request.mind))
        return {"mind": request.mind, "forgotten": self._engine.erase(request.mind, lines)}

    def _keep(self, session: Session, text: str, **fields: Any) -> str:
        event = Event(text=text, episode=session.episode, source=SOURCE, **fields)
        return self._capture.store(session.mind, [event])["ids"][0]

    def _quoted(self, request: Chat) -> tuple[str, list[Remembered]]:
        if not (request.use_memory and asks(request.message)):
            return NOTED, []
        asked = Ask(question=request.message, conversation=request.session_id, **_scope(request))
        answered = self._asking.draft(asked.sent_by(request.grant)).quoted
        return answered["answer"], [_remembered(source) for source in answered["sources"]]

    def _context(self, request: Chat) -> Context:
        settings, outline = self._engine.settings, self._engine.minds.outline(request.mind)
        embedded = embed_query(self._embedder, request.message, outline)
        with self._engine.read(request) as view:
            view.check_model()
            found = search(view.index, embedded, view.filters, RECALLED)
            hits = [hit for hit in found.hits if hit.is_relevant]
            facts = leading(view.profile, request.message, view.at, [hit.line.id for hit in hits[:3]])
            dated = [fact.dated() for fact in facts]
            block = render(view.timeline, replace(found, hits=hits), settings.RECALL_BUDGET, dated)
            shown = [hit for hit in hits if hit.row in block.rows]
            associations = associate(request.message, view.concepts, view.size, view.lived, settings)
            turns = _last_turns(view, request)
        self._uses.note(view, [hit.line.id for hit in shown], associations.concepts)
        memories = (Remembered(id=h.line.id, text=h.line.text, at=h.line.when, score=h.score) for h in shown)
        return Context(block.text, tuple(memories), turns)


def _scope(request: Read) -> dict[str, Any]:
    return request.model_dump(include=set(Read.model_fields))


def _last_turns(view: View, session: Session) -> tuple[Message, ...]:
    index, seen = view.index, view.filters.seen(view.index)
    rows = np.flatnonzero(seen & (index.episode == index.episodes.numbers.get(session.episode, -1)))
    lines = (view.timeline.lines[row] for row in rows[-TURNS_KEPT_IN_VIEW:].tolist())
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
