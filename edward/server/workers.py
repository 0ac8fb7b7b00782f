"""Shares recalls with worker processes while they queue up, since one process runs Python on one core.

A worker is started only under steady pressure, and stopped when it has had nothing to do for a while. A
recall that a worker does not answer, for whatever reason, is answered by the daemon itself.
"""

import asyncio
import logging
import math
import pickle
import sys
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from zlib import crc32

import orjson

from edward.models.cores import count_cores
from edward.requests.recall import Recall
from edward.server.worker import SIZE_BYTES, Recalled, packed
from edward.services.brain import EdwardBrain

log = logging.getLogger(__name__)

BUSY = 2  # recalls under way for each process
PRESSURE = 50  # recalls in a row that find the processes busy
START_SECONDS = 60.0
IDLE_SECONDS = 30.0  # without a reply, after which a worker is stopped
REST_SECONDS = 300.0  # after a worker has failed
_COMMAND = (sys.executable, "-P", "-c", "from edward.server.worker import main; main()")


class Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process
        self.waiting: deque[asyncio.Future[Recalled | None]] = deque()

    def send(self, message: object) -> None:
        assert self.process.stdin
        # The end of a process shows here before it does in its replies.
        if not self.process.stdin.is_closing():
            self.process.stdin.write(packed(message))

    def ask(self, request: Recall) -> asyncio.Future[Recalled | None]:
        self.send(request)
        self.waiting.append(reply := asyncio.get_running_loop().create_future())
        return reply

    async def pass_on_reply(self, seconds: float) -> None:
        """Raises TimeoutError if none comes within `seconds`, and EOFError if the process has ended."""
        output = self.process.stdout
        assert output
        async with asyncio.timeout(seconds):
            size = await output.readexactly(SIZE_BYTES)
        recalled = pickle.loads(await output.readexactly(int.from_bytes(size)))
        if not (reply := self.waiting.popleft()).done():
            reply.set_result(recalled)

    async def stop(self) -> None:
        for reply in self.waiting:
            if not reply.done():
                reply.set_result(None)
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()


class Workers:
    """Use it on the event loop alone."""

    def __init__(self, brain: EdwardBrain) -> None:
        self._brain, settings = brain, brain.settings
        self._most = count_cores() - 1 if settings.WORKERS is None else settings.WORKERS
        self._share_mb = math.ceil(settings.INDEX_MEMORY_MB / (self._most + 1))
        self.ready: list[Worker] = []
        self._lives: set[asyncio.Task[None]] = set()
        self._here = 0  # recalls under way in the daemon
        self._pressure = 0
        self._rest_until = 0.0

    async def recall(self, request: Recall, here: Callable[[], Awaitable[object]]) -> object:
        if worker := self._choose(request):
            with self._brain.engine.serving():
                recalled = await worker.ask(request)
            if recalled:
                for uses in recalled.uses:
                    self._brain.uses.add(uses)
                return orjson.Fragment(recalled.json)
        self._here += 1
        try:
            return await here()
        finally:
            self._here -= 1

    @asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            self._most = 0
            for life in self._lives:
                life.cancel()
            await asyncio.gather(*self._lives, return_exceptions=True)

    def _choose(self, request: Recall) -> Worker | None:
        """None for the daemon itself. A mind keeps to one process unless that is the busier by far."""
        loads = [self._here, *(len(worker.waiting) for worker in self.ready)]
        if not any(loads):
            self._pressure = 0
            return None
        if (
            held := self._brain.engine.minds.in_memory(request.mind)
        ) and held.nbytes > self._share_mb * 2**20:
            return None
        self._pressure = self._pressure + 1 if sum(loads) >= BUSY * len(loads) else 0
        is_starting = len(self._lives) > len(self.ready)
        wanted = self._pressure >= PRESSURE and len(self._lives) < self._most
        if wanted and not is_starting and time.monotonic() >= self._rest_until:
            self._lives.add(life := asyncio.create_task(self._live(request)))
            life.add_done_callback(self._lives.discard)
        place = crc32(request.mind.encode()) % len(loads)
        if loads[place] > 2 * min(loads) + 1:
            place = loads.index(min(loads))
        return self.ready[place - 1] if place else None

    async def _live(self, like: Recall) -> None:
        """Runs one worker, which is given no recall until it has answered one `like` those to come."""
        brain, worker = self._brain, None
        settings = brain.settings.model_copy(update={"INDEX_MEMORY_MB": self._share_mb})
        try:
            pipe, nowhere = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
            worker = Worker(
                await asyncio.create_subprocess_exec(*_COMMAND, stdin=pipe, stdout=pipe, stderr=nowhere)
            )
            worker.send((settings, brain.engine.addresses, brain.cache))
            worker.ask(like.model_copy(update={"reinforce": False}))
            await worker.pass_on_reply(START_SECONDS)
            self.ready.append(worker)
            with suppress(TimeoutError):
                while True:
                    await worker.pass_on_reply(IDLE_SECONDS)
        except (EOFError, OSError) as error:
            self._rest_until = time.monotonic() + REST_SECONDS
            log.warning("A worker has failed (%s), so the daemon recalls by itself", type(error).__name__)
        finally:
            if worker:
                if worker in self.ready:
                    self.ready.remove(worker)
                await worker.stop()
