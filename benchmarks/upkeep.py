"""Times the jobs that go through a whole mind, and the longest that each keeps a write or a recall waiting.

FOLDER is one that `benchmarks.speed` left, such as build/bench/100000.
"""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import click

from benchmarks.rig import Rig, Target, print_table, print_targets, running, seconds

PAUSE_SECONDS = 0.2
MOST_SECONDS = {"`edward export`": 9.3, "`edward restore`": 20, "`edward minds delete`": 11}


def measure(rig: Rig, job: Callable[[], object]) -> list[float]:
    done = Event()

    def longest(call: Callable[[], object]) -> float:
        waits = [0.0]
        while not done.wait(PAUSE_SECONDS):
            waits.append(seconds(call))
        return max(waits)

    def write() -> None:
        rig.post("/capture", events=[{"text": f"The ferry left at {time.time()}"}])

    with ThreadPoolExecutor() as pool:
        writes = pool.submit(longest, write)
        recalls = pool.submit(longest, lambda: rig.post("/recall", query="When did the ferry leave?"))
        try:
            took = seconds(job)
        finally:
            done.set()
    return [took, writes.result(), recalls.result()]


def back_up(rig: Rig) -> None:
    """The end of an import calls for a backup."""
    before = rig.get("/upkeep")["backup"]
    rig.post("/imports/finish", **rig.post("/imports/begin", name="benchmark"))
    while rig.get("/upkeep")["backup"] == before:
        time.sleep(PAUSE_SECONDS)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
def main(folder: Path) -> None:
    file = folder / "upkeep.jsonl"
    with running(folder) as rig:
        rig.wait_until_idle()
        rig.post("/recall", query="Who is there?")  # The first one adds up the Facts.
        lines = rig.get("/status")["lines"]
        jobs: dict[str, Callable[[], object]] = {
            "Edward's own backup": lambda: back_up(rig),
            "`edward export`": lambda: rig.run("export", file, "--yes"),
            "`edward compact`": lambda: rig.run("compact"),
            "`edward restore`": lambda: rig.run("restore", file, "--mind", "restored"),
            "`edward minds delete`": lambda: rig.run("minds", "delete", "restored", "--yes"),
        }
        times = {name: measure(rig, job) for name, job in jobs.items()}
        head = [f"At {lines:,} lines, in seconds", "Takes", "Longest write", "Longest recall"]
        print_table(head, ([name, *row] for name, row in times.items()))
        print_targets(
            Target(f"{name} at {lines:,} lines, s (the target is for 100,000)", times[name][0], most=most)
            for name, most in MOST_SECONDS.items()
        )
        if broken := rig.get("/invariants")["broken"]:
            raise click.ClickException("; ".join(broken))


if __name__ == "__main__":
    main()
