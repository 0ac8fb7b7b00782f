"""An Edward of its own for a benchmark, and the ways to time it."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import psutil

from benchmarks.corpus import Event
from edward.client.connection import Connection
from edward.home import Home

T = TypeVar("T")
MB = 2**20
IDLE_PERCENT = 15  # of a core


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def milliseconds(work: Callable[[T], object], inputs: Iterable[T]) -> list[float]:
    return [1000 * seconds(lambda one=one: work(one)) for one in inputs]


def p50(times: list[float]) -> float:
    return statistics.median(times)


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def print_table(head: list[str], rows: Iterable[list[Any]]) -> None:
    def cell(value: Any) -> str:
        return f"{value:,.{0 if value >= 100 else 1}f}" if isinstance(value, float) else str(value)

    for row in chain([head, ["---"] * len(head)], rows):
        print(f"| {' | '.join(map(cell, row))} |", flush=True)
    print()


class Target(NamedTuple):
    label: str
    measured: float
    least: float | None = None
    most: float | None = None


def print_targets(targets: Iterable[Target]) -> None:
    def row(label: str, measured: float, least: float | None, most: float | None) -> list[str]:
        wanted = f"at least {least:,.4g}" if most is None else f"at most {most:,.4g}"
        short = measured < least if most is None else measured > most
        return [label, f"{measured:,.2f}", wanted, "falls short" * short]

    print_table(["", "Measured", "Target", ""], (row(*target) for target in targets))


class Rig:
    def __init__(self, folder: Path, **settings: object) -> None:
        self.folder, self.home = folder, Home.from_env(folder / "home")
        folder.mkdir(parents=True, exist_ok=True)
        self.home.create()
        settings = {"SLEEP_EVERY_HOURS": 0, **settings}
        (self.home.path / ".env").write_text(
            "".join(f"EDWARD_{name}={value}\n" for name, value in settings.items())
        )
        self.connection = Connection(self.home)
        self.command = str(Path(sys.executable).with_name("edward"))
        self.environment = os.environ | {"EDWARD_HOME": str(self.home.path)}

    def get(self, path: str, /, **fields: Any) -> Any:
        return self.connection.call("GET", path, fields)

    def post(self, path: str, /, **fields: Any) -> Any:
        return self.connection.call("POST", path, fields)

    def run(self, *words: object, input: str = "") -> str:
        """Runs the `edward` command, as a process of its own."""
        command = [self.command, *map(str, words)]
        done = subprocess.run(command, input=input, env=self.environment, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"edward {words[0]} failed: {done.stderr}")
        return done.stdout

    def file_of(self, events: list[Event]) -> Path:
        file = self.folder / f"lines-{time.time_ns()}.jsonl"
        file.write_text("".join(f"{json.dumps(event)}\n" for event in events))
        return file

    def wait_until_learned(self, mind: str) -> None:
        while self.get("/concepts", mind=mind, k=1, start="-")["pending"]:
            time.sleep(0.25)

    def wait_until_idle(self, mind: str = "default") -> None:
        """Until the mind's lines are learned and read, and the daemon has warmed up."""
        while (status := self.get("/status", mind=mind))["pending"] or status["unread"]:
            self._reader()
            time.sleep(1)
        while self.idle_percent(2) > IDLE_PERCENT:
            pass

    def load_reader(self) -> None:
        while self._reader()["state"] != "loaded":
            self.post("/ask", question="What did Caroline research?")
            time.sleep(1)

    def _reader(self) -> Any:
        [reader] = (model for model in self.get("/models")["models"] if model["name"] == "reader")
        if reader["problem"]:
            raise SystemExit(reader["problem"])
        return reader

    def load(self, mind: str, events: list[Event]) -> tuple[float, float]:
        """Imports lines. Returns the seconds until all can be recalled, and until all are learned."""
        file = self.file_of(events)
        stored = seconds(lambda: self.run("import", file, "--mind", mind))
        return stored, stored + seconds(lambda: self.wait_until_learned(mind))

    def processes(self) -> dict[str, psutil.Process]:
        return {name: psutil.Process(pid) for name, pid in self.get("/status")["pids"].items()}

    def resident_megabytes(self) -> dict[str, float]:
        return {name: process.memory_info().rss / MB for name, process in self.processes().items()}

    def idle_percent(self, over: float) -> float:
        processes = self.processes().values()
        before = sum(sum(process.cpu_times()[:2]) for process in processes)
        time.sleep(over)
        return 100 * (sum(sum(process.cpu_times()[:2]) for process in processes) - before) / over

    def store_bytes(self) -> int:
        return sum(file.stat().st_size for file in self.home.path.rglob("*") if file.is_file())


@contextmanager
def running(folder: Path, **settings: object) -> Iterator[Rig]:
    rig = Rig(folder, **settings)
    try:
        rig.run("start")
        yield rig
    finally:
        rig.run("stop")
