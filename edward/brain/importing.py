"""Imports, and undoing them."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from edward import limits
from edward.access import Action
from edward.brain.capturing import Capturing
from edward.brain.change import Change
from edward.brain.events import Event
from edward.brain.mind import Mind
from edward.brain.profiling import author
from edward.brain.requests import Name, Request, explain
from edward.errors import NotFound
from edward.replies.imports import (
    EventsImported,
    ImportBegun,
    ImportFinished,
    ImportList,
    ImportUndone,
    OwnNames,
    RefusedEvent,
)

Names = Annotated[list[Name], Field(max_length=100)]


class BeginImport(Request):
    name: Name
    key: Name | None = None
    """An unfinished import with the same key is carried on."""
    me: Names = Field(default_factory=list)
    """Speakers who are the user. They are remembered."""

    def also_needs(self) -> tuple[Action, ...]:
        return ("edit",) if self.me else ()


class OneImport(Request):
    import_id: Name


class ImportEvents(OneImport):
    events: Annotated[list[dict[str, Any]], Field(max_length=limits.BATCH_EVENTS)]
    """Events as for `/capture`. A bad one is reported, and the rest go in."""

    def also_needs(self) -> tuple[Action, ...]:
        return ("edit",) if any(event.get("revise") for event in self.events) else ()


class FinishImport(OneImport):
    state: Literal["stopped", "done"] = "done"
    formats: Names = Field(default_factory=list)
    skipped: Annotated[int, Field(ge=0, lt=2**63)] = 0
    speakers: list[str] = Field(default_factory=list)


class SetOwnNames(Request):
    me: Names


class Importing(Capturing):
    def begin_import(self, request: BeginImport) -> ImportBegun:
        """Opens an import, under which lines can be stored and later undone."""
        fields = {"id": secrets.token_hex(4), "name": request.name, "key": request.key}

        def begin(change: Change) -> ImportBegun:
            self._name_user(change, [*change.head.me, *request.me])
            [[import_id]] = change.run("imports/begin", at=self.now().isoformat(), **fields)
            return {"import_id": import_id}

        return self.change(request.mind, begin, create=True)

    def import_events(self, request: ImportEvents) -> EventsImported:
        """Stores one batch of an import. It is safe to repeat."""
        self._importing(request)
        events: list[Event] = []
        refused: list[RefusedEvent] = []
        for index, event in enumerate(request.events):
            try:
                events.append(Event.model_validate(event))
            except ValidationError as error:
                refused.append({"index": index, "reason": explain(error.errors()[0])})
        taken = self.take(request.mind, events, request.import_id)
        return {
            "stored": taken["stored"],
            "duplicates": taken["duplicates"],
            "revised": len(taken.get("revised", ())),
            "forgotten": len(taken.get("forgotten", ())),
            "conflicts": taken.get("conflicts", []),
            "refused": refused,
        }

    def finish_import(self, request: FinishImport) -> ImportFinished:
        """Notes how an import ended."""
        ending = request.model_dump(include={"state", "formats", "skipped"})
        mind = self._importing(request)
        self.graph.run("imports/finish", mind=mind.uid, id=request.import_id, **ending)
        return {"knows_user": any(map(mind.head.is_me, request.speakers))}

    def list_imports(self, request: Request) -> ImportList:
        """Each import, with how many of the lines that it first stored are still there."""
        with self.reading(request.mind) as mind:
            lines = Counter(line.import_id for line in mind.timeline.lines.values())
        imports = [
            run | {"lines": lines[run["id"]]} for [run] in self.graph.run("imports/list", mind=mind.uid)
        ]
        return {"imports": imports, "me": list(mind.head.me), "revision": mind.head.revision}

    def undo_import(self, request: OneImport) -> ImportUndone:
        """Deletes the lines that an import first stored. Its files can then be imported again."""
        import_id, uid = request.import_id, self._importing(request).uid
        removed = self.erase(
            request.mind,
            lambda mind: [line for line in mind.timeline.lines.values() if line.import_id == import_id],
            remember=False,
        )
        self.graph.run("imports/delete", mind=uid, id=import_id)
        return {"import_id": import_id, "removed": removed}

    def set_own_names(self, request: SetOwnNames) -> OwnNames:
        """Replaces the names by which the user speaks in imported chats."""
        return {"me": self.change(request.mind, lambda change: self._name_user(change, request.me))}

    def _name_user(self, change: Change, names: Sequence[str]) -> list[str]:
        before = change.head
        change.head = replace(before, me=tuple({name.casefold(): name for name in names}.values()))
        speakers = {line.speaker for line in change.mind.timeline.lines.values()}
        # Facts come from the user's own lines, and which those are has changed.
        if any(before.is_me(speaker) != change.head.is_me(speaker) for speaker in speakers):
            author(change)
        return list(change.head.me)

    def _importing(self, request: OneImport) -> Mind:
        mind = self.existing(request.mind)
        if not self.graph.run("imports/find", mind=mind.uid, id=request.import_id):
            raise NotFound(f"There is no import {request.import_id!r}; `edward imports` lists them.")
        return mind
