"""Imports, and undoing them."""

import secrets
from collections import Counter
from collections.abc import Callable

from pydantic import ValidationError

from edward.engine.change import Change
from edward.engine.engine import Engine
from edward.engine.view import View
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
from edward.requests.base import explain
from edward.requests.events import Event
from edward.requests.transfer import (
    BeginImport,
    FinishImport,
    ImportEvents,
    ListImports,
    OneImport,
    SetOwnNames,
    UndoImport,
)
from edward.services.capture import CaptureService


class ImportService:
    def __init__(self, engine: Engine, capture: CaptureService, on_finish: Callable[[], None]) -> None:
        self._engine, self._capture = engine, capture
        self._on_finish = on_finish

    def begin_import(self, request: BeginImport) -> ImportBegun:
        new_id, now = secrets.token_hex(4), self._engine.now()

        def begin(change: Change) -> ImportBegun:
            change.name_user([*change.head.me, *request.me])
            return {"import_id": change.store.imports.begin(new_id, request.name, request.key, now)}

        return self._engine.write(request.mind, begin, create=True)

    def import_events(self, request: ImportEvents) -> EventsImported:
        self._importing(request)
        events: list[Event] = []
        refused: list[RefusedEvent] = []
        for index, event in enumerate(request.events):
            try:
                events.append(Event.model_validate(event))
            except ValidationError as error:
                refused.append({"index": index, "reason": explain(error.errors()[0])})
        taken = self._capture.store(request.mind, events, request.import_id)
        return {
            "stored": taken["stored"],
            "duplicates": taken["duplicates"],
            "revised": len(taken.get("revised", ())),
            "forgotten": len(taken.get("forgotten", ())),
            "conflicts": taken.get("conflicts", []),
            "refused": refused,
        }

    def finish_import(self, request: FinishImport) -> ImportFinished:
        view = self._importing(request)
        view.store.imports.finish(request.import_id, request.state, request.formats, request.skipped)
        self._on_finish()
        return {"knows_user": any(map(view.head.is_me, request.speakers))}

    def list_imports(self, request: ListImports) -> ImportList:
        with self._engine.read(request) as view:
            lines = Counter(line.import_id for line in view.lines())
        imports = [one for one in view.store.imports.all(lines) if one["lines"] or view.is_whole]
        return {"imports": imports, "me": list(view.head.me), "revision": view.head.revision}

    def undo_import(self, request: UndoImport) -> ImportUndone:
        self._importing(request)
        with self._engine.read(request.mind) as view:
            lines = [line for line in view.lines() if line.import_id == request.import_id]
        removed = self._engine.erase(request.mind, lines, remember=False)
        view.store.imports.delete(request.import_id)
        return {"import_id": request.import_id, "removed": removed}

    def set_own_names(self, request: SetOwnNames) -> OwnNames:
        def name(change: Change) -> OwnNames:
            change.name_user(request.me)
            return {"me": list(change.head.me)}

        return self._engine.write(request.mind, name)

    def _importing(self, request: OneImport) -> View:
        with self._engine.read(request.mind) as view:
            view.check_exists()
        if not view.store.imports.exists(request.import_id):
            raise NotFound(f"There is no import {request.import_id!r}; `edward imports` lists them.")
        return view
