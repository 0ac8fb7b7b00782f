"""The Neo4j and Redis of one home: the user's where the settings name them, and otherwise Edward's own."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Lock, Thread

from edward.config import Settings
from edward.errors import Conflict, Unavailable
from edward.home import Home
from edward.runtime.addresses import Addresses
from edward.runtime.child import Child
from edward.runtime.downloads import Progress, unreported
from edward.runtime.folders import (
    kill_storeless_neo4j,
    redis_folder,
    spare_folder,
    stop_strays,
    store_folder,
    swap_stores,
    tidy_stores,
)
from edward.runtime.jars import fetch_jars
from edward.runtime.neo4j import JARS, Damaged, Neo4j, require_free_disk
from edward.runtime.programs import JAVA
from edward.runtime.recovery import Recovery
from edward.runtime.redis import Redis, find_redis
from edward.runtime.server import Server
from edward.runtime.store_files import StoreFiles

WATCH_SECONDS = 0.2
START_ATTEMPTS = 2

log = logging.getLogger(__name__)


class Servers:
    """`on_lost` hears of a server that died and could not be brought back at its address."""

    def __init__(
        self,
        settings: Settings,
        home: Home,
        progress: Progress = unreported,
        on_lost: Callable[[Unavailable], None] | None = None,
    ) -> None:
        self._settings, self._home = settings, home
        self._progress, self._on_lost = progress, on_lost
        self.recovery = Recovery(home, settings)
        self._own: list[Server] = []
        self._spare: Neo4j | None = None
        self._sparing = Lock()
        self._tending = {Neo4j.name: Lock(), Redis.name: Lock()}
        self._stopping = Event()
        self._watchers: list[Thread] = []

    def start(self) -> Addresses:
        try:
            addresses = self.launch()
            self.wait()
        except BaseException:
            self.stop()
            raise
        return addresses

    def launch(self) -> Addresses:
        """Download what is missing and set the servers going. The caller can do other work, then `wait`."""
        settings = self._settings
        self._home.create()
        self._stopping.clear()
        if settings.NEO4J_URI:
            password = settings.NEO4J_PASSWORD.get_secret_value() if settings.NEO4J_PASSWORD else ""
            redis_url = self._redis_url()
            addresses = Addresses(
                settings.NEO4J_URI, settings.NEO4J_USER, password, settings.NEO4J_DATABASE, redis_url
            )
        else:
            tidy_stores(self._home)
            self._require_store()
            self._own.append(neo4j := self._neo4j_in(store_folder(self._home)))
            addresses = neo4j.addresses(self._redis_url())
        stop_strays(self._home, wanted=tuple(server.folder for server in self._own))
        for server in self._own:
            self._progress(f"setting up {server.name}", None)
            server.launch()
            self._progress(f"setting up {server.name}", 1)
        return addresses

    def wait(self) -> None:
        """Return once the servers listen. From then on, one that dies is started again."""
        for server in self._own:
            self._bring_up(server)
        for server in self._own:
            watcher = Thread(target=self._watch, args=(server,), name=f"watch {server.name}", daemon=True)
            watcher.start()
            self._watchers.append(watcher)

    def stop(self) -> None:
        self._stopping.set()
        while self._watchers:
            self._watchers.pop().join()
        # A compaction sees that the daemon is closing, and removes its spare.
        with self._sparing:
            while self._own:
                self._own.pop().stop()

    def pids(self) -> dict[str, int | None]:
        """Of "neo4j" and "redis": None for one that is down, or that Edward does not run."""
        return {"neo4j": None, "redis": None} | {
            server.name.lower(): server.child.pid for server in self._own
        }

    @contextmanager
    def spare_neo4j(self) -> Iterator[Addresses]:
        """A second Neo4j, on an empty store. Unless it is swapped in, it is deleted afterwards."""
        if not self._sparing.acquire(blocking=False):
            raise Conflict("A compaction is already under way.")
        try:
            tidy_stores(self._home)
            self._spare = spare = self._neo4j_in(spare_folder(self._home))
            spare.launch()
            spare.wait(self._stopping)
            if not spare.has_class_archive:
                # Saving it takes seconds, and so does a start without it. Neither may hold up the swap.
                spare.stop(checksums=False)
                spare.launch()
                spare.wait(self._stopping)
            yield spare.addresses(redis_url="")
        except OSError as error:
            raise Unavailable(f"Edward could not fill a new store: {error.strerror}.") from None
        finally:
            try:
                tidy_stores(self._home)
            finally:
                self._sparing.release()

    def swap_in_spare(self) -> None:
        """Delete the store, and serve the spare at its address."""
        neo4j, spare = self._own[0], self._spare
        assert spare
        spare.stop(checksums=False)
        neo4j.copy_ports_to(spare.folder)
        with self._tending[neo4j.name]:
            # What an orderly stop would write is about to be deleted.
            neo4j.child.kill()
            swap_stores(self._home)
            self._bring_up(neo4j)

    def _require_store(self) -> None:
        """Checks the files before anything is made in their folder."""
        folder = store_folder(self._home)
        if self.recovery.expects_store and (fault := StoreFiles(folder).check_at_rest()):
            Child(folder).kill()
            kill_storeless_neo4j(self._home)
            raise self.recovery.lost(fault.what)

    def _neo4j_in(self, folder: Path) -> Neo4j:
        settings, cache = self._settings, self._home.cache
        require_free_disk(self._home.path, settings)
        java = JAVA.fetch(settings, cache, self._progress)
        jars = fetch_jars("Neo4j", JARS, settings, cache, self._progress)
        return Neo4j(folder, settings, java, jars, cache)

    def _redis_url(self) -> str:
        if self._settings.REDIS_URL:
            return self._settings.REDIS_URL.get_secret_value()
        redis = Redis(redis_folder(self._home), *find_redis(self._settings, self._home.cache, self._progress))
        self._own.append(redis)
        return redis.url

    def _bring_up(self, server: Server) -> None:
        self._progress(f"starting {server.name}", None)
        for attempt in range(1, START_ATTEMPTS + 1):
            try:
                server.launch()
                server.wait(self._stopping)
                break
            except Damaged as damaged:
                raise self.recovery.lost(damaged.fault.what) from None
            except Unavailable:
                # A server that died is worth another start. One that is still running has hung.
                if attempt == START_ATTEMPTS or server.child.pid:
                    raise
        self._progress(f"starting {server.name}", 1)

    def _watch(self, server: Server) -> None:
        while not self._stopping.wait(WATCH_SECONDS):
            try:
                with self._tending[server.name]:
                    if server.is_due_a_restart():
                        log.warning("%s has failed; starting it again", server.name)
                        server.child.kill()
                        self._bring_up(server)
            except Damaged as damaged:
                self._report_lost(server, self.recovery.lost(damaged.fault.what))
                return
            except (Unavailable, OSError) as error:
                self._report_lost(
                    server, error if isinstance(error, Unavailable) else Unavailable(str(error))
                )
                return

    def _report_lost(self, server: Server, error: Unavailable) -> None:
        log.error("%s is lost: %s", server.name, error)
        if self._on_lost:
            self._on_lost(error)
