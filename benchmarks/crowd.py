"""Many small minds in one daemon under a memory cap, with many clients at once."""

import math
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import click

from benchmarks.corpus import chat_lines, questions
from benchmarks.rig import Target, milliseconds, p50, p95, print_table, print_targets, running

LINES_A_MIND = 20
RECALLS_A_CLIENT = 12
WRITES_A_CLIENT = 3
BUSY_ONE_IN = 10
CAP_MB_A_MIND = 64 / 2000  # so that the same share of any crowd fits in memory
LEAST_RATE = 261


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--minds", default=2000, show_default=True)
@click.option("--clients", default=50, show_default=True)
def main(data: Path, folder: Path, minds: int, clients: int) -> None:
    lines = iter(chat_lines(data, minds * LINES_A_MIND + 2 * clients * WRITES_A_CLIENT))
    asked, chance = iter(questions(data)), random.Random(0)
    names = [f"user-{number}" for number in range(minds)]
    cap = math.ceil(minds * CAP_MB_A_MIND)
    with (
        running(folder / f"crowd {time.time_ns()}", INDEX_MEMORY_MB=cap) as rig,
        ThreadPoolExecutor(clients) as pool,
    ):

        def send(call: tuple[str, dict[str, object]]) -> float:
            return milliseconds(lambda fields: rig.post(call[0], **fields), [call[1]])[0]

        fills = [("/capture", {"mind": name, "events": list(islice(lines, LINES_A_MIND))}) for name in names]
        list(pool.map(send, fills))
        for name in names:
            rig.wait_until_learned(name)
        rows = []
        for among in (names, names[: minds // BUSY_ONE_IN]):
            calls = [("/recall", {"query": query}) for query in islice(asked, clients * RECALLS_A_CLIENT)]
            said = islice(lines, clients * WRITES_A_CLIENT)
            calls += [("/capture", {"events": [{"text": line["text"]}]}) for line in said]
            calls = [
                (path, fields | {"mind": chance.choice(among)})
                for path, fields in chance.sample(calls, len(calls))
            ]
            began = time.perf_counter()
            times = list(pool.map(send, calls))
            rate = len(calls) / (time.perf_counter() - began)
            for route in ("/recall", "/capture"):
                own = [took for (path, _), took in zip(calls, times, strict=True) if path == route]
                rows.append([len(among), rate, route, len(own), p50(own), p95(own)])
        print_table(
            ["Minds in use", "All requests a second", "Route", "Requests", "p50, ms", "p95, ms"], rows
        )
        metrics = b"".join(rig.connection.stream("GET", "/metrics")).decode()
        held = re.search(r"^edward_minds_held (\S+)", metrics, re.MULTILINE)
        print(f"{held and held[1]} minds in memory")
        print(f"Resident MB: {rig.resident_megabytes()}\n")
    print_targets([Target(f"Requests a second, {minds:,} minds in {cap} MB", rows[0][1], least=LEAST_RATE)])


if __name__ == "__main__":
    main()
