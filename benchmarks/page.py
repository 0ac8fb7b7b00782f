"""Time how long each view of the explorer page takes to open.

It starts an Edward of its own in FOLDER, and loads a mind of each size from the data sets in DATA, unless an
earlier run left it there. It needs Chromium on the PATH. Each figure is the median of several loads of the
whole page.
"""

import shutil
import statistics
import time
from pathlib import Path
from typing import Any

import click
from playwright.sync_api import Page, sync_playwright

from benchmarks.corpus import chat_lines
from benchmarks.rig import Rig, print_table, running

# A view takes its state from the history entry, as after a reload.
SET_STATE = "([view, state]) => history.replaceState(state, '', `#${view}`)"
PATIENCE_MS = 120_000


def states_of(rig: Rig, mind: str) -> dict[str, dict[str, Any]]:
    """Each view's state, at the mind's heaviest name and day. This also brings the mind into memory."""
    name = rig.get("/entities", mind=mind, k=1)["entities"][0]["name"]
    day = max(rig.get("/calendar", mind=mind)["days"], key=lambda one: one["lines"])["day"]
    line = rig.get("/lines", mind=mind, since=day, until=day, limit=1)["lines"][0]["id"]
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


def medians(rig: Rig, page: Page, mind: str, loads: int) -> dict[str, float]:
    states = states_of(rig, mind)
    code = rig.post("/explorer/code")["code"]
    page.goto(f"{rig.connection.address()[0]}/?mind={mind}#code={code}")
    page.locator(".ready").wait_for(timeout=PATIENCE_MS)
    return {
        view: statistics.median(seconds_to_open(page, view, state) for _ in range(loads))
        for view, state in states.items()
    }


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--lines", "sizes", multiple=True, default=(1000, 100_000), show_default=True)
@click.option("--loads", default=5, show_default=True)
def main(data: Path, folder: Path, sizes: tuple[int, ...], loads: int) -> None:
    with running(folder, PORT=0) as rig, sync_playwright() as playwright:
        for size in sizes:
            if not rig.get("/status", mind=f"page-{size}")["lines"]:
                rig.load(f"page-{size}", chat_lines(data, size))
                rig.post("/consolidate", mind=f"page-{size}")
        flags = ["--enable-unsafe-swiftshader"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
        columns = [medians(rig, page, f"page-{size}", loads) for size in sizes]
    rows = ([view.capitalize(), *(f"{column[view]:.2f} s" for column in columns)] for view in columns[0])
    print_table(["View", *(f"{size:,} lines" for size in sizes)], rows)


if __name__ == "__main__":
    main()
