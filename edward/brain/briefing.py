"""A coding agent's hooks: keeping each turn, and telling the agent what it does not know yet."""

import shlex
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from edward import limits
from edward.agents import queue
from edward.agents.relevance import volunteered
from edward.brain.curating import facts_waiting
from edward.brain.events import Event
from edward.brain.mind import Mind
from edward.brain.noting import Noting, is_note
from edward.brain.profiling import profile_of
from edward.brain.recalling import Recalling, Scope
from edward.brain.requests import IsoTime, Name, Request, Text
from edward.errors import Unavailable
from edward.home import Home
from edward.importers.turns import SOURCE as TURNS
from edward.importers.turns import clean_turn, turn_id
from edward.model import USER, Line
from edward.profile.facts import Fact
from edward.profile.leading import leading
from edward.quoting import CLOSING, NOTICE, OPENING, quoted
from edward.recall.block import count_tokens, render
from edward.replies.agents import Briefing, TurnKept

CANDIDATES = 12
END_CHARS = 500  # the request and the error are at the ends of a long paste
PROMPT_LINES = 5
PROMPT_TOKENS = 600
NOTES_TOKENS = 1500
NOTE_CHARS = 600
SESSIONS_HELD = 64


class InSession(Request):
    session: Name
    project: Name | None = None


class StartSession(InSession):
    compacted: bool = False
    """The agent has lost the session's earlier turns, so they may be recalled."""


class Turn(InSession):
    speaker: Literal["user", "assistant"]
    text: Text
    at: IsoTime | None = None


class LateTurn(Request):
    event: Event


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


class Briefings(Recalling, Noting):
    def start_session(self, request: StartSession) -> Briefing:
        """The notes that hold in a project, the latest first, and how many facts wait for review."""
        with self.reading(request.mind) as mind:
            notes = [
                line
                for line in reversed(mind.timeline.lines.values())
                if is_note(line) and line.project in (None, request.project)
            ]
            rows = _note_rows(notes)
            context = _context(mind, request.session)
            context.compacted, context.ids, context.facts = request.compacted, set(rows), set()
            waiting = facts_waiting(mind)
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
        with self.reading(request.mind) as mind:
            _context(mind, request.session).ids.add(id_)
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
        """Keeps a turn that a hook has cleaned itself. A known id is the same turn, however it is spaced."""
        id_ = request.event.id or ""
        with self.reading(request.mind) as mind:
            known = id_ in mind.timeline.rows or mind.seal(id_) in mind.forgotten
        return {"stored": not known and bool(self.take(request.mind, [request.event])["stored"])}

    def take_queue(self, home: Home) -> None:
        """Keeps the turns that hooks have queued in a home. What cannot be kept now stays there."""
        with suppress(Unavailable, OSError):
            queue.deliver(home, lambda payload: self.keep_turn(LateTurn.model_validate(payload)))

    def _brief(self, request: Turn, prompt: str) -> Briefing:
        if len(prompt) > 2 * END_CHARS:
            prompt = f"{prompt[:END_CHARS]}\n{prompt[-END_CHARS:]}"
        with self.reading(request.mind) as mind:
            context = _context(mind, request.session)
            scope = Scope(
                project=request.project, without_episode=None if context.compacted else request.session
            )
            found = self.find(mind, prompt, scope, CANDIDATES)
            worthy = {hit.line.id: hit for hit in volunteered(mind.timeline, found)}
            hits = [hit for hit in list(worthy.values())[:PROMPT_LINES] if hit.line.id not in context.ids]
            shown = {hit.line.id for hit in hits} | context.ids
            facts = [
                fact.dated()
                for fact in leading(profile_of(mind), prompt, None, request.project, worthy, allergies=False)
                if not context.holds(fact, request.session, shown)
            ]
            context.facts.update(map(hash, facts))
            block = render(mind.timeline, replace(found, hits=hits), PROMPT_TOKENS, facts)
            ids = [mind.timeline.lines[row].id for row in block.rows]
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


def _context(mind: Mind, session: str) -> _Context:
    contexts = mind.part(_contexts)
    contexts[session] = contexts.pop(session, _Context())
    if len(contexts) > SESSIONS_HELD:
        del contexts[next(iter(contexts))]
    return contexts[session]


def _contexts(mind: Mind) -> dict[str, _Context]:
    return {}
