"""Edward and mem0 side by side, on the same cores and the same lines. They take turns to run."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

import click

from benchmarks.corpus import Event, chat_lines, long_lines, questions
from benchmarks.rig import Rig, milliseconds, p50, p95, print_table, running, seconds

MEDIUM = 5000
SINGLES, QUERIES, WARM, PROCESSES = 200, 150, 20, 30
START_SECONDS = 8  # for the daemon to plan its statements
IDLE_SECONDS = 30
Figures = dict[str, float]


def time_peer(
    python: Path, folder: Path, lines: list[Event], singles: list[Event], asked: list[str]
) -> Figures:
    def run(**job: list[str]) -> Any:
        command = [python, Path(__file__).with_name("peer.py"), folder]
        done = subprocess.run(command, input=json.dumps(job), stdout=subprocess.PIPE, text=True, check=True)
        return json.loads(done.stdout.splitlines()[-1])

    texts = [line["text"] for line in lines]
    single = [line["text"] for line in singles]
    timed = run(warm=texts[:WARM], bulk=texts[WARM:], single=single, queries=asked[: WARM + QUERIES])
    began = time.time()
    return {
        "recall": p50(timed["recall"][WARM:]),
        "ingest": p50(timed["single"]),
        "stored": (len(texts) - WARM) / timed["bulk"][0] * 1000,
        "learned": (len(texts) - WARM) / timed["bulk"][0] * 1000,
        "memory": timed["megabytes"],
        "start": run(queries=asked[-1:])["answered_at"] - began,
    }


def time_edward(rig: Rig, lines: list[Event], singles: list[Event], asked: Iterator[str]) -> Figures:
    def recall(query: str) -> None:
        rig.post("/recall", query=query)

    def ingest(line: Event) -> None:
        rig.post("/capture", events=[{"id": f"live {line['id']}", "text": line["text"]}])

    time.sleep(START_SECONDS)
    milliseconds(ingest, lines[:WARM])
    stored, learned = rig.load("default", lines[WARM:])
    figures = {"stored": (len(lines) - WARM) / stored, "learned": (len(lines) - WARM) / learned}
    figures["ingest"] = p50(milliseconds(ingest, singles))
    rig.wait_until_learned("default")
    times = milliseconds(recall, islice(asked, WARM + QUERIES))[WARM:]
    figures |= {"recall": p50(times), "recall p95": p95(times)}
    resident = rig.resident_megabytes()
    figures |= {"memory": sum(resident.values())} | {
        f"memory of {name}": size for name, size in resident.items()
    }
    rig.run("stop")
    figures["disk"] = rig.store_bytes() / (len(lines) + len(singles)) / 1000
    figures["start"] = seconds(lambda: rig.run("recall", next(asked)))
    return figures


def time_under_load(rig: Rig, more: list[Event], asked: Iterator[str]) -> Figures:
    def during(work: Callable[[], object]) -> float:
        def paced(queries: Iterator[str]) -> Iterator[str]:
            for query in takewhile(lambda _: not busy.done(), queries):
                yield query
                time.sleep(0.02)

        with ThreadPoolExecutor(1) as pool:
            busy = pool.submit(work)
            times = milliseconds(
                lambda query: rig.post("/recall", query=query), paced(islice(asked, 2 * QUERIES))
            )
            busy.result()
        return p95(times)

    def hook(prompt: str) -> None:
        given = {
            "hook_event_name": "UserPromptSubmit",
            "session_id": "s",
            "cwd": str(rig.folder),
            "prompt": prompt,
        }
        rig.run("hook", "--mind", "default", input=json.dumps(given))

    def floor(_: int) -> None:
        subprocess.run([sys.executable, "-c", "import click"], check=True, capture_output=True)

    time.sleep(IDLE_SECONDS)
    return {
        "idle": rig.idle_percent(IDLE_SECONDS),
        "import click": p50(milliseconds(floor, range(PROCESSES))),
        "edward recall": p50(milliseconds(lambda query: rig.run("recall", query), islice(asked, PROCESSES))),
        "edward hook": p50(milliseconds(hook, islice(asked, PROCESSES))),
        "p95 at rest": during(lambda: time.sleep(4)),
        "p95 in a sleep": during(lambda: [rig.post("/consolidate") for _ in range(3)]),
        "p95 in an import": during(lambda: rig.load("default", more)),
    }


ROWS = {
    "recall": "Recall p50, ms",
    "recall p95": "Recall p95, ms",
    "ingest": "One ingest p50, ms",
    "stored": "Import until it can be recalled, lines/s",
    "learned": "Import until it is learned, lines/s",
    "start": "All stopped to first recall, s",
    "memory": "Resident memory, MB",
    "memory of daemon": "of which the daemon",
    "memory of neo4j": "of which Neo4j",
    "disk": "Disk, kB a line",
    "idle": "Idle, % of a core",
    "import click": '`python -c "import click"`, ms',
    "edward recall": "`edward recall`, whole process, ms",
    "edward hook": "`edward hook`, whole process, ms",
    "p95 at rest": "Paced recall p95 at rest, ms",
    "p95 in a sleep": "during a sleep",
    "p95 in an import": "during an import",
}


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--peer", type=click.Path(path_type=Path), help="The Python of mem0's environment.")
@click.option(
    "--run", "runs", multiple=True, default=["600", "600 long", "5000", "100000"], show_default=True
)
def main(data: Path, folder: Path, peer: Path | None, runs: tuple[str, ...]) -> None:
    """Leaves each run's home in FOLDER, where `benchmarks.routes` goes on with it."""
    columns: dict[str, Figures] = {}
    every = questions(data)
    for run in runs:
        size = int(run.split()[0])
        lines = (long_lines if "long" in run else chat_lines)(data, size + SINGLES + MEDIUM)
        bulk, singles, more = lines[:size], lines[size : size + SINGLES], lines[size + SINGLES :]
        if peer and size <= MEDIUM:
            columns[f"mem0, {run}"] = time_peer(peer, folder / f"mem0 {run}", bulk, singles, every)
        with running(folder / run) as rig:
            asked = iter(every)
            columns[f"Edward, {run}"] = figures = time_edward(rig, bulk, singles, asked)
            if size >= MEDIUM:
                figures |= time_under_load(rig, more[:2000], asked)
        print(f"{run}: {json.dumps(columns)}", file=sys.stderr, flush=True)
    print_table(
        ["", *columns],
        [[label, *(one.get(key, "") for one in columns.values())] for key, label in ROWS.items()],
    )


if __name__ == "__main__":
    main()
