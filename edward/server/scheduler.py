"""Runs requests in threads, and decides whose turn it is."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
THREADS = 40
# Requests that wait for one busy mind wait here, where they hold no thread that another mind needs.
THREADS_A_QUEUE = 4
# More threads than this only fight over Python's lock.
AT_ONCE = 6
# Work that lasts longer is most likely waiting for something, so the next may begin beside it.
TURN_SECONDS = 0.1


class Scheduler:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self._queues: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self._running = asyncio.Semaphore(AT_ONCE)

    async def run(self, queue: Hashable, work: Callable[[], T]) -> T:
        async with self._queues.setdefault(queue, asyncio.Semaphore(THREADS_A_QUEUE)):
            async with self._running:
                job = asyncio.wrap_future(self._threads.submit(work))
                await asyncio.wait([job], timeout=TURN_SECONDS)
            return await job
