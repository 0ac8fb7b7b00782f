"""Notes for an agent's later sessions: storing, listing and correcting them."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from edward.engine.change import Change
from edward.engine.engine import Engine, Outdated
from edward.engine.view import View
from edward.errors import BadInput, Conflict, NotFound
from edward.importers.masking import mask_secrets
from edward.importers.projects import project_named
from edward.ingest.reader import Reader
from edward.model import ASSISTANT, Line
from edward.notes.briefing import START_TOKENS, Block
from edward.notes.exchanges import CORRECTIONS, Note, Turn, corrections, wording
from edward.notes.holding import Notes
from edward.notes.notebook import Notebook, is_note
from edward.notes.prompting import add_asked_for, add_changes
from edward.quoting import without_blocks
from edward.replies.agents import Noted, NoteList, NoteReply, ProjectList, RelatedNotes
from edward.requests.agents import (
    DismissNote,
    EditNote,
    ListNotes,
    ListProjects,
    NoteChange,
    RelateNotes,
    Remember,
    RestoreNote,
    RetireNote,
)
from edward.requests.base import Read
from edward.requests.events import Event
from edward.services.capture import CaptureService, revision_of

SOURCE = "notes"
MOST_CONTRADICTED = 5


def notes_of(view: View) -> Notes:
    """A rule for all projects is seen from every one, though the turn that it quotes is not."""
    view.check_model()
    return Notes(view.part(Notebook), view.index, view.project, view.at)


class NoteService:
    def __init__(self, engine: Engine, reader: Reader, capture: CaptureService) -> None:
        self._engine, self._reader, self._capture = engine, reader, capture

    def remember(self, request: Remember) -> Noted:
        text = _cleaned(request.text)
        may_read = "read" in request.grant.actions
        with self._engine.read(request.mind) as view:
            project = project_named(request.project, view.index.projects.lines)
        scope = Read(mind=request.mind, project=project)
        with self._engine.read(scope) as view:
            same = None if request.replaces else _same_note(notes_of(view), text, project)
        replaced = None
        if same:
            id_, kind, project = same.id, same.kind, same.project
        elif request.replaces:
            id_, kind = request.replaces, request.kind
            replaced = self._replace(request, text, project)
        else:
            id_, kind = self._store(request, text, project), request.kind
        with self._engine.read(scope) as view:
            notes = notes_of(view)
            note = notes.named(id_)
            like = notes.like(note)[:MOST_CONTRADICTED] if note and may_read and not same else []
            return {
                "id": id_,
                "text": text,
                "kind": kind,
                "project": project,
                "replaced": replaced,
                "duplicate": bool(same),
                "may_contradict": [_note_reply(notes, other) for other in like],
            }

    def list_notes(self, request: ListNotes) -> NoteList:
        with self._engine.read(request) as view:
            notes = notes_of(view)
            found = [
                note
                for note in notes.all
                if request.kind in (None, note.kind) and request.state in ("all", notes.state(note))
            ]
            page = found[request.offset :][: request.limit]
            shown = [_note_reply(notes, note) for note in page]
            if request.history:
                for reply, note in zip(shown, page, strict=True):
                    reply["earlier"] = [] if note.is_derived else list(note.line.earlier)
            return {"notes": shown, "total": len(found), "revision": view.head.revision}

    def relate(self, request: RelateNotes) -> RelatedNotes:
        with self._engine.read(request) as view:
            notes = notes_of(view)
            block = Block(notes, START_TOKENS)
            if not (complete := add_asked_for(block, notes, request.query, None)):
                rows = (row for row in map(view.row, request.ids) if row is not None)
                add_changes(block, notes, (Turn(row, view.timeline.lines[row]) for row in rows))
            shown = [_note_reply(notes, note) for note in block.shown]
            return {"block": block.text(), "notes": shown, "complete": complete}

    def projects(self, request: ListProjects) -> ProjectList:
        with self._engine.read(request) as view:
            counts = (
                view.index.projects.lines
                if view.is_whole
                else Counter(line.project or "" for line in view.lines())
            )
            return {"projects": [{"name": name, "lines": counts[name]} for name in sorted(counts) if name]}

    def edit_note(self, request: EditNote) -> NoteReply:
        changes = request.model_dump(include={"text", "kind", "everywhere"}, exclude_none=True)
        if not changes:
            raise BadInput("Say what to change: the text, the kind, or whether it holds everywhere.")
        if request.text:
            changes |= {"text": _cleaned(request.text), "edited": True}
        return self._correct(request, changes)

    def retire_note(self, request: RetireNote) -> NoteReply:
        return self._correct(request, {"state": "retired"})

    def dismiss_note(self, request: DismissNote) -> NoteReply:
        return self._correct(request, {"state": "dismissed"})

    def restore_note(self, request: RestoreNote) -> NoteReply:
        return self._correct(request, {"state": "holds"})

    def _store(self, request: Remember, text: str, project: str | None) -> str:
        captured = self._capture.store(request.mind, [_event(request, text, project)])
        if "forgotten" in captured:
            raise Conflict("A line with that id was forgotten; send the note with another id.")
        return captured["ids"][0]

    def _replace(self, request: Remember, text: str, project: str | None) -> str:
        """Returns the text that the note had."""
        id_ = request.replaces or ""
        with self._engine.read(request.mind) as view:
            note, line = notes_of(view).named(id_), view.line(id_)
        if note and note.is_derived:
            changes = {
                "text": text,
                "edited": True,
                "kind": request.kind,
                "everywhere": project is None,
                "state": "",
            }
            self._correct(NoteChange(mind=request.mind, id=id_), changes)
            return note.text
        if line and not is_note(line):
            raise BadInput("That id is of something said, not of a note; store the note as a new one.")
        [new] = self._reader.read([_event(request, text, project).line(self._engine.now())])

        def work(change: Change) -> str:
            change.view.check_model()
            if not (old := change.view.line(id_)):
                raise NotFound(f"There is no note with the id {id_!r}.")
            change.replace([old], [revision_of(old, new)])
            return old.text

        return self._engine.write(request.mind, work)

    def _correct(self, request: NoteChange, changes: dict[str, Any]) -> NoteReply:
        """A correction is kept on the note's line, so it is exported with it and forgotten with it."""
        while True:
            with self._engine.read(request.mind) as view:
                note = _named(notes_of(view), request.id)
            new = _corrected_line(note, changes)
            if new.text != note.line.text:
                [new] = self._reader.read([new])
            with suppress(Outdated):
                return self._engine.write(request.mind, partial(_save, request.id, new))


def _cleaned(text: str) -> str:
    if not (text := mask_secrets(without_blocks(text))):
        raise BadInput("That text was quoted from memory, so it is known already.")
    return text


def _event(request: Remember, text: str, project: str | None) -> Event:
    id_ = request.replaces or request.id
    return Event(id=id_, text=text, speaker=ASSISTANT, project=project, source=SOURCE, kind=request.kind)


def _same_note(notes: Notes, text: str, project: str | None) -> Note | None:
    """The note that says this already. One that may have been overtaken is worth saying again."""
    words = wording(text)
    same = (note for note in notes.all if note.wording == words and note.project in (None, project))
    return next(
        (note for note in same if note.marked == "dismissed" or notes.with_later(note) == [note]), None
    )


def _named(notes: Notes, note_id: str) -> Note:
    if not (note := notes.named(note_id)):
        raise NotFound(f"There is no note with the id {note_id!r}; `edward notes` lists them.")
    return note


def _corrected_line(note: Note, changes: dict[str, Any]) -> Line:
    line, changes = note.line, dict(changes)
    if changes.get("everywhere") is False and not line.project:
        raise BadInput("That note was made in no project; store it anew in the one where it holds.")
    if not note.is_derived:
        # The line is the note, and recall must find what it now says.
        text, kind = changes.pop("text", line.text), changes.pop("kind", line.kind)
        project = None if changes.pop("everywhere", False) else line.project
        earlier = line.earlier if text == line.text else (*line.earlier, line.text)
        line = replace(line, text=text, kind=kind, project=project, earlier=earlier)
    known, key = corrections(line), note.id.removeprefix(line.id)
    return replace(
        line, metadata={**line.metadata, CORRECTIONS: known | {key: {**known.get(key, {}), **changes}}}
    )


def _save(note_id: str, new: Line, change: Change) -> NoteReply:
    if not (old := change.view.line(new.id)) or old.seq != new.seq:
        raise Outdated
    change.replace([old], [replace(new, pinned=old.pinned, uses=old.uses)])
    notes = notes_of(change.view)
    return _note_reply(notes, _named(notes, note_id))


def _note_reply(notes: Notes, note: Note) -> NoteReply:
    replacement, unsure, _ = notes.later(note)
    return {
        "id": note.id,
        "kind": note.kind,
        "text": note.text,
        "outcome": note.outcome or None,
        "project": note.project,
        "at": note.line.when,
        "state": notes.state(note),
        "derived": note.is_derived,
        "edited": note.edited,
        "replaced_by": replacement.id if replacement else None,
        "later": [other.id for other in unsure],
        "files": note.files,
        "sources": [{"id": line.id, "speaker": line.speaker, "at": line.when} for _, line in note.turns],
    }
