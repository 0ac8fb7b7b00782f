"""Shares work with the cores that are free. The model runs without Python's lock, so other work can go on."""

import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
MOST_CORES = 8


def count_cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(allowed or 1, MOST_CORES)


class Cores:
    """The caller does whatever no helper has begun, so it never waits behind another caller's work."""

    def __init__(self, count: int | None = None) -> None:
        self._count = count or count_cores()
        self._helpers = ThreadPoolExecutor(max(self._count - 1, 1), thread_name_prefix="helper")

    def both(self, own: Callable[[], T], aside: Callable[[], R]) -> tuple[T, R]:
        """`aside` may run in another thread, so it must take no lock that the caller holds."""
        if self._count == 1:
            return own(), aside()
        offered = self._helpers.submit(aside)
        try:
            first = own()
        finally:
            taken_back = offered.cancel()
        return first, aside() if taken_back else offered.result()

    def map(self, work: Callable[[T], R], inputs: Sequence[T]) -> list[R]:
        places, done = iter(range(len(inputs))), dict[int, R]()

        def take_part() -> None:
            for place in places:
                done[place] = work(inputs[place])

        offers = [self._helpers.submit(take_part) for _ in range(min(self._count, len(inputs)) - 1)]
        take_part()
        for offered in offers:
            if not offered.cancel():
                offered.result()
        return [done[place] for place in range(len(inputs))]
