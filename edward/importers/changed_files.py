"""The files that a coding agent's turn changed, from Claude Code's transcript. Only their names are read.

A hook imports this on every prompt, so it stays light.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from edward import limits

_EDITING_TOOLS = ("Edit", "MultiEdit", "Write", "NotebookEdit")
_TAIL_BYTES = 4_000_000


class ChangedFiles:
    """Takes a transcript's records in order, and holds the files changed since the user last spoke."""

    def __init__(self) -> None:
        self._paths: dict[str, str] = {}  # by the id of the tool call

    def take(self, record: dict[str, Any]) -> None:
        if _is_prompt(record):
            self._paths.clear()
        for block in _blocks(record):
            given = block.get("input")
            if (
                block.get("type") == "tool_use"
                and block.get("name") in _EDITING_TOOLS
                and isinstance(given, dict)
            ):
                if isinstance(path := given.get("file_path") or given.get("notebook_path"), str):
                    self._paths[str(block.get("id") or path)] = path
            elif block.get("is_error"):
                self._paths.pop(str(block.get("tool_use_id")), None)

    def names(self, project: str) -> list[str]:
        """From the project's folder, for those within it."""
        paths = (re.sub(r"/\.claude/worktrees/[^/]+", "", path) for path in self._paths.values())
        names = dict.fromkeys(path.removeprefix(f"{project}/") if project else path for path in paths)
        fit = [
            name for name in names if name.strip() and name.isprintable() and len(name) <= limits.NAME_CHARS
        ]
        return fit[: limits.TURN_FILES]


def files_of_last_turn(transcript: str, project: str) -> list[str]:
    """No files, if the transcript cannot be read: the turn is worth keeping without them."""
    records = []
    with suppress(OSError, ValueError):
        for record in _latest_first(Path(transcript).expanduser()):
            if _is_prompt(record):
                break
            records.append(record)
    changed = ChangedFiles()
    for record in reversed(records):
        changed.take(record)
    return changed.names(project)


def _latest_first(transcript: Path) -> Iterator[dict[str, Any]]:
    if not transcript.is_file():
        return
    with transcript.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
        tail = file.read()
    end = len(tail)
    while end > 0:
        start = tail.rfind(b"\n", 0, end)
        row, end = tail[start + 1 : end], start
        # The first row may be cut, and the last still being written.
        with suppress(ValueError, RecursionError):
            if isinstance(record := json.loads(row), dict):
                yield record


def _is_prompt(record: dict[str, Any]) -> bool:
    said = record.get("type") == "user" and not any(
        map(record.get, ("isMeta", "isSidechain", "isCompactSummary"))
    )
    return said and not any(block.get("type") == "tool_result" for block in _blocks(record))


def _blocks(record: dict[str, Any]) -> list[dict[str, Any]]:
    message = record.get("message")
    content = message.get("content") if isinstance(message, dict) else None
    return [block for block in content if isinstance(block, dict)] if isinstance(content, list) else []
