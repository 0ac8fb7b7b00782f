"""The notes that Claude Code keeps for itself, in `memory/` beside a project's transcripts."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePath

from edward.importers.document import RECORD_CHARS, Document
from edward.importers.entries import UNKNOWN_TIME, Event, Item, Options, Record, attempt
from edward.importers.formats import markdown
from edward.importers.identity import stable_id
from edward.importers.layouts import is_claude_project
from edward.importers.projects import project_of
from edward.importers.times import Clock
from edward.importers.trees import Tree
from edward.importers.turns import SOURCE
from edward.model import ASSISTANT

NAME = "claude-code-memory"

_KINDS = {"user": "preference", "feedback": "preference"}
_LINES_SEARCHED = 50


def recognises(document: Document, options: Options) -> bool:
    return document.suffix in markdown.SUFFIXES and bool(document.tree.once(_project, document.folder))


def read(document: Document, options: Options) -> Iterator[Item]:
    details, body = markdown.front_matter(document)
    items = list(attempt(str(document.name), _event, details or {}, body, document))
    return markdown.with_former(items, document, body, False, Clock(options))


def _event(details: Record, body: str, document: Document) -> Event:
    project = document.tree.once(_project, document.folder)
    more = details.get("metadata")
    kind = markdown.flat(details.get("type") or (more.get("type") if isinstance(more, dict) else ""))
    return {
        "id": stable_id(NAME, project, document.folder.name, document.name.name),
        "text": body.strip() or markdown.flat(details.get("description")),
        "speaker": ASSISTANT,
        "at": UNKNOWN_TIME,
        "episode": stable_id("note", project, document.name.name),
        "project": project,
        "source": SOURCE,
        # MEMORY.md is often only an index of the others, which is no note to open a session with.
        "kind": "said" if _is_index(body) else _KINDS.get(kind, "decision"),
        "metadata": {"title": markdown.flat(details.get("name")) or document.name.stem},
        "revise": True,
    }


def _is_index(body: str) -> bool:
    rows = [row for row in body.split("\n") if row.strip() and not row.startswith("#")]
    return bool(rows) and all(".md)" in row for row in rows)


def _project(tree: Tree, folder: PurePath) -> str | None:
    """The project whose memory `folder` holds. Its transcripts name it exactly, and its folder roughly."""
    home = next((one.parent for one in (folder, *folder.parents) if one.name == "memory"), None)
    if not home or not is_claude_project(tree, home):
        return None
    worked_in = [cwd for name in sorted(tree.names(home)) if (cwd := _cwd(tree, home / name))]
    exact = [cwd for cwd in worked_in if _folder_name(cwd) == home.name]
    return project_of(next(iter(exact + worked_in), None) or _path_named(home.name))


def _cwd(tree: Tree, file: PurePath) -> str | None:
    if file.suffix == ".jsonl":
        with suppress(OSError), tree.open(file) as stream:
            for line in islice(iter(lambda: stream.readline(RECORD_CHARS), b""), _LINES_SEARCHED):
                with suppress(ValueError, TypeError, LookupError, RecursionError):
                    return str(json.loads(line)["cwd"])
    return None


def _folder_name(path: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "-", path)


def _path_named(name: str) -> str:
    """A dash in the name may stand for any punctuation, so the disk decides where it can."""
    path = Path("/")
    with suppress(OSError):
        while _folder_name(str(path)) != name:
            fitting = [one for one in path.iterdir() if f"{name}-".startswith(f"{_folder_name(str(one))}-")]
            if not fitting:
                break
            path = max(fitting, key=lambda one: len(one.name))
    return str(path / name[len(_folder_name(str(path))) :].strip("-").replace("-", "/"))
