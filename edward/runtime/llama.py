"""The llama.cpp server that Edward runs for a language model: started when asked for, stopped when idle."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from threading import Event, RLock, Timer

from edward.errors import Unavailable
from edward.home import kept_secret
from edward.runtime.ports import LOOPBACK
from edward.runtime.programs import Program
from edward.runtime.server import POLL_SECONDS, START_SECONDS, Server

# It lists no libraries, so its packages are solved for this machine, with a GPU's if it has one.
LLAMA = Program("llama.cpp", "llama.cpp", "9222", (), "bin/llama-server")
CONTEXT_TOKENS = 8192
REPLY_TOKENS = 2048


class Llama(Server):
    name = "llama.cpp"
    configuration_file = "keys"

    def __init__(self, folder: Path, executable: Path, weights: Path, idle_seconds: float) -> None:
        super().__init__(folder)
        self._executable, self._weights, self._idle_seconds = executable, weights, idle_seconds
        self.key = kept_secret(folder / "password")

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/v1"

    def configuration(self) -> str:
        return f"{self.key}\n"

    def command(self) -> list[str]:
        options = {
            "--model": self._weights,
            "--host": LOOPBACK,
            "--port": self.port,
            "--api-key-file": self.configuration_file,
            "--ctx-size": CONTEXT_TOKENS,
            "--predict": REPLY_TOKENS,
            "--parallel": 1,
            "--temp": 0.2,
            "--reasoning": "off",
            "--cache-ram": 0,  # by default it keeps up to 8 GB of earlier prompts
            # A server that a killed daemon left behind still gives back its memory.
            "--sleep-idle-seconds": round(self._idle_seconds) + 60,
        }
        words = (str(word) for option in options.items() for word in option)
        return [str(self._executable), *words, "--offline", "--no-ui", "--no-slots"]

    def wait(self, cancelled: Event) -> None:
        """It listens before it has loaded the model."""
        super().wait(cancelled)
        deadline = time.monotonic() + START_SECONDS
        while not self._is_ready() and not cancelled.wait(POLL_SECONDS):
            if self.child.pid is None or time.monotonic() > deadline:
                raise Unavailable(f"{self.name} could not load the model; {self.child.output} says why.")

    def _is_ready(self) -> bool:
        try:
            with closing(HTTPConnection(LOOPBACK, self.port, timeout=5)) as connection:
                connection.request("GET", "/health")
                return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False


class OnDemand:
    """Keeps a server running while it is in use, and for `idle_seconds` afterwards."""

    def __init__(self, build: Callable[[], Llama], idle_seconds: float) -> None:
        self._build, self._idle_seconds = build, idle_seconds
        # Re-entrant, because the garbage collector can end an abandoned reply in a thread that holds it.
        self._lock, self._closed = RLock(), Event()
        self._server: Llama | None = None
        self._users = 0
        self._timer: Timer | None = None

    @contextmanager
    def running(self) -> Iterator[Llama]:
        with self._lock:
            server = self._started()
            self._users += 1
            if self._timer:
                self._timer.cancel()
        try:
            yield server
        finally:
            with self._lock:
                self._users -= 1
                if not self._users and self._server:
                    self._timer = Timer(self._idle_seconds, self._stop_if_idle)
                    self._timer.daemon = True
                    self._timer.start()

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            self._stop()

    def _started(self) -> Llama:
        if not self._closed.is_set() and not (self._server and self._server.child.pid):
            try:
                self._server = server = self._build()
                server.launch()
                server.wait(self._closed)
            except BaseException:
                self._stop()
                raise
        if self._closed.is_set() or not self._server:
            raise Unavailable("The language model is being stopped.")
        return self._server

    def _stop_if_idle(self) -> None:
        with self._lock:
            if not self._users:
                self._stop()

    def _stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._server:
            self._server.stop()
            self._server = None
