"""Edward and mem0 side by side, on the same cores and the same lines. They take turns to run."""

import json
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

import click

from benchmarks.corpus import Event, chat_lines, long_lines, questions
from benchmarks.rig import Rig, Target, milliseconds, p50, p95, print_table, print_targets, running, seconds

MEDIUM = 5000
SINGLES, QUERIES, WARM, PROCESSES = 200, 150, 20, 30
START_SECONDS = 8  # for the daemon to plan its statements
IDLE_SECONDS = 30
Figures = dict[str, float]
# Times mem0's speed.
LEADS = {"recall": 10, "ingest": 2, "stored": 8, "learned": 5, "start": 1}
LEADS_BY_RUN = {"350": LEADS | {"recall": 15, "ingest": 3}}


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
    times = milliseconds(recall, islice(asked, WARM + QUERIES))[WARM:]
    figures |= {"recall": p50(times), "recall p95": p95(times)}
    figures["ingest"] = p50(milliseconds(ingest, singles))
    rig.wait_until_learned("default")
    rig.load_reader()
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

    rig.wait_until_idle()
    return {
        "idle": rig.idle_percent(IDLE_SECONDS),
        "import click": p50(milliseconds(floor, range(PROCESSES))),
        "edward recall": p50(milliseconds(lambda query: rig.run("recall", query), islice(asked, PROCESSES))),
        "edward hook": p50(milliseconds(hook, islice(asked, PROCESSES))),
        "p95 at rest": during(lambda: time.sleep(4)),
        "p95 in a sleep": during(lambda: [rig.post("/consolidate") for _ in range(3)]),
        "p95 in an import": during(lambda: rig.load("default", more)),
    }


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    return folder


def leads(key: str, ours: list[Figures], theirs: list[Figures]) -> list[float]:
    """How many times as fast Edward was, round by round."""
    power = 1 if key in ("stored", "learned") else -1
    return [(own[key] / other[key]) ** power for own, other in zip(ours, theirs, strict=True)]


def targets(run: str, ours: list[Figures], theirs: list[Figures]) -> Iterator[Target]:
    for key, least in LEADS_BY_RUN.get(run, LEADS).items():
        found = leads(key, ours, theirs)
        label = f"{run}: {ROWS[key].rpartition(',')[0]}, times mem0's speed"
        yield Target(f"{label} ({min(found):.1f} to {max(found):.1f})", p50(found), least=least)
    if run == str(MEDIUM):
        own, other = (p50([one["memory"] for one in taken]) for taken in (ours, theirs))
        yield Target(f"{run}: {ROWS['memory']}", own, most=round(other))


ROWS = {
    "recall": "Recall p50, ms",
    "recall p95": "Recall p95, ms",
    "ingest": "One ingest p50, ms",
    "stored": "Import until it can be recalled, lines/s",
    "learned": "Import until it is learned, lines/s",
    "start": "All stopped to first recall, s",
    "memory": "Resident memory, with Edward's reader loaded, MiB",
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
    "--run", "runs", multiple=True, default=["350", "600 long", "5000", "100000"], show_default=True
)
@click.option("--rounds", default=3, show_default=True, help="Turns that each takes, up to 5,000 lines.")
def main(data: Path, folder: Path, peer: Path | None, runs: tuple[str, ...], rounds: int) -> None:
    """Prints medians over the rounds. Leaves each run's last home in FOLDER, for the other benchmarks."""
    columns: defaultdict[str, list[Figures]] = defaultdict(list)
    every = questions(data)
    runs = tuple(dict.fromkeys(runs))
    for run in runs:
        size = int(run.split()[0])
        lines = (long_lines if "long" in run else chat_lines)(data, size + SINGLES + MEDIUM)
        bulk, singles, more = lines[:size], lines[size : size + SINGLES], lines[size + SINGLES :]
        for left in reversed(range(rounds if size <= MEDIUM else 1)):
            if peer and size <= MEDIUM:
                theirs = time_peer(peer, emptied(folder / f"mem0 {run}"), bulk, singles, every)
                columns[f"mem0, {run}"].append(theirs)
            with running(emptied(folder / run)) as rig:
                asked = iter(every)
                figures = time_edward(rig, bulk, singles, asked)
                if run == runs[-1] and size >= MEDIUM and not left:
                    figures |= time_under_load(rig, more[:2000], asked)
            columns[f"Edward, {run}"].append(figures)
        (folder / "rounds.json").write_text(json.dumps(columns))

    def median(key: str, taken: list[Figures]) -> float | str:
        return p50(values) if (values := [one[key] for one in taken if key in one]) else ""

    print_table(
        ["", *columns],
        [[label, *(median(key, taken) for taken in columns.values())] for key, label in ROWS.items()],
    )
    print_targets(
        target
        for run in runs
        if f"mem0, {run}" in columns
        for target in targets(run, columns[f"Edward, {run}"], columns[f"mem0, {run}"])
    )


if __name__ == "__main__":
    main()
