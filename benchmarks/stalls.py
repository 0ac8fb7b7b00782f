"""How long a recall waits, and another mind's line takes to be learned, while a mind does something long.

FOLDER is one that `benchmarks.speed` left, such as build/bench/100000. This deletes some of its lines.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from typing import Any

import click

from benchmarks.corpus import questions
from benchmarks.rig import Rig, print_table, running, seconds

SOME, PAGE = 2000, 1000
MOST_RECALL_SECONDS, MOST_LEARNING_SECONDS = 0.3, 2.0


def during(rig: Rig, work: Callable[[], object], asked: Iterator[str]) -> list[Any]:
    """The seconds that `work` takes, and the longest recall and the longest learning in that time."""

    def learn() -> None:
        rig.post("/capture", mind="other", events=[{"text": next(asked)}])
        # Unlike the routes that show the graph, this one leaves the learning to the learner.
        while rig.get("/status", mind="other")["pending"]:
            time.sleep(0.05)

    def longest(probe: Callable[[], object]) -> float:
        times = [seconds(probe)]
        while not busy.done():
            time.sleep(0.05)
            times.append(seconds(probe))
        return max(times)

    with ThreadPoolExecutor(2) as pool:
        busy = pool.submit(seconds, work)
        learning = pool.submit(longest, learn)
        recall = longest(lambda: rig.post("/recall", query=next(asked)))
        short = recall > MOST_RECALL_SECONDS or learning.result() > MOST_LEARNING_SECONDS
        return [busy.result(), 1000 * recall, learning.result(), "falls short" * short]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
def main(data: Path, folder: Path) -> None:
    asked = cycle(questions(data))
    with running(folder) as rig:
        rig.wait_until_idle()
        rig.post("/recall", query=next(asked))
        size = rig.get("/status")["lines"]
        undone = [one for one in rig.get("/imports")["imports"] if one["lines"]][-1]
        pages = (rig.get("/lines", oldest_first=True, offset=at, limit=PAGE) for at in range(0, SOME, PAGE))
        ids = [line["id"] for page in pages for line in page["lines"]]
        # The deletes come last, since each leaves the whole graph to be learned again.
        works = {
            "An export": lambda: rig.run("export", rig.folder / "mind.jsonl", "--yes"),
            "A sleep": lambda: rig.post("/consolidate"),
            f"A forget of {SOME:,} lines": lambda: rig.post("/forget", ids=ids),
            f"An undo of {undone['lines']:,} lines": lambda: rig.post(
                "/imports/undo", import_id=undone["id"]
            ),
        }
        print_table(
            [
                f"At {size:,} lines",
                "Takes, s",
                "Longest recall, ms",
                "Another mind's longest learning, s",
                "",
            ],
            ([name, *during(rig, work, asked)] for name, work in works.items()),
        )


if __name__ == "__main__":
    main()
