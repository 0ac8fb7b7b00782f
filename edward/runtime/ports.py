"""Loopback ports for Edward's own servers."""

import random
import socket
from pathlib import Path

from edward.home import write_private

LOOPBACK = "127.0.0.1"
# Below the range lent to outgoing connections, which could take a port while its server restarts.
CHOICES = range(20_000, 32_000)


def is_free(port: int) -> bool:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        return False
    return True


def kept_port(file: Path, held: bool) -> int:
    """The port in `file`, so that addresses outlive a restart; or a new one, if another program has it.

    `held` says that our own server is running, in which case it is the one that has the port.
    """
    if file.exists():
        port = int(file.read_text())
        if held or is_free(port):
            return port
    port = next(filter(is_free, random.SystemRandom().sample(CHOICES, 200)))
    write_private(file, str(port))
    return port
