import asyncio
import threading

from edward.server import scheduler
from edward.server.scheduler import Scheduler

PATIENCE = 30


def test_work_that_waits_holds_up_no_other_queue():
    free = threading.Event()

    async def main():
        own = Scheduler()
        stuck = [
            asyncio.create_task(own.run(number % 3, lambda: free.wait(PATIENCE)))
            for number in range(scheduler.THREADS * 2)
        ]
        await asyncio.sleep(0)
        await own.run("another", free.set)
        return await asyncio.gather(*stuck)

    assert all(asyncio.run(main()))


def test_only_a_few_run_at_once_within_their_turn(monkeypatch):
    monkeypatch.setattr(scheduler, "TURN_SECONDS", PATIENCE)
    together = threading.Barrier(scheduler.AT_ONCE, timeout=PATIENCE)
    inside = threading.BoundedSemaphore(scheduler.AT_ONCE)

    def work():
        if not inside.acquire(blocking=False):
            return False
        together.wait()
        inside.release()
        return True

    async def main():
        own = Scheduler()
        return await asyncio.gather(*(own.run(number, work) for number in range(scheduler.AT_ONCE * 5)))

    assert all(asyncio.run(main()))
