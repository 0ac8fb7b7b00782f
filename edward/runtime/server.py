"""What Edward's own Neo4j and Redis have in common: launch or adopt, wait, revive, stop."""

import hashlib
import time
from abc import ABC, abstractmethod
from pathlib import Path
from threading import Event

from edward.errors import Unavailable
from edward.home import write_private
from edward.runtime.child import Child, server_environment
from edward.runtime.ports import is_free, kept_port

START_SECONDS = 300
POLL_SECONDS = 0.05


class Server(ABC):
    name: str
    configuration_file: str

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.child = Child(folder)
        self._ports: dict[str, int] = {}
        self.port = self.reserve("port")

    @abstractmethod
    def configuration(self) -> str: ...

    @abstractmethod
    def command(self) -> list[str]: ...

    def environment(self) -> dict[str, str]:
        return server_environment()

    def reserve(self, file: str) -> int:
        self._ports[file] = kept_port(self.folder / file, held=self.child.pid is not None)
        return self._ports[file]

    def copy_ports_to(self, folder: Path) -> None:
        for file, port in self._ports.items():
            write_private(folder / file, str(port))

    def launch(self) -> None:
        """Start the server without waiting, or adopt one that a killed daemon left, if set up the same."""
        recipe = hashlib.sha256(repr((self.configuration(), self.command(), self.environment())).encode())
        if self.child.pid is None or self.child.recipe != recipe.hexdigest():
            self.child.stop()
            if not all(map(is_free, self._ports.values())):
                raise Unavailable(f"Another program has taken a port of {self.name}'s; try again.")
            write_private(self.folder / self.configuration_file, self.configuration())
            self.spawn(recipe.hexdigest())

    def spawn(self, recipe: str) -> None:
        self.child.spawn(self.command(), self.environment(), recipe)

    def wait(self, cancelled: Event) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not self.child.listens_on(self.port) and not cancelled.wait(POLL_SECONDS):
            if self.child.pid is None:
                raise Unavailable(f"{self.name} stopped while it was starting; {self.child.output} says why.")
            self.check_starting()
            if time.monotonic() > deadline:
                raise Unavailable(f"{self.name} did not start in {START_SECONDS} s; see {self.child.output}.")

    def check_starting(self) -> None:  # noqa: B027
        """Asked often until it listens. It may raise, to give a start up early."""

    def is_due_a_restart(self) -> bool:
        """Asked often, for as long as the server should be running."""
        return self.child.pid is None

    def stop(self) -> None:
        self.child.stop()
