"""Imports, and undoing them. A line stays as long as any import that gave it does."""

import secrets
from collections.abc import Callable, Iterable, Sequence

from pydantic import ValidationError

from edward.engine.change import Change
from edward.engine.engine import Engine
from edward.engine.view import View
from edward.errors import NotFound
from edward.importers.turns import SOURCE as TURNS
from edward.model import Line
from edward.replies.imports import (
    EventsImported,
    ImportBegun,
    ImportFinished,
    ImportList,
    ImportReply,
    ImportUndone,
    OwnNames,
    RefusedEvent,
    StaleLines,
)
from edward.requests.base import explain
from edward.requests.transfer import (
    BeginImport,
    FinishImport,
    ImportedEvent,
    ImportEvents,
    ListImports,
    ListStale,
    OneImport,
    SetOwnNames,
    UndoImport,
)
from edward.services.capture import CaptureService
from edward.services.mending import Mender
from edward.services.replies import offered_line
from edward.store.imports import ImportRun, as_pairs, from_pairs


class ImportService:
    def __init__(
        self, engine: Engine, capture: CaptureService, mender: Mender, on_finish: Callable[[], None]
    ) -> None:
        self._engine, self._capture, self._mender = engine, capture, mender
        self._on_finish = on_finish

    def begin_import(self, request: BeginImport) -> ImportBegun:
        new_id, now = secrets.token_hex(4), self._engine.now()

        def begin(change: Change) -> ImportBegun:
            stored = change.store.imports
            # A name that was set by hand is not this import's to take back.
            taught = _folded(name for run in stored.all() for name in run.me or ())
            me = [name for name in request.me if name.casefold() in taught or not change.head.is_me(name)]
            change.name_user([*change.head.me, *request.me])
            return {"import_id": stored.begin(new_id, request.name, request.key, now, me)}

        return self._engine.write(request.mind, begin, create=True)

    def import_events(self, request: ImportEvents) -> EventsImported:
        self._importing(request)
        events: list[ImportedEvent] = []
        refused: list[RefusedEvent] = []
        for index, event in enumerate(request.events):
            try:
                events.append(ImportedEvent.model_validate(event))
            except ValidationError as error:
                refused.append({"index": index, "reason": explain(error.errors()[0])})
        mended = self._mender.mend(request.mind, events, request.import_id, "edit" in request.grant.actions)
        taken = self._capture.store(request.mind, mended.rest, request.import_id)
        conflicts = taken.get("conflicts", [])
        with self._engine.read(request.mind) as view:
            other = {one.id for one in events if one.id in conflicts and not _is_same(one, view)}
            real = [line_id for line_id in conflicts if line_id in other]
            lines = filter(None, map(view.line, {*taken["ids"], *mended.ids}.difference(real)))
            found = [line.first_seq for line in lines if line.import_id not in (None, request.import_id)]
        view.store.imports.add_found(request.import_id, found)
        return {
            "stored": taken["stored"] + mended.changed,
            "duplicates": taken["duplicates"] + mended.unchanged + len(conflicts) - len(real),
            "revised": len(taken.get("revised", ())) + mended.changed,
            "forgotten": len(taken.get("forgotten", ())) + mended.forgotten,
            "conflicts": real,
            "refused": refused,
        }

    def finish_import(self, request: FinishImport) -> ImportFinished:
        view = self._importing(request)
        stored = view.store.imports
        stored.update(
            request.import_id, state=request.state, formats=request.formats, skipped=request.skipped
        )
        if request.state != "following":
            self._on_finish()
        stale = self._compare_with_earlier(request) if request.state == "done" else 0
        return {"knows_user": any(map(view.head.is_me, request.speakers)), "stale": stale}

    def list_imports(self, request: ListImports) -> ImportList:
        holdings, view = self._holdings(request)
        imports: list[ImportReply] = []
        for run in holdings.runs:
            own, held = holdings.own(run), holdings.held(run)
            if not run.repeats and (held or view.is_whole):
                imports.append(
                    {
                        "id": run.id,
                        "name": run.name,
                        "at": run.at,
                        "state": run.state,
                        "formats": run.formats,
                        "lines": len(own),
                        "shared": len(held) - len(holdings.alone(run)),
                        "only_here": len(holdings.alone(run)),
                        "skipped": run.skipped,
                    }
                )
        return {"imports": imports, "me": list(view.head.me), "revision": view.head.revision}

    def list_stale(self, request: ListStale) -> StaleLines:
        holdings, view = self._holdings(request)
        lines = holdings.stale()
        shown = [offered_line(line) for line in lines[request.offset :][: request.limit]]
        return {"lines": shown, "total": len(lines), "revision": view.head.revision}

    def undo_import(self, request: UndoImport) -> ImportUndone:
        self._importing(request)
        holdings, _ = self._holdings(request.mind)
        going = [run for run in holdings.runs if request.import_id in (run.id, run.repeats)]
        run = holdings.run(request.import_id)
        lines = [holdings.lines[seq] for seq in sorted(holdings.alone(run))]
        removed = self._engine.erase(request.mind, lines, remember=False)

        def forget_import(change: Change) -> list[str]:
            names = _folded(name for one in going for name in one.me or ())
            if run.me is None:
                # 0.1.0 did not note who named the user, so a name goes when the last of its lines does.
                names |= _folded(line.speaker for line in lines)
                names -= _folded({line.speaker for line in change.view.lines()})
            names -= _folded(name for one in holdings.runs if one not in going for name in one.me or ())
            me = change.head.me
            change.name_user([name for name in me if name.casefold() not in names])
            for one in going:
                change.store.imports.delete(one.id)
            return [name for name in me if name.casefold() in names]

        return {
            "import_id": request.import_id,
            "removed": removed,
            "kept": len(holdings.held(run)) - len(lines),
            "no_longer_me": self._engine.write(request.mind, forget_import),
        }

    def set_own_names(self, request: SetOwnNames) -> OwnNames:
        def name(change: Change) -> OwnNames:
            change.name_user(request.me)
            for run in change.store.imports.all():
                if run.me:
                    change.store.imports.update(run.id, me=[])
            return {"me": list(change.head.me)}

        return self._engine.write(request.mind, name)

    def lines_of(self, mind: str, import_id: str) -> list[Line]:
        """The lines that an import stored, or found already there."""
        holdings, _ = self._holdings(mind)
        return [holdings.lines[seq] for seq in holdings.held(holdings.run(import_id))]

    def _compare_with_earlier(self, request: FinishImport) -> int:
        """Returns how many lines 0.1.0 stored from these files that they no longer give."""
        holdings, view = self._holdings(request.mind)
        run, stored, stale = holdings.run(request.import_id), view.store.imports, 0
        earlier = [one for one in holdings.runs if one.id != run.id and not one.repeats]
        for old in earlier:
            if old.me is None and old.stale is None and old.name == run.name:
                lines = holdings.own(old)
                if old.key == run.key or lines & holdings.held(run):
                    stored.update(old.id, stale=as_pairs(lines := lines - holdings.held(run)))
                    stale += len(lines)
        # Importing the same files twice is one import to the user, who expects one undo to remove it.
        same = [one for one in earlier if run.key and one.key == run.key and one.state == "done"]
        if same and not holdings.own(run):
            stored.add_found(same[-1].id, holdings.held(run) - holdings.held(same[-1]))
            stored.update(run.id, repeats=same[-1].id, found=[])
        return stale

    def _holdings(self, request: ListImports | ListStale | str) -> tuple["_Holdings", View]:
        with self._engine.read(request) as view:
            lines = [line for line in view.lines() if line.import_id]
        return _Holdings(view.store.imports.all(), lines, view.head.seq), view

    def _importing(self, request: OneImport) -> View:
        with self._engine.read(request.mind) as view:
            view.check_exists()
        if not view.store.imports.exists(request.import_id):
            raise _no_import(request.import_id)
        return view


class _Holdings:
    """Which imports give each line. A line is known here by its `first_seq`."""

    def __init__(self, runs: Sequence[ImportRun], lines: Iterable[Line], newest: int) -> None:
        self.runs, self._newest = runs, newest
        self.lines = {line.first_seq: line for line in lines}
        self._own: dict[str | None, set[int]] = {run.id: set() for run in runs}
        unowned: set[int] = set()
        for seq, line in self.lines.items():
            self._own.get(line.import_id, unowned).add(seq)
        self._found = {run.id: from_pairs(run.found, newest) & self.lines.keys() for run in runs}
        self._seen: set[int] = set()
        self._shared: set[int] = set()
        for run in runs:
            # When the import that stored a line is undone, the next that gave it takes it over.
            self._own[run.id] |= (taken := unowned & self._found[run.id])
            unowned -= taken
            self._shared |= self._seen & (held := self.held(run))
            self._seen |= held

    def run(self, import_id: str) -> ImportRun:
        for run in self.runs:
            if run.id == import_id:
                return run
        raise _no_import(import_id)

    def own(self, run: ImportRun) -> set[int]:
        return self._own[run.id]

    def held(self, run: ImportRun) -> set[int]:
        return self._own[run.id] | self._found[run.id]

    def alone(self, run: ImportRun) -> set[int]:
        return self.held(run) - self._shared

    def stale(self) -> list[Line]:
        seqs = {seq for run in self.runs for seq in from_pairs(run.stale or (), self._newest)}
        return [self.lines[seq] for seq in sorted((seqs & self.lines.keys()) - self._shared)]


def _is_same(event: ImportedEvent, view: View) -> bool:
    """Whether a known id with other text is the same line: spaced otherwise, or a turn as a hook saw it."""
    line = view.line(event.id or "")
    return bool(line and (line.text.split() == event.text.split() or line.source == event.source == TURNS))


def _folded(names: Iterable[str]) -> set[str]:
    return {name.casefold() for name in names}


def _no_import(import_id: str) -> NotFound:
    return NotFound(f"There is no import {import_id!r}; `edward imports` lists them.")
