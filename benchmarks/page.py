"""Time how long each view of the explorer page takes to open.

FOLDER is one that `benchmarks.speed` left, such as build/bench/100000. It needs Chromium on the PATH. Each
figure is the median of several loads of the whole page.
"""

import shutil
import statistics
import time
from pathlib import Path
from typing import Any

import click
from playwright.sync_api import Page, sync_playwright

from benchmarks.rig import Rig, Target, print_targets, running

# A view takes its state from the history entry, as after a reload.
SET_STATE = "([view, state]) => history.replaceState(state, '', `#${view}`)"
PATIENCE_MS = 120_000
MOST_SECONDS, MOST_GRAPH_SECONDS = 0.5, 1.0


def states_of(rig: Rig) -> dict[str, dict[str, Any]]:
    """Each view's state, at the mind's heaviest name and day."""
    name = rig.get("/entities", k=1)["entities"][0]["name"]
    day = max(rig.get("/calendar")["days"], key=lambda one: one["lines"])["day"]
    line = rig.get("/lines", since=day, until=day, limit=1)["lines"][0]["id"]
    search = {"query": "a trip to the mountains", "speaker": "", "since": "", "until": ""}
    return {
        "home": {},
        "search": {"search": search, "typed": search},
        "timeline": {},
        "calendar": {},
        "day": {"day": day},
        "month": {"month": day[:7]},
        "moment": {"line": line},
        "people": {},
        "about": {"name": name},
        "write": {},
        "notes": {},
        "profile": {},
        "files": {},
        "graph": {},
    }


def seconds_to_open(page: Page, view: str, state: dict[str, Any]) -> float:
    page.wait_for_timeout(300)
    page.evaluate(SET_STATE, [view, state])
    began = time.perf_counter()
    page.reload()
    page.wait_for_function("() => document.querySelector('.ready')", polling=10, timeout=PATIENCE_MS)
    return time.perf_counter() - began


def medians(rig: Rig, page: Page, loads: int) -> dict[str, float]:
    states = states_of(rig)
    code = rig.post("/explorer/code")["code"]
    page.goto(f"{rig.connection.address()[0]}/#code={code}")
    page.locator(".ready").wait_for(timeout=PATIENCE_MS)
    return {
        view: statistics.median(seconds_to_open(page, view, state) for _ in range(loads))
        for view, state in states.items()
    }


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--loads", default=5, show_default=True)
def main(folder: Path, loads: int) -> None:
    with running(folder) as rig, sync_playwright() as playwright:
        rig.wait_until_idle()
        rig.post("/consolidate")
        flags = ["--enable-unsafe-swiftshader"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
        times, lines = medians(rig, page, loads), rig.get("/status")["lines"]
    print_targets(
        Target(
            f"{view.capitalize()} at {lines:,} lines, s",
            took,
            most=MOST_GRAPH_SECONDS if view == "graph" else MOST_SECONDS,
        )
        for view, took in times.items()
    )


if __name__ == "__main__":
    main()
