"""The Redis that Edward runs. It holds nothing that Neo4j cannot restore, so it writes nothing to disk."""

import shutil
from pathlib import Path

from edward.config import Settings
from edward.errors import Unavailable
from edward.home import kept_secret
from edward.runtime.downloads import Progress, unreported
from edward.runtime.ports import LOOPBACK
from edward.runtime.programs import REDIS, failure_to_run
from edward.runtime.server import Server

CONFIGURATION = """\
bind {host}
port {port}
requirepass {password}
save ""
appendonly no
"""
DISCREET_LOG = "crash-log-enabled no\nhide-user-data-from-log yes\n"
# An older Redis refuses to start with those two settings.
NO_LOG = "logfile /dev/null\n"
OTHER_EXECUTABLES = ("redis-server", "valkey-server")


def find_redis(settings: Settings, cache: Path, progress: Progress = unreported) -> tuple[Path, bool]:
    """An executable that runs here, and whether it is Edward's own download.

    The download's allocator is built for one size of memory page, and aborts on Arm kernels with larger ones.
    """
    own = REDIS.fetch(settings, cache, progress)
    if not (failure := failure_to_run(own)):
        return own, True
    for other in map(Path, filter(None, map(shutil.which, OTHER_EXECUTABLES))):
        if not failure_to_run(other):
            return other.absolute(), False
    raise Unavailable(
        f"The Redis in {REDIS.folder(cache)} does not run on this machine ({failure}); install your system's"
        " redis-server or valkey-server package, which Edward then runs, or set EDWARD_REDIS_URL."
    )


class Redis(Server):
    name = "Redis"
    configuration_file = "redis.conf"

    def __init__(self, folder: Path, executable: Path, is_own: bool) -> None:
        super().__init__(folder)
        self._executable, self._log_settings = executable, DISCREET_LOG if is_own else NO_LOG
        self._password = kept_secret(folder / "password")

    @property
    def url(self) -> str:
        return f"redis://:{self._password}@{LOOPBACK}:{self.port}/0"

    def configuration(self) -> str:
        return (
            CONFIGURATION.format(host=LOOPBACK, port=self.port, password=self._password) + self._log_settings
        )

    def command(self) -> list[str]:
        return [str(self._executable), self.configuration_file]
