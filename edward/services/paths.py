"""Paths: experiences told as steps. A path is a line of its own kind, whose tokens are its whole steps."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from hashlib import blake2b

from edward.engine.change import Change
from edward.engine.engine import Engine, Outdated
from edward.engine.view import View
from edward.errors import BadInput, Conflict, NotFound
from edward.ingest.reader import Reader
from edward.model import PATH_STEP, Line
from edward.replies.concepts import PathList, PathReply
from edward.requests.graph import DeletePath, EditPath, Learn, ListPaths

MOST_TIMES = 1000
PATH_IMPORTANCE = 0.7


class PathService:
    def __init__(self, engine: Engine, reader: Reader) -> None:
        self._engine, self._reader = engine, reader

    def learn(self, request: Learn) -> PathReply:
        return self._store(request)

    def edit_path(self, request: EditPath) -> PathReply:
        return self._store(request)

    def paths(self, request: ListPaths) -> PathList:
        with self._engine.read(request) as view:
            return {
                "paths": [_reply(line) for line in reversed(_paths(view))],
                "revision": view.head.revision,
            }

    def delete_path(self, request: DeletePath) -> PathList:
        with self._engine.read(request.mind) as view:
            path = _named(view, request.path)
        self._engine.erase(request.mind, [path], remember=False)
        return self.paths(ListPaths(mind=request.mind))

    def _store(self, request: Learn | EditPath) -> PathReply:
        most = self._engine.settings.LINE_MAX_TOKENS
        if (request.steps or "").count(PATH_STEP) >= most:
            raise BadInput(f"A path can have {most} steps at most.")
        while True:
            with self._engine.read(request.mind) as view:
                view.check_model()
                old, new = _path_for(request, view, self._engine.now())
            [new] = self._reader.read([new])
            with suppress(Outdated):
                self._engine.write(request.mind, partial(_write, old, new), create=True)
                return _reply(new)


def _path_for(request: Learn | EditPath, view: View, now: datetime) -> tuple[Line | None, Line]:
    """The path that a request means, if there is one yet, and what it becomes."""
    old = view.line(_path_id(request.steps)) if isinstance(request, Learn) else _named(view, request.path)
    line = old or Line(
        "", "", now, source="path", kind="path", metadata={"importance": PATH_IMPORTANCE, "times": 0}
    )
    steps, name, times = request.steps or line.text, request.name or _name(line), line.times
    if isinstance(request, Learn):
        line, times = replace(line, at=now), min(times + 1, MOST_TIMES)
    importance = line.metadata["importance"] if request.importance is None else request.importance
    # As a tag, the name can be searched for.
    metadata = {"importance": importance, "times": times, "tags": [name] if name else []}
    return old, replace(line, id=_path_id(steps), text=steps, metadata=metadata)


def _write(old: Line | None, new: Line, change: Change) -> None:
    view, name = change.view, (_name(new) or "").casefold()
    now = view.line((old or new).id)
    if (now and now.seq) != (old and old.seq):
        raise Outdated
    for other in (other for other in _paths(view) if other is not now):
        if other.id == new.id or (name and name == (_name(other) or "").casefold()):
            raise Conflict(f"The path {other.id} already has that name or those steps.")
    change.replace([now] if now else [], [new])


def _path_id(steps: str) -> str:
    return f"path-{blake2b(steps.lower().encode(), digest_size=5).hexdigest()}"


def _paths(view: View) -> list[Line]:
    return [line for line in view.lines() if line.kind == "path"]


def _name(line: Line) -> str | None:
    return next(iter(line.metadata.get("tags", ())), None)


def _named(view: View, wanted: str) -> Line:
    for line in _paths(view):
        if wanted.casefold() in (line.id, (_name(line) or "").casefold(), line.text.casefold()):
            return line
    raise NotFound(f"There is no path {wanted!r}; `edward paths` lists them.")


def _reply(line: Line) -> PathReply:
    return {
        "id": line.id,
        "name": _name(line),
        "steps": line.text.split(PATH_STEP),
        "importance": line.metadata["importance"],
        "times": line.times,
        "at": line.when,
    }
