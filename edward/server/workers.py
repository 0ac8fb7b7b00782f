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
from asyncio.subprocess import DEVNULL, PIPE
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from zlib import crc32

import orjson

from edward.models.catalogue import MULTILINGUAL
from edward.models.cores import count_cores
from edward.requests.recall import Recall
from edward.server.worker import SIZE_BYTES, WorkerFault, WorkerReply, packed
from edward.services.brain import EdwardBrain

log = logging.getLogger(__name__)

BUSY = 2  # recalls under way for each process
PRESSURE = 50  # recalls in a row that find the processes busy
MOST_WAITING = 8  # for one worker; the rest wait in the daemon, where minds take turns
START_SECONDS = 60.0
ANSWER_SECONDS = 2.0  # after which the daemon answers in place of a worker
IDLE_SECONDS = 30.0  # without a reply, after which a worker is stopped
REST_SECONDS = 300.0  # after a worker has failed
_COMMAND = (sys.executable, "-P", "-c", "from edward.server.worker import main; main()")


class Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process
        self.waiting: deque[asyncio.Future[WorkerReply | None]] = deque()

    def send(self, message: object) -> None:
        assert self.process.stdin
        # The process may have ended before `pass_on_reply` has noticed.
        if not self.process.stdin.is_closing():
            self.process.stdin.write(packed(message))

    def ask(self, request: Recall) -> asyncio.Future[WorkerReply | None]:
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
        if isinstance(recalled, WorkerFault):
            raise recalled
        self.waiting.popleft().set_result(recalled)

    async def stop(self) -> None:
        for reply in self.waiting:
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
        self._tasks: set[asyncio.Task[None]] = set()
        self._here = 0  # recalls under way in the daemon
        self._pressure = 0
        self._rest_until = 0.0

    async def recall(self, request: Recall, here: Callable[[], Awaitable[object]]) -> object:
        if worker := self._choose(request):
            with self._brain.engine.serving():
                await asyncio.wait([reply := worker.ask(request)], timeout=ANSWER_SECONDS)
            if reply.done() and (recalled := reply.result()):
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
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def _choose(self, request: Recall) -> Worker | None:
        """None for the daemon itself. A mind keeps to one process unless that is the busier by far."""
        loads = [self._here, *(len(worker.waiting) for worker in self.ready)]
        if not any(loads):
            self._pressure = 0
            return None
        if self._must_stay(request.mind):
            return None
        self._pressure = self._pressure + 1 if sum(loads) >= BUSY * len(loads) else 0
        is_starting = len(self._tasks) > len(self.ready)
        wanted = self._pressure >= PRESSURE and len(self._tasks) < self._most
        if wanted and not is_starting and time.monotonic() >= self._rest_until:
            self._tasks.add(task := asyncio.create_task(self._run_worker(request)))
            task.add_done_callback(self._tasks.discard)
        place = crc32(request.mind.encode()) % len(loads)
        if loads[place] > 2 * min(loads) + 1:
            place = loads.index(min(loads))
        return self.ready[place - 1] if place and loads[place] < MOST_WAITING else None

    def _must_stay(self, name: str) -> bool:
        """Whether a mind is too large for a worker, or its reply may carry a warning of the daemon's."""
        if not (held := self._brain.engine.minds.in_memory(name)):
            return False
        is_too_large = held.nbytes > self._share_mb * 2**20
        return is_too_large or bool(self._brain.reader.models.why_missing(MULTILINGUAL))

    async def _run_worker(self, warm_up: Recall) -> None:
        """It is given no other recall until it has answered `warm_up`."""
        brain, worker = self._brain, None
        settings = brain.settings.model_copy(update={"INDEX_MEMORY_MB": self._share_mb})
        try:
            # A session of its own keeps Ctrl-C from it, so that it is stopped in good order.
            process = await asyncio.create_subprocess_exec(
                *_COMMAND, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True
            )
            worker = Worker(process)
            worker.send((settings, brain.engine.addresses, brain.cache))
            worker.ask(warm_up.model_copy(update={"reinforce": False}))
            await worker.pass_on_reply(START_SECONDS)
            self.ready.append(worker)
            while True:
                await worker.pass_on_reply(IDLE_SECONDS)
        except (EOFError, OSError, WorkerFault) as error:
            is_quiet = worker and worker in self.ready and len(worker.waiting) < BUSY
            if not (isinstance(error, TimeoutError) and is_quiet):
                self._rest_until = time.monotonic() + REST_SECONDS
                cause = error if isinstance(error, WorkerFault) else type(error).__name__
                log.warning("A worker has failed, so the daemon recalls by itself: %s", cause)
        finally:
            if worker:
                if worker in self.ready:
                    self.ready.remove(worker)
                await worker.stop()
