"""A server process that runs in a folder, and that a later daemon can find there again."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from edward.home import write_private

STOP_SECONDS = 90
POLL_SECONDS = 0.02
# The shell waits until its pid is on disk before it runs the server, so a crash leaves none unrecorded.
GATE = ("/bin/sh", "-c", 'read -r _ && exec "$@"', "edward")


def server_environment() -> dict[str, str]:
    """Nothing is inherited: the user's secrets and Java options are not meant for these servers."""
    # Under any other kind of locale, Java cannot open a path that is not ASCII.
    return {"LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8", "MALLOC_ARENA_MAX": "2"}


class Child:
    def __init__(self, folder: Path) -> None:
        self.output = folder / "output.log"
        self.recipe: str | None = None
        """A hash of the running process's command and settings. It is adopted only if they still match."""
        self._folder = folder
        self._record = folder / "process.json"
        self._spawned: subprocess.Popen[bytes] | None = None
        self._process = self._find()

    @property
    def pid(self) -> int | None:
        """None unless it is running."""
        if self._process is None or (self._spawned and self._spawned.poll() is not None):
            return None
        if self._spawned:
            return self._spawned.pid
        with suppress(psutil.Error):
            # A killed process is a zombie while its other threads still hold its files and ports.
            gone = self._process.status() == psutil.STATUS_ZOMBIE and self._process.num_threads() <= 1
            if self._process.is_running() and not gone:
                return self._process.pid
        return None

    def spawn(self, command: Sequence[str], environment: Mapping[str, str], recipe: str) -> None:
        with self.output.open("wb") as output:
            self._spawned = subprocess.Popen(
                [*GATE, *command],
                cwd=self._folder,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                umask=0o077,
                # Ctrl-C must reach the daemon alone, which needs its servers while it drains.
                start_new_session=True,
            )
        assert self._spawned.stdin
        with self._spawned.stdin as gate:
            self._process, self.recipe = psutil.Process(self._spawned.pid), recipe
            record = {"pid": self._process.pid, "recipe": recipe}
            write_private(self._record, json.dumps(record))
            gate.write(b"\n")

    def listens_on(self, port: int) -> bool:
        """Whether this process listens on the port. Any other program there must not get the password."""
        with suppress(psutil.Error):
            sockets = self._process.net_connections("tcp") if self._process else []
            return any(each.status == psutil.CONN_LISTEN and each.laddr[1:] == (port,) for each in sockets)
        return False

    def stop(self) -> bool:
        """End the process. True if it was started here, and ended as it was asked to."""
        # A suspended process would not hear SIGTERM.
        self._end_with(signal.SIGTERM, signal.SIGCONT)
        self.kill()
        self._record.unlink(missing_ok=True)
        return self._spawned is not None and self._spawned.returncode in (0, 128 + signal.SIGTERM)

    def kill(self) -> None:
        self._end_with(signal.SIGKILL)

    def _end_with(self, *signals: int) -> None:
        if self._process and self.pid:
            with suppress(psutil.NoSuchProcess):
                for number in signals:
                    self._process.send_signal(number)
        deadline = time.monotonic() + STOP_SECONDS
        while self.pid and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)

    def _find(self) -> psutil.Process | None:
        """The process that the record names, unless its pid now belongs to another, or the home is a copy."""
        with suppress(OSError, ValueError, KeyError, TypeError, psutil.Error):
            record = json.loads(self._record.read_bytes())
            process = psutil.Process(record["pid"])
            if _is_detached(process) and self._folder.samefile(process.cwd()):
                self.recipe = record["recipe"]
                return process
        return None


def _is_detached(process: psutil.Process) -> bool:
    """True of what `spawn` starts. The start time is not compared, since setting the clock can move it."""
    return os.getsid(process.pid) == process.pid and process.terminal() is None
