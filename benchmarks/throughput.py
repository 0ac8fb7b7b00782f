"""Recalls a second with several clients at once, against one client alone."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import click

from benchmarks.corpus import chat_lines, questions
from benchmarks.rig import Rig, Target, p50, print_table, print_targets, running, seconds

LINES = 350
RECALLS = 1000  # a worker takes some seconds to start
LEAST_GAIN = 1.5
MINDS = [f"user-{number}" for number in range(16)]
CLIENTS = {"One client": MINDS[:1], "8 clients on one mind": MINDS[:1] * 8, "16 clients, a mind each": MINDS}


def rate(rig: Rig, minds: list[str], asked: list[str]) -> float:
    """There is a client for each of `minds`, and they share out the questions."""
    queries = iter(asked)

    def client(mind: str) -> None:
        for query in queries:
            rig.post("/recall", mind=mind, query=query)

    with ThreadPoolExecutor(len(minds)) as pool:
        return len(asked) / seconds(lambda: list(pool.map(client, minds)))


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--rounds", default=3, show_default=True)
def main(data: Path, folder: Path, rounds: int) -> None:
    asked = cycle(questions(data))
    with running(folder / f"throughput {time.time_ns()}") as rig:
        rig.load(MINDS[0], chat_lines(data, LINES))
        rig.wait_until_idle(MINDS[0])
        rig.run("export", file := rig.folder / "mind.jsonl", "--mind", MINDS[0])
        for mind in MINDS[1:]:
            rig.run("restore", file, "--mind", mind)
        rate(rig, MINDS, list(islice(asked, RECALLS)))
        taken = [
            {label: rate(rig, minds, list(islice(asked, RECALLS))) for label, minds in CLIENTS.items()}
            for _ in range(rounds)
        ]
    rates = {label: p50([one[label] for one in taken]) for label in CLIENTS}
    print_table([f"Minds of {LINES} lines", "Recalls a second"], map(list, rates.items()))
    (_, alone), *several = rates.items()
    print_targets(
        Target(f"{label}, times one client", own / alone, least=LEAST_GAIN) for label, own in several
    )


if __name__ == "__main__":
    main()
