"""The Neo4j and Redis of one home: the user's where the settings name them, and otherwise Edward's own."""

import logging
from collections.abc import Callable
from threading import Event, Thread

from edward.config import Settings
from edward.errors import Unavailable
from edward.home import Home
from edward.runtime.addresses import Addresses
from edward.runtime.downloads import Progress, unreported
from edward.runtime.folders import redis_folder, stop_strays, store_folder
from edward.runtime.jars import fetch_jars
from edward.runtime.neo4j import DATABASE, JARS, USER, Neo4j, require_free_disk
from edward.runtime.programs import JAVA, REDIS
from edward.runtime.redis import Redis
from edward.runtime.server import Server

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
        self._own: list[Server] = []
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
            neo4j = self._own_neo4j()
            redis_url = self._redis_url()
            addresses = Addresses(
                neo4j.uri, USER, neo4j.password, DATABASE, redis_url, neo4j.data, neo4j.browser_url
            )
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
        while self._own:
            self._own.pop().stop()

    def pids(self) -> dict[str, int | None]:
        """Of "neo4j" and "redis": None for one that is down, or that Edward does not run."""
        return {"neo4j": None, "redis": None} | {
            server.name.lower(): server.child.pid for server in self._own
        }

    def _own_neo4j(self) -> Neo4j:
        settings, cache = self._settings, self._home.cache
        require_free_disk(self._home.path, settings)
        java = JAVA.fetch(settings, cache, self._progress)
        jars = fetch_jars("Neo4j", JARS, settings, cache, self._progress)
        neo4j = Neo4j(store_folder(self._home), settings, java, jars, cache)
        self._own.append(neo4j)
        return neo4j

    def _redis_url(self) -> str:
        if self._settings.REDIS_URL:
            return self._settings.REDIS_URL.get_secret_value()
        redis = Redis(redis_folder(self._home), REDIS.fetch(self._settings, self._home.cache, self._progress))
        self._own.append(redis)
        return redis.url

    def _bring_up(self, server: Server) -> None:
        self._progress(f"starting {server.name}", None)
        for attempt in range(1, START_ATTEMPTS + 1):
            server.launch()
            try:
                server.wait(self._stopping)
                break
            except Unavailable:
                # One that died may have been killed; one that hangs would hang again.
                if attempt == START_ATTEMPTS or server.child.pid:
                    raise
        self._progress(f"starting {server.name}", 1)

    def _watch(self, server: Server) -> None:
        while not self._stopping.wait(WATCH_SECONDS):
            try:
                if server.is_due_a_restart():
                    log.warning("%s has failed; starting it again", server.name)
                    server.child.kill()
                    self._bring_up(server)
            except (Unavailable, OSError) as error:
                log.error("%s is lost: %s", server.name, error)
                if self._on_lost:
                    self._on_lost(Unavailable(str(error)))
                return
