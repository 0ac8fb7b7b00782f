"""The file in which a daemon tells its clients where it is and what it is doing.

The daemon keeps it locked while it runs, so an unlocked file is stale, even if its pid and port are in use.
"""

import fcntl
import json
import os
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from threading import RLock
from typing import IO, Any, Literal, Self

from edward.home import Home
from edward.version import VERSION


@dataclass(frozen=True)
class Presence:
    pid: int
    version: str
    state: Literal["starting", "ready", "stopping"] = "starting"
    steps: dict[str, float | None] = field(default_factory=dict)
    """What is under way, such as "downloading Java", with the share that is done where it is known."""
    url: str = ""
    token: str = field(default="", repr=False)
    servers: dict[str, str | None] = field(default_factory=dict, repr=False)
    """The addresses of Neo4j and Redis."""
    announced_at: float = 0
    """When this was said, by the machine's monotonic clock."""

    @classmethod
    def read(cls, home: Home) -> Self | None:
        """That of the home's living daemon, if it has one."""
        path = _path(home)
        while True:
            try:
                with path.open("rb") as file:
                    if not try_lock(file, fcntl.LOCK_SH):
                        said = json.load(file)
                        # A newer daemon may say more than this client knows of.
                        return cls(
                            **{each.name: said[each.name] for each in fields(cls) if each.name in said}
                        )
                    # An unlocked file that is still at the path was left by a dead daemon. If another has
                    # just replaced it, that one is read.
                    if os.path.samestat(os.fstat(file.fileno()), path.stat()):
                        return None
            except (FileNotFoundError, NotADirectoryError):
                return None

    @property
    def activity(self) -> str:
        """Such as "downloading Java (40%)"."""
        steps = [step if share is None else f"{step} ({share:.0%})" for step, share in self.steps.items()]
        return ", ".join(steps) or self.state


class Announcer:
    """The daemon's side. It is safe across threads."""

    def __init__(self, home: Home) -> None:
        self._path = _path(home)
        self._presence = Presence(os.getpid(), VERSION)
        self._file: IO[bytes] | None = None
        self._lock = RLock()

    def announce(self, **changes: Any) -> None:
        with self._lock:
            self._presence = replace(
                self._presence, announced_at=time.clock_gettime(time.CLOCK_MONOTONIC), **changes
            )
            draft = self._path.with_suffix(".draft")
            file = os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb")
            fcntl.flock(file, fcntl.LOCK_EX)
            try:
                file.write(json.dumps(asdict(self._presence)).encode())
                file.flush()
                draft.replace(self._path)
            except OSError:
                with suppress(OSError):
                    file.close()
                raise
            earlier, self._file = self._file, file
            if earlier:
                earlier.close()

    def progress(self, step: str, share: float | None) -> bool:
        """True if the step is a new one."""
        with self._lock:
            is_new = share != 1 and step not in self._presence.steps
            steps = self._presence.steps | {step: None if share is None else round(share, 2)}
            if share == 1:
                del steps[step]
            if steps != self._presence.steps:
                # A full disk must not stop the work whose progress this reports.
                with suppress(OSError):
                    self.announce(steps=steps)
            return is_new

    def withdraw(self) -> None:
        with self._lock:
            self._path.unlink(missing_ok=True)
            if self._file:
                self._file.close()


def try_lock(file: IO[bytes], mode: int = fcntl.LOCK_EX) -> bool:
    try:
        fcntl.flock(file, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def daemon_lock(home: Home) -> IO[bytes]:
    """The file to lock before running, or stopping, anything in this home."""
    return (home.path / "daemon.lock").open("ab")


def _path(home: Home) -> Path:
    return home.path / "daemon.json"
