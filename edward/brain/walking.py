"""Paths: experiences told as steps. A path is a line of its own kind, whose tokens are its whole steps."""

import re
from dataclasses import replace
from hashlib import blake2b
from typing import Annotated

from pydantic import AfterValidator

from edward.brain.change import Change
from edward.brain.core import Core
from edward.brain.mind import Mind
from edward.brain.requests import Name, Query, Request, Share, time_from
from edward.errors import BadInput, Conflict, NotFound
from edward.model import PATH_STEP, Line
from edward.replies.concepts import PathList, PathReply

STEP_CHARS = 100
MOST_TIMES = 1000
PATH_IMPORTANCE = 0.7


def _steps(text: str) -> str:
    steps = [" ".join(step.split()) for step in re.split(r"-+>|=>|→", text)]
    if len(steps) < 2 or not all(steps):
        raise ValueError('needs two or more steps, as in "Home -> Park -> Lake"')
    if max(map(len, steps)) > STEP_CHARS:
        raise ValueError(f"has a step of more than {STEP_CHARS} characters")
    return PATH_STEP.join(steps)


Steps = Annotated[Query, AfterValidator(_steps)]


class Learn(Request):
    steps: Steps
    """Such as `Home -> Park -> Lake`."""
    name: Name | None = None
    importance: Share | None = None


class OnePath(Request):
    path: Name
    """Its id or its name."""


class EditPath(OnePath):
    steps: Steps | None = None
    name: Name | None = None
    importance: Share | None = None


class Walking(Core):
    def learn(self, request: Learn) -> PathReply:
        """Stores a path. Telling one again reinforces it."""

        def work(change: Change) -> Line:
            old = change.mind.timeline.line(_path_id(request.steps))
            return self._store(change, old, request, min(old.times + 1, MOST_TIMES) if old else 1)

        self._check_length(request.steps)
        return _reply(self.change(request.mind, work, create=True))

    def paths(self, request: Request) -> PathList:
        """The paths, the latest first."""
        with self.reading(request.mind) as mind:
            return {
                "paths": [_reply(line) for line in reversed(_paths(mind))],
                "revision": mind.head.revision,
            }

    def edit_path(self, request: EditPath) -> PathReply:
        """Changes a path's steps, name or importance."""

        def work(change: Change) -> Line:
            old = _named(change.mind, request.path)
            return self._store(change, old, request, old.times)

        self._check_length(request.steps or "")
        return _reply(self.change(request.mind, work))

    def delete_path(self, request: OnePath) -> PathList:
        """Deletes a path, and the Concepts that nothing else holds."""
        self.erase(request.mind, lambda mind: [_named(mind, request.path)], remember=False)
        return self.paths(request)

    def _check_length(self, steps: str) -> None:
        if steps.count(PATH_STEP) >= self.settings.LINE_MAX_TOKENS:
            raise BadInput(f"A path can have {self.settings.LINE_MAX_TOKENS} steps at most.")

    def _store(self, change: Change, old: Line | None, request: Learn | EditPath, times: int) -> Line:
        self.check_model(change.mind)
        now = time_from(self.now().isoformat())
        line = old or Line("", "", now, source="path", kind="path", metadata={"importance": PATH_IMPORTANCE})
        steps, name = request.steps or line.text, request.name or _name(line)
        for other in (other for other in _paths(change.mind) if other.id != line.id):
            if other.id == _path_id(steps) or (name and name.casefold() == (_name(other) or "").casefold()):
                raise Conflict(f"The path {other.id} already has that name or those steps.")
        importance = line.metadata["importance"] if request.importance is None else request.importance
        # As a tag, the name can be searched for.
        metadata = {"importance": importance, "times": times, "tags": [name] if name else []}
        at = now if isinstance(request, Learn) else line.at
        [line] = self.reader.read([replace(line, id=_path_id(steps), text=steps, at=at, metadata=metadata)])
        if old:
            change.drop([old])
        change.keep([line], self.clock())
        return line


def _path_id(steps: str) -> str:
    return f"path-{blake2b(steps.lower().encode(), digest_size=5).hexdigest()}"


def _paths(mind: Mind) -> list[Line]:
    return [line for line in mind.timeline.lines.values() if line.kind == "path"]


def _name(line: Line) -> str | None:
    return next(iter(line.metadata.get("tags", ())), None)


def _named(mind: Mind, wanted: str) -> Line:
    for line in _paths(mind):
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
