"""The daemon of a home on this machine: find it, start it, upgrade it, stop it."""

import os
import re
import signal
import time
from contextlib import suppress
from threading import Lock
from typing import TYPE_CHECKING

from edward.client.progress import StepDisplay
from edward.errors import Conflict, Unavailable
from edward.home import Home
from edward.runtime.presence import Presence, daemon_lock, try_lock
from edward.version import VERSION

if TYPE_CHECKING:
    from edward.client.launch import Launch

POLL_SECONDS = 0.02
STOP_SECONDS = 180
LAUNCHES = 3
NOTICE_SECONDS = 0.5
"""How long the daemon may take to notice that a server has died."""


class Starting(Unavailable):
    """The daemon is on its way, and the caller would not wait any longer."""


class LocalDaemon:
    def __init__(self, home: Home) -> None:
        self.home = home
        self._lock = Lock()
        self._launch: Launch | None = None
        self._launches = 0
        self._replacing: int | None = None
        self._upgraded = False

    def presence(self) -> Presence | None:
        try:
            return Presence.read(self.home)
        except OSError as error:
            raise Unavailable(f"Edward cannot read its home, {self.home.path}: {error.strerror}.") from None

    def ready(self, wait: float | None = None) -> Presence:
        """The daemon, started if need be. After `wait` seconds it raises `Starting`; None shows progress."""
        began = time.monotonic()
        with StepDisplay() as display:
            while not ((presence := self._advance()) and self._serves(presence)):
                if wait is None:
                    display.show(presence.steps if presence else {})
                elif time.monotonic() - began >= wait:
                    activity = presence.activity if presence and presence.state == "starting" else "starting"
                    raise Starting(f"Edward is still {activity}; try again shortly.")
                time.sleep(POLL_SECONDS)
        return self._checked(presence)

    def recovers(self, failed_at: float) -> bool:
        """Wait while the daemon brings back a server. False if none has been down since `failed_at`."""
        time.sleep(NOTICE_SECONDS)
        while (presence := self.presence()) and presence.state == "ready" and presence.steps:
            time.sleep(POLL_SECONDS)
        return presence is None or presence.announced_at > failed_at

    def stop(self) -> bool:
        """End the daemon once it has drained, and any server that a killed one left. False if none ran."""
        from edward.runtime.folders import stop_strays

        if not self.home.path.is_dir():
            return False
        first, deadline = None, time.monotonic() + STOP_SECONDS
        with daemon_lock(self.home) as lock:
            while not try_lock(lock):
                presence = self.presence()
                if presence and first is None:
                    first = presence.pid
                    _signal(first, signal.SIGTERM, signal.SIGCONT)
                elif presence and presence.pid != first:
                    # Another command has started the next one already, and the servers are now its own.
                    return True
                elif presence and time.monotonic() > deadline:
                    _signal(presence.pid, signal.SIGKILL)
                time.sleep(POLL_SECONDS)
            return stop_strays(self.home) or first is not None

    def _serves(self, presence: Presence) -> bool:
        return presence.state == "ready" and presence.pid != self._replacing

    def _advance(self) -> Presence | None:
        """Look at the daemon, and take the next step toward a ready one."""
        with self._lock:
            # The launch is checked first, so that if it is over, the presence read next shows its result.
            over = self._launch if self._launch and self._launch.is_over else None
            presence = self.presence()
            if over:
                self._launch = self._replacing = None
            if presence and presence.state == "ready":
                self._launches = 0
                if not self._upgraded and _release(presence.version) < _release(VERSION):
                    self._upgraded, self._replacing = True, presence.pid
                    self._start()
            elif over and over.failure:
                self._launches = 0
                raise over.failure
            if presence is None and self._launch is None:
                if self._launches == LAUNCHES:
                    self._launches = 0
                    raise Unavailable(f"Edward's daemon keeps dying as it starts; see {self.home.log}.")
                self._start()
            return presence

    def _start(self) -> None:
        from edward.client.launch import Launch

        self._launches += 1
        self._launch = Launch(self.home, self._replacing)

    def _checked(self, presence: Presence) -> Presence:
        """Lines must not go to one store while the user believes that they go to another."""
        wanted = self.home.setting("NEO4J_URI")
        if wanted and wanted != presence.servers.get("neo4j_uri"):
            raise Conflict(
                "Edward is running on another Neo4j than EDWARD_NEO4J_URI names; run `edward restart`."
            )
        return presence


def _signal(pid: int, *numbers: int) -> None:
    with suppress(ProcessLookupError):
        for number in numbers:
            os.kill(pid, number)


def _release(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)[:3]]
