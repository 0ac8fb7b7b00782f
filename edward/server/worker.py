"""A worker's process: it recalls for the daemon that started it, and ends when that closes its input.

It reads the store as a second daemon would, and writes nothing to Neo4j: what a recall used goes back with
the reply. Each message is a pickle after its size. Only the daemon can write to this process's input.
"""

import pickle
import sys
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, NamedTuple

from edward.config import Settings
from edward.engine.engine import Engine
from edward.engine.uses import UseCounter, Uses
from edward.errors import EdwardError
from edward.language.languages import ENGLISH
from edward.language.question import READ_CHARS
from edward.models.cores import Cores
from edward.models.embedder import Embedder
from edward.recall.wording import query_language
from edward.requests.recall import Recall
from edward.runtime.addresses import Addresses
from edward.runtime.heap import calm_garbage_collector
from edward.server.daemon_log import describe_fault
from edward.server.encoding import to_json
from edward.services.recall import RecallService

SIZE_BYTES = 4
LOAD_SECONDS = 0.25  # how long a recall waits for its mind to be loaded
REFRESH_SECONDS = 5.0  # so that deleted text leaves this process too


class WorkerReply(NamedTuple):
    json: bytes
    uses: list[Uses]


class WorkerFault(Exception):
    """A worker's last message, which says what ended it."""


class Recaller:
    def __init__(self, settings: Settings, addresses: Addresses, cache: Path) -> None:
        self.engine = Engine(settings, addresses, time.time)
        self._uses = UseCounter(self.engine)
        self._service = RecallService(self.engine, Embedder(settings, cache, Cores(1)), self._uses)
        self._loader = ThreadPoolExecutor(1)
        self._loading: Future[None] | None = None
        self._refreshed_at = time.monotonic()

    def recall(self, request: Recall) -> WorkerReply | None:
        """None leaves it to the daemon, which also words any error."""
        try:
            if time.monotonic() > self._refreshed_at + REFRESH_SECONDS:
                self.engine.minds.refresh()
                self._refreshed_at = time.monotonic()
            if not self._can_answer(request):
                return None
            return WorkerReply(to_json(self._service.recall(request)), self._uses.hand_over())
        except EdwardError:
            return None

    def _can_answer(self, request: Recall) -> bool:
        """Not while a large mind is being loaded, nor in a language that takes another model."""
        minds = self.engine.minds
        if (loaded := self._loading) and loaded.done():
            self._loading = None
            loaded.result()  # Raises what the load met.
        if not (minds.in_memory(request.mind) or self._loading):
            self._loading = self._loader.submit(self._load, request.mind)
            wait([self._loading], LOAD_SECONDS)
        mind = minds.in_memory(request.mind)
        return bool(mind and query_language(mind.index.outline, request.query[:READ_CHARS]) == ENGLISH)

    def _load(self, name: str) -> None:
        mind = self.engine.minds.get(name)
        # Once the daemon has loaded a mind that is too large, it sends no more of its recalls here.
        if mind.nbytes > self.engine.settings.INDEX_MEMORY_MB * 2**20:
            self.engine.minds.retire(mind)
        else:
            mind.profile()


def packed(message: object) -> bytes:
    body = pickle.dumps(message)
    return len(body).to_bytes(SIZE_BYTES) + body


def _received() -> Iterator[Any]:
    while size := sys.stdin.buffer.read(SIZE_BYTES):
        yield pickle.loads(sys.stdin.buffer.read(int.from_bytes(size)))


def _send(message: object) -> None:
    sys.stdout.buffer.write(packed(message))
    sys.stdout.buffer.flush()


def main() -> None:
    sys.excepthook = lambda _kind, error, _trace: _send(WorkerFault(describe_fault(error)))
    messages = _received()
    recaller = Recaller(*next(messages))
    calm_garbage_collector()
    for request in messages:
        _send(recaller.recall(request))
