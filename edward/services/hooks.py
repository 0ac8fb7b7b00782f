"""A coding agent's hooks: keeping each turn, and telling the agent what it does not know yet."""

import shlex
import threading
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from edward import limits
from edward.engine.engine import Engine
from edward.engine.view import View
from edward.importers.turns import SOURCE as TURNS
from edward.importers.turns import clean_turn, files_metadata, turn_id
from edward.memory.timeline import NONE
from edward.model import USER
from edward.models.embedder import Embedder
from edward.notes.briefing import START_TOKENS, Block, opening_block
from edward.notes.classifier import agrees
from edward.notes.prompting import add_asked_for, add_notes, add_turns
from edward.notes.volunteering import volunteered
from edward.profile.facts import Fact
from edward.profile.leading import leading
from edward.recall.embedding import embed_query
from edward.recall.search import search
from edward.replies.agents import Briefing, TurnKept
from edward.requests.agents import LateTurn, StartSession, Turn
from edward.requests.events import Event
from edward.services.capture import CaptureService
from edward.services.facts import facts_waiting
from edward.services.notes import notes_of

CANDIDATES = 12
END_CHARS = 500  # the request and the error are at the ends of a long paste
PROMPT_TOKENS = 600
CLOSING_ROWS_TOKENS = 70
SESSIONS_HELD = 64


@dataclass(slots=True)
class _Context:
    """What an agent's session holds. Losing this only means that something is said twice."""

    compacted: bool = False
    ids: set[str] = field(default_factory=set)
    facts: set[int] = field(default_factory=set)  # hashed, so that no forgotten text lingers here

    def holds(self, fact: Fact, session: str, shown: set[str]) -> bool:
        """Whether it was given the Fact, or has a line that tells it. An accepted statement says more."""
        told = any(
            line.id in shown or (line.episode == session and not self.compacted) for line in fact.lines
        )
        return hash(fact.dated()) in self.facts or (told and fact.slot != "statement")


class _Contexts:
    """Those of a mind's latest sessions. Each token has its own, so that one cannot change another's."""

    def __init__(self) -> None:
        self._held: OrderedDict[tuple[str, str], _Context] = OrderedDict()
        self._changing = threading.Lock()

    def of(self, view: View, session: str) -> _Context:
        with self._changing:
            context = self._held.setdefault((view.grant.name, session), _Context())
            self._held.move_to_end((view.grant.name, session))
            if len(self._held) > SESSIONS_HELD:
                self._held.popitem(last=False)
        return context


class HookService:
    def __init__(self, engine: Engine, embedder: Embedder, capture: CaptureService) -> None:
        self._engine, self._embedder, self._capture = engine, embedder, capture

    def start_session(self, request: StartSession) -> Briefing:
        with self._engine.read(request) as view:
            notes = notes_of(view)
            block = opening_block(notes, request.session, START_TOKENS - CLOSING_ROWS_TOKENS)
            context = _context(view, request.session)
            context.compacted, context.ids, context.facts = request.compacted, set(block.ids), set()
            closing = []
            if block.left_out:
                closing.append("There are more notes: the `notes` and `recall` tools find them.")
            if waiting := facts_waiting(view):
                review = shlex.join(["edward", "facts", "review", "--mind", request.mind])
                closing.append(f"Proposed facts that wait for the user to run `{review}`: {waiting}.")
            return {"context": block.text(closing), "ids": block.ids}

    def turn(self, request: Turn) -> Iterator[Briefing | TurnKept]:
        """What bears on a prompt, and then word that the turn is kept: a long one takes a while to store."""
        text = clean_turn(request.text, request.speaker)[: limits.LINE_CHARS]
        if text and request.speaker == USER:
            yield self._brief(request, text)
        with self._engine.read(request) as view:
            id_ = _new_id(view, request, text)
            _context(view, request.session).ids.add(id_)
        if not text:
            yield {"stored": False}
            return
        event = Event(
            id=id_,
            text=text,
            speaker=request.speaker,
            at=request.at,
            episode=request.session,
            project=request.project,
            source=TURNS,
            metadata=files_metadata(request.files),
        )
        yield self.keep_turn(LateTurn(mind=request.mind, event=event))

    def keep_turn(self, request: LateTurn) -> TurnKept:
        id_ = request.event.id or ""
        with self._engine.read(request.mind) as view:
            known = view.line(id_) or view.was_forgotten(id_)
        return {"stored": not known and bool(self._capture.store(request.mind, [request.event])["stored"])}

    def _brief(self, request: Turn, prompt: str) -> Briefing:
        if len(prompt) > 2 * END_CHARS:
            prompt = f"{prompt[:END_CHARS]}\n{prompt[-END_CHARS:]}"
        embedded = embed_query(self._embedder, prompt, self._engine.minds.outline(request.mind))
        with self._engine.read(request) as view:
            view.check_model()
            context = _context(view, request.session)
            own = None if context.compacted else request.session
            found = search(view.index, embedded, replace(view.filters, without_episode=own), CANDIDATES)
            worthy = {hit.line.id: hit for hit in volunteered(view.timeline, found)}
            notes = notes_of(view)
            held = context.ids | notes.said_in(own)
            block = Block(notes, PROMPT_TOKENS)
            if not add_asked_for(block, notes, prompt, own):
                add_notes(block, notes, prompt, embedded.vector, held)
                add_turns(block, notes, found, list(worthy.values()), held)
            for fact in leading(view.profile, prompt, view.at, worthy, allergies=False):
                is_new = not context.holds(fact, request.session, held.union(block.ids))
                if is_new and block.add_row(f"Known: {fact.dated()}"):
                    context.facts.add(hash(fact.dated()))
            context.ids.update(block.ids)
            return {"context": block.text(), "ids": block.ids}


def _new_id(view: View, request: Turn, text: str) -> str:
    """A second "yes" in a session agrees to something else, so it is kept. Other repeats are not."""
    for occurrence in count():
        id_ = turn_id(request.session, request.speaker, text, occurrence)
        row = view.row(id_)
        if row is None or view.timeline.after[row] == NONE or not (request.speaker == USER and agrees(text)):
            break
    return id_


def _context(view: View, session: str) -> _Context:
    return view.part(_Contexts).of(view, session)
