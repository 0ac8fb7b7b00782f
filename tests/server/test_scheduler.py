import asyncio
import threading

from edward.server import turns
from edward.server.scheduler import Scheduler

PATIENCE = 30


def test_work_that_waits_holds_up_no_other_queue():
    free = threading.Event()

    async def main():
        own = Scheduler()
        stuck = [
            asyncio.create_task(own.run(number % 3, lambda: free.wait(PATIENCE)))
            for number in range(turns.THREADS * 2)
        ]
        await asyncio.sleep(0)
        await own.run("another", free.set)
        return await asyncio.gather(*stuck)

    assert all(asyncio.run(main()))


def test_only_a_few_run_at_once_within_their_turn(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", PATIENCE)
    together = threading.Barrier(turns.AT_ONCE, timeout=PATIENCE)
    inside = threading.BoundedSemaphore(turns.AT_ONCE)

    def work():
        if not inside.acquire(blocking=False):
            return False
        together.wait()
        inside.release()
        return True

    async def main():
        own = Scheduler()
        return await asyncio.gather(*(own.run(number, work) for number in range(turns.AT_ONCE * 5)))

    assert all(asyncio.run(main()))
