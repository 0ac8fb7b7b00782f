"""Turns that a hook could not deliver. Each waits in a private file, with its secrets masked."""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from edward.errors import EdwardError, Unavailable
from edward.home import Home, write_private

ROUTE = "/hook/late"
_QUEUED, _FAILING = ".queued", ".failing"
_MISSED_SECONDS = 7 * 86_400


class Backlog(NamedTuple):
    queued: int
    failing: int
    """Those that the daemon has refused. They are kept, and tried again."""


def backlog(home: Home) -> Backlog:
    states = [file.suffix for file in _files(home)]
    return Backlog(states.count(_QUEUED), states.count(_FAILING))


def enqueue(home: Home, payload: dict[str, Any]) -> None:
    home.create()
    write_private(_folder(home) / f"{time.time_ns()}-{os.getpid()}{_QUEUED}", json.dumps(payload))


def deliver(home: Home, send: Callable[[dict[str, Any]], object]) -> None:
    """Gives each turn to `send`, which posts it to ROUTE, the oldest first.

    The daemon drops a turn that was forgotten meanwhile, so after this no file holds forgotten text.
    """
    for file in _files(home):
        # Another process may be delivering too, which is safe, since a turn has its id.
        with suppress(FileNotFoundError):
            try:
                send(json.loads(file.read_bytes()))
            except Unavailable:
                raise
            except (EdwardError, ValueError):
                file.rename(file.with_suffix(_FAILING))
            else:
                file.unlink()


def missed_start(home: Home, mind: str, session: str) -> Path:
    """A file that exists while a session is owed the notes that it should have opened with."""
    return _folder(home) / f"missed-{crc32(f'{mind} {session}'.encode(errors='replace')):x}"


def note_missed_start(home: Home, file: Path) -> None:
    home.create()
    for old in _folder(home).glob("missed-*"):
        with suppress(FileNotFoundError):
            if time.time() - old.stat().st_mtime > _MISSED_SECONDS:
                old.unlink()
    write_private(file, "")


def _folder(home: Home) -> Path:
    return home.path / "queue"


def _files(home: Home) -> list[Path]:
    return sorted(_folder(home).glob("[0-9]*"))
