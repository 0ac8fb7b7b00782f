"""How long a recall waits, and another mind's line takes to be learned, while a mind does something long."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from typing import Any

import click

from benchmarks.corpus import chat_lines, questions
from benchmarks.rig import Rig, print_table, running, seconds

SOME = 2000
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


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--lines", "size", default=30_000, show_default=True)
def main(data: Path, folder: Path, size: int) -> None:
    lines, asked = chat_lines(data, size), cycle(questions(data))
    with running(folder / f"stalls {time.time_ns()}") as rig:
        rig.run("import", rig.file_of(lines[:-SOME]))
        rig.load("default", lines[-SOME:])
        rig.post("/recall", query=next(asked))
        undone, ids = rig.get("/imports")["imports"][-1]["id"], [line["id"] for line in lines[:SOME]]
        # The deletes come last, since each leaves the whole graph to be learned again.
        works = {
            "An export": lambda: rig.run("export", rig.folder / "mind.jsonl"),
            "A sleep": lambda: rig.post("/consolidate"),
            f"A forget of {SOME:,} lines": lambda: rig.post("/forget", ids=ids),
            f"An undo of {SOME:,} lines": lambda: rig.post("/imports/undo", import_id=undone),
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
