"""The Redis that Edward runs. It holds nothing that Neo4j cannot restore, so it writes nothing to disk."""

from pathlib import Path

from edward.home import kept_secret
from edward.runtime.ports import LOOPBACK
from edward.runtime.server import Server

CONFIGURATION = """\
bind {host}
port {port}
requirepass {password}
save ""
appendonly no
crash-log-enabled no
hide-user-data-from-log yes
"""


class Redis(Server):
    name = "Redis"
    configuration_file = "redis.conf"

    def __init__(self, folder: Path, executable: Path) -> None:
        super().__init__(folder)
        self._executable = executable
        self._password = kept_secret(folder / "password")

    @property
    def url(self) -> str:
        return f"redis://:{self._password}@{LOOPBACK}:{self.port}/0"

    def configuration(self) -> str:
        return CONFIGURATION.format(host=LOOPBACK, port=self.port, password=self._password)

    def command(self) -> list[str]:
        return [str(self._executable), self.configuration_file]
