"""The Neo4j that Edward runs. All that belongs to one store is in its folder, so two can run side by side."""

import hashlib
import os
import subprocess
from contextlib import suppress
from pathlib import Path
from threading import Event

from edward.config import Settings
from edward.errors import Unavailable
from edward.home import kept_secret
from edward.runtime.addresses import Addresses
from edward.runtime.child import server_environment
from edward.runtime.neo4j_log import LOGS_MISSING, NOT_DAMAGE, LogTail, Panic, free_megabytes, why_not_opened
from edward.runtime.ports import LOOPBACK
from edward.runtime.server import Server
from edward.runtime.store_files import Fault, StoreFiles

JARS = Path(__file__).with_name("jars.txt")
USER = DATABASE = "neo4j"

CONFIGURATION = """\
server.default_listen_address={host}
server.bolt.listen_address={host}:{bolt}
server.bolt.advertised_address={host}:{bolt}
server.http.listen_address={host}:{http}
server.http.advertised_address={host}:{http}
dbms.usage_report.enabled=false
client.allow_telemetry=false
server.bolt.telemetry.enabled=false
# Without this policy, Browser calls analytics and font hosts although telemetry is off.
dbms.security.http_static_content_security_policy_header=\
default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://{host}:{bolt}
server.memory.pagecache.size={page_cache}m
# Frequent checkpoints keep the log small, and with it the time to recover from a crash.
db.tx_log.preallocate=false
db.tx_log.rotation.size=8m
db.tx_log.rotation.retention_policy=keep_none
db.checkpoint.interval.time=20s
# Each statement starts from an index, so its plan holds as the store grows; planning again only stalls it.
dbms.cypher.min_replan_interval=24h
internal.cypher.use_parameter_size=false
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
"""
# After a failed write Neo4j commits nothing more, so what this cuts from its log was never acknowledged.
CUT_TORN_LOG = "internal.dbms.tx_log.fail_on_corrupted_log_files=false\n"
JAVA_FLAGS = (
    "-XX:+UseSerialGC",
    # On a small machine the optimising compiler costs more than it saves. The quick one is put to work early,
    # inlines more, and is given room, as a full code cache sets off full collections.
    "-XX:TieredStopAtLevel=1",
    "-XX:C1MaxInlineSize=70",
    "-XX:C1MaxInlineLevel=15",
    "-XX:C1InlineStackLimit=20",
    "-XX:Tier3InvocationThreshold=15",
    "-XX:Tier3MinInvocationThreshold=8",
    "-XX:Tier3CompileThreshold=200",
    "-XX:Tier0InvokeNotifyFreqLog=4",
    "-XX:ReservedCodeCacheSize=128m",
    "-XX:SweeperThreshold=100",
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:-UsePerfData",
    "--enable-native-access=ALL-UNNAMED",
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "--add-opens=java.base/java.util.concurrent=ALL-UNNAMED",
)


def require_free_disk(folder: Path, settings: Settings) -> None:
    """A full disk can leave a store that will not open, so Edward stops short of it."""
    if (free := free_megabytes(folder)) < settings.MIN_FREE_DISK_MB:
        raise Unavailable(
            f"The disk that holds {folder} has {free} MB free, and Edward needs "
            f"{settings.MIN_FREE_DISK_MB} MB; free some space and try again."
        )


class Damaged(Unavailable):
    def __init__(self, fault: Fault) -> None:
        super().__init__(f"Neo4j's store is {fault.what}.")
        self.fault = fault


class Neo4j(Server):
    name = "Neo4j"
    configuration_file = "conf/neo4j.conf"

    def __init__(self, folder: Path, settings: Settings, java: Path, jars: list[Path], cache: Path) -> None:
        super().__init__(folder)
        self.data = folder / "data"
        self.password = kept_secret(folder.parent / "password")
        self._http_port = self.reserve("http-port")
        self._settings, self._java = settings, java
        self._panic, self._log, self._files = Panic(folder), LogTail(folder), StoreFiles(folder)
        self._start_log = LogTail(folder)
        self._has_opened = False
        self._fault: Fault | None = None
        self._class_path = os.pathsep.join(map(str, jars))
        # Java refuses a class archive once any of its jars has another date.
        made_from = repr([(path, path.stat().st_mtime_ns) for path in (java, *jars)])
        self._archive = cache / f"neo4j-{hashlib.sha256(made_from.encode()).hexdigest()[:16]}.jsa"
        self._archive_draft = self._archive.with_suffix(f".{self.port}.draft")

    def addresses(self, redis_url: str) -> Addresses:
        uri, browser = f"bolt://{LOOPBACK}:{self.port}", f"http://{LOOPBACK}:{self._http_port}/browser/"
        return Addresses(uri, USER, self.password, DATABASE, redis_url, self.data, browser)

    def configuration(self) -> str:
        page_cache = self._settings.NEO4J_PAGE_CACHE_MB
        text = CONFIGURATION.format(
            host=LOOPBACK, bolt=self.port, http=self._http_port, page_cache=page_cache
        )
        return text + CUT_TORN_LOG if self._panic.is_marked else text

    def command(self) -> list[str]:
        heap = self._settings.NEO4J_HEAP_MB
        return [
            str(self._java),
            f"-Xms{min(heap, 128)}m",
            f"-Xmx{heap}m",
            *JAVA_FLAGS,
            "org.neo4j.server.CommunityEntryPoint",
            f"--home-dir={self.folder}",
            f"--config-dir={self.folder / 'conf'}",
            "--console-mode",
        ]

    def environment(self) -> dict[str, str]:
        return server_environment() | {
            "CLASSPATH": self._class_path,
            "NEO4J_HOME": str(self.folder),
            "NEO4J_CONF": str(self.folder / "conf"),
        }

    @property
    def has_class_archive(self) -> bool:
        return self._archive.exists()

    def launch(self) -> None:
        # Given an empty folder, Neo4j would make an empty store in it.
        if self._has_opened and self.child.pid is None and (fault := self._files.check_at_rest()):
            raise Damaged(fault)
        super().launch()

    def spawn(self, recipe: str) -> None:
        require_free_disk(self.folder, self._settings)
        self._files.opening()
        self._log.skip()
        self._start_log.skip()
        if not (self.data / "dbms" / "auth.ini").exists():
            self._set_password()
        # The first run to stop cleanly saves the classes that it loaded, and later ones start sooner for it.
        if self._archive.exists():
            archive = f"-XX:SharedArchiveFile={self._archive}"
        else:
            archive = f"-XX:ArchiveClassesAtExit={self._archive_draft}"
        java, *arguments = self.command()
        self.child.spawn([java, archive, "-Xlog:cds*=off", *arguments], self.environment(), recipe)

    def wait(self, cancelled: Event) -> None:
        try:
            super().wait(cancelled)
        except Unavailable:
            self._check_opened()
            raise
        if not cancelled.is_set():
            self._check_opened()
            self._panic.clear()
            self._has_opened = True
            self._check_files()

    def check_starting(self) -> None:
        if LOGS_MISSING in self._start_log.read():
            raise self._not_opened(LOGS_MISSING)

    def is_due_a_restart(self) -> bool:
        self._check_files()
        panicked = self._panic.look()
        return super().is_due_a_restart() or (
            panicked and self._panic.has_room(self._settings.MIN_FREE_DISK_MB)
        )

    def stop(self, checksums: bool = True) -> None:
        if self._has_opened:
            with suppress(Damaged):
                self._check_files()
        # Stopped in good order, it would flush the failed write once more, and garble its log.
        if self._fault or not self.folder.exists() or self._panic.look():
            self.child.kill()
        in_good_order = self.child.stop()
        if in_good_order and checksums and self._has_opened:
            self._files.save_checksums()
        if in_good_order and self._archive_draft.exists():
            for outdated in self._archive.parent.glob("neo4j-*.jsa"):
                outdated.unlink(missing_ok=True)
            self._archive_draft.replace(self._archive)
        self._archive_draft.unlink(missing_ok=True)

    def _check_files(self) -> None:
        self._fault = self._fault or self._files.check_in_use()
        if self._fault:
            if not self._fault.readable:
                self.child.kill()
            raise Damaged(self._fault)

    def _check_opened(self) -> None:
        """Neo4j listens even when its database has failed to open."""
        if cause := why_not_opened(self._log.read()):
            raise self._not_opened(cause)

    def _not_opened(self, cause: str) -> Exception:
        self.child.kill()
        if NOT_DAMAGE.search(cause):
            return Unavailable(f"Neo4j could not open its store ({cause}); {self._log.path} says more.")
        return Damaged(Fault(f"damaged: Neo4j cannot open it, and {self._log.path} says: {cause}"))

    def _set_password(self) -> None:
        admin = [str(self._java), *JAVA_FLAGS, "org.neo4j.cli.AdminTool"]
        with self.child.output.open("wb") as output:
            # Read from a pipe, it stays out of the process list.
            finished = subprocess.run(
                [*admin, "dbms", "set-initial-password", "@/dev/stdin"],
                input=self.password.encode(),
                env=self.environment(),
                stdout=output,
                stderr=output,
                umask=0o077,
            )
        if finished.returncode:
            raise Unavailable(f"Edward could not set up Neo4j; {self.child.output} says why.")
