"""The daemon's process: one for each home. Clients start it with `python -m edward.server.daemon`."""

import logging
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import asdict
from pathlib import Path
from threading import Timer
from typing import IO, TYPE_CHECKING

from edward.errors import Conflict, EdwardError, Unavailable
from edward.home import Home, kept_secret
from edward.runtime.heap import calm_garbage_collector
from edward.runtime.presence import Announcer, Presence, daemon_lock, try_lock
from edward.server.daemon_log import log_to
from edward.version import VERSION

if TYPE_CHECKING:
    from edward.config import Settings
    from edward.runtime.recovery import Recovery
    from edward.server.listener import Listener
    from edward.services.brain import EdwardBrain
    from edward.store.graph import Graph

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
LOCK_POLL_SECONDS = 0.01
# After each call out, a request waits this long for a busy thread to give up Python's lock.
SWITCH_SECONDS = 0.0002
WEB_JARS = Path(__file__).parents[1] / "web" / "jars.txt"

log = logging.getLogger("edward.daemon")


class AlreadyRunning(Conflict):
    pass


class _StopAsked(BaseException):
    pass


class Daemon:
    def __init__(
        self, home: Home, on_ready: Callable[[], None] | None = None, log_to_stderr: bool = False
    ) -> None:
        self._home, self._on_ready, self._log_to_stderr = home, on_ready, log_to_stderr
        self._announcer = Announcer(home)
        self._lost: Unavailable | None = None
        self._graph: Graph | None = None

    def run(self, replacing: int | None = None) -> None:
        """Serve until SIGTERM. The daemon whose pid is `replacing` is first asked to drain and stop."""
        self._home.create()
        try:
            with daemon_lock(self._home) as lock:
                self._take_over(lock, replacing)
                self._live()
        except OSError as error:
            log.exception("The daemon has failed")
            place = error.filename or self._home.path
            raise Unavailable(
                f"Edward cannot use {place}: {error.strerror or type(error).__name__}."
            ) from None
        if self._lost:
            raise self._lost

    def _take_over(self, lock: IO[bytes], replacing: int | None) -> None:
        asked = False
        while not try_lock(lock):
            other = Presence.read(self._home)
            if other and other.pid == replacing:
                if not asked:
                    with suppress(ProcessLookupError):
                        os.kill(other.pid, signal.SIGTERM)
                    asked = True
            elif other and other.state != "stopping":
                raise AlreadyRunning(
                    f"Edward is already running in {self._home.path}, as process {other.pid}."
                )
            time.sleep(LOCK_POLL_SECONDS)

    def _live(self) -> None:
        os.umask(0o077)
        sys.setswitchinterval(SWITCH_SECONDS)
        # NumPy reads this on import. After each small product, its threads would spin on the other cores.
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        with ExitStack() as parts:
            parts.callback(self._announcer.withdraw)
            try:
                with suppress(_StopAsked):
                    _on_stop_signals(_ask_to_stop)
                    self._announcer.announce()
                    log_to(self._home.log, self._log_to_stderr)
                    log.info("Edward %s is starting, as process %d", VERSION, os.getpid())
                    self._assemble(parts).serve_until_stopped()
            finally:
                _on_stop_signals(_ignore)
                self._announce_stopping()
        log.info("Edward has stopped")

    def _assemble(self, parts: ExitStack) -> "Listener":
        """Neo4j takes longest, so it is launched first, and the heavy imports happen while it boots."""
        from edward.config import Settings
        from edward.runtime.servers import Servers

        home, progress = self._home, self._progress
        settings = Settings.load(home.path)
        servers = Servers(settings, home, progress, self._give_up)
        parts.callback(servers.stop)
        addresses = servers.launch()
        self._download_the_rest(settings)

        progress("loading the model", None)
        from edward.server.app import create_app
        from edward.server.listener import Listener
        from edward.server.queued_turns import take_queue
        from edward.services.brain import EdwardBrain

        brain = EdwardBrain(settings, addresses, home.cache, servers=servers, home=home)
        token = settings.TOKEN.get_secret_value() if settings.TOKEN else kept_secret(home.path / "token")
        app = create_app(brain, settings, token)
        progress("loading the model", 1)

        servers.wait()
        progress("opening the memory", None)
        parts.callback(brain.close)
        self._open_store(brain, servers.recovery)
        parts.callback(_back_up, brain, servers.recovery)
        brain.start_upkeep()
        brain.follow.resume(home.path / "follow.json")
        take_queue(brain, home)
        progress("opening the memory", 1)

        calm_garbage_collector()
        listener = Listener(app, settings, home, self._announce_stopping)
        known = {name: value and str(value) for name, value in asdict(addresses).items()}
        self._announcer.announce(state="ready", url=listener.url, token=token, servers=known)
        log.info("Listening at %s", listener.url)
        if self._on_ready:
            self._on_ready()
        # A hook may have queued a turn just before it could see that the daemon was ready.
        take_queue(brain, home)
        return listener

    def _open_store(self, brain: "EdwardBrain", recovery: "Recovery") -> None:
        self._graph = brain.engine.graph
        if recovery.expects_store and not brain.engine.catalogue.is_edwards():
            raise recovery.lost("gone")
        brain.start()
        if recovery.restore_from:
            self._progress("restoring the backup", None)
            brain.restores.recover(recovery)
            self._progress("restoring the backup", 1)
        recovery.note_store_open()

    def _download_the_rest(self, settings: "Settings") -> None:
        from edward.models.embedder import fetch_model
        from edward.runtime.jars import fetch_jars

        progress, step = self._progress, "downloading the embedding model"
        fetch_jars("the web page's scripts", WEB_JARS, settings, self._home.cache, progress)
        # The step is reported only after a moment, since a model in the cache needs no download.
        report = Timer(0.5, progress, (step, None))
        report.start()
        try:
            fetch_model(settings, self._home.cache)
        finally:
            report.cancel()
            report.join()
        progress(step, 1)

    def _progress(self, step: str, share: float | None) -> None:
        if self._announcer.progress(step, share):
            log.info("Now %s", step)

    def _announce_stopping(self) -> None:
        try:
            self._announcer.announce(state="stopping", steps={})
        except OSError:
            self._announcer.withdraw()

    def _give_up(self, lost: Unavailable) -> None:
        """Stop, so that the next command starts afresh: on new ports, or with a sentence on what is wrong."""
        self._lost = lost
        if self._graph:
            self._graph.lost = lost
        os.kill(os.getpid(), signal.SIGTERM)


def _back_up(brain: "EdwardBrain", recovery: "Recovery") -> None:
    """The last thing before a stop. It works even on a store that was just deleted, as Neo4j has it open."""
    # If the whole home was deleted, a backup would only create it again.
    if recovery.home_exists:
        try:
            brain.backups.save()
        except EdwardError as error:
            log.warning("No backup was made at the stop: %s", error)


def _on_stop_signals(handler: Callable[[int, object], None]) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, handler)


def _ask_to_stop(number: int, frame: object) -> None:
    _on_stop_signals(_ignore)
    raise _StopAsked


def _ignore(number: int, frame: object) -> None:
    """Unlike SIG_IGN, this is not handed down to a server that is started meanwhile."""


def main(replacing: int | None) -> None:
    """Run detached. Standard output carries the error of a failed start, and closes on a good one."""
    # Forking detaches the daemon from the client, which then need not reap it and cannot take it down.
    if os.fork():
        os._exit(0)
    starter = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
        os.dup2(nowhere.fileno(), sys.stderr.fileno())
    home = Home.from_env()
    sentence = "Edward was stopped while it was starting."
    try:
        Daemon(home, on_ready=starter.close).run(replacing)
    except AlreadyRunning:
        sentence = ""
    except EdwardError as error:
        log.exception("The daemon has failed")
        sentence = f"{type(error).__name__}\n{error}"
    except Exception as error:
        log.exception("The daemon has failed")
        sentence = f"Edward failed to start ({type(error).__name__}); {home.log} shows where."
    if not starter.closed:
        with suppress(BrokenPipeError):
            starter.write(sentence.encode(errors="replace"))
    # A thread that is still in a download must not keep the process alive.
    os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else None)
