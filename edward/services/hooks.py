"""A coding agent's hooks: keeping each turn, and telling the agent what it does not know yet."""

import shlex
import threading
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from edward import limits
from edward.engine.engine import Engine
from edward.engine.view import View
from edward.importers.turns import SOURCE as TURNS
from edward.importers.turns import clean_turn, turn_id
from edward.model import USER, Line
from edward.models.embedder import Embedder
from edward.profile.facts import Fact
from edward.profile.leading import leading
from edward.quoting import CLOSING, NOTICE, OPENING, quoted
from edward.recall.block import count_tokens, render
from edward.recall.embedding import embed_query
from edward.recall.search import search
from edward.recall.volunteering import volunteered
from edward.replies.agents import Briefing, TurnKept
from edward.requests.agents import LateTurn, StartSession, Turn
from edward.requests.events import Event
from edward.services.capture import CaptureService
from edward.services.facts import facts_waiting
from edward.services.notes import is_note

CANDIDATES = 12
END_CHARS = 500  # the request and the error are at the ends of a long paste
PROMPT_LINES = 5
PROMPT_TOKENS = 600
NOTES_TOKENS = 1500
NOTE_CHARS = 600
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
            notes = [
                line for line in view.lines() if is_note(line) and line.project in (None, request.project)
            ][::-1]
            rows = _note_rows(notes)
            context = _context(view, request.session)
            context.compacted, context.ids, context.facts = request.compacted, set(rows), set()
            waiting = facts_waiting(view)
        said = list(rows.values())
        if left_out := len(notes) - len(rows):
            said.append(f"Older notes, which recall can find: {left_out}.")
        if waiting:
            review = shlex.join(["edward", "facts", "review", "--mind", request.mind])
            said.append(quoted(f"Proposed facts that wait for the user to run `{review}`: {waiting}."))
        return {"context": "\n".join([OPENING, NOTICE, *said, CLOSING]) if said else "", "ids": list(rows)}

    def turn(self, request: Turn) -> Iterator[Briefing | TurnKept]:
        """What bears on a prompt, and then word that the turn is kept: a long one takes a while to store."""
        text = clean_turn(request.text, request.speaker)[: limits.LINE_CHARS]
        id_ = turn_id(request.session, request.speaker, text)
        if text and request.speaker == USER:
            yield self._brief(request, text)
        with self._engine.read(request) as view:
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
            filters = replace(view.filters, without_episode=None if context.compacted else request.session)
            found = search(view.index, embedded, filters, CANDIDATES)
            worthy = {hit.line.id: hit for hit in volunteered(view.timeline, found)}
            hits = [hit for hit in list(worthy.values())[:PROMPT_LINES] if hit.line.id not in context.ids]
            shown = {hit.line.id for hit in hits} | context.ids
            facts = [
                fact.dated()
                for fact in leading(view.profile, prompt, view.at, worthy, allergies=False)
                if not context.holds(fact, request.session, shown)
            ]
            context.facts.update(map(hash, facts))
            block = render(view.timeline, replace(found, hits=hits), PROMPT_TOKENS, facts)
            ids = [view.timeline.lines[row].id for row in block.rows]
            context.ids.update(ids)
        return {"context": block.text, "ids": ids}


def _note_rows(notes: list[Line]) -> dict[str, str]:
    """As many of the first notes as fit, by id. An agent needs the id to replace one."""
    rows, room = {}, NOTES_TOKENS
    for note in notes:
        text = note.text[:NOTE_CHARS] + "…" * (len(note.text) > NOTE_CHARS)
        row = quoted(f"- {note.kind} ({note.at.date()}, id {note.id}): {text}")
        if (room := room - count_tokens(row)) < 0:
            break
        rows[note.id] = row
    return rows


def _context(view: View, session: str) -> _Context:
    return view.part(_Contexts).of(view, session)
