"""Times every other command, route and MCP tool, on the minds that `benchmarks.speed` left."""

import asyncio
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import click
from mcp import Client, StdioServerParameters

from benchmarks.corpus import questions
from benchmarks.rig import Rig, milliseconds, p50, print_table, running, seconds

TIMES = 7
MOST_MS = 1000
Timings = dict[str, list[float]]


def time_routes(rig: Rig, asked: Iterator[str]) -> Timings:
    rig.wait_until_idle()
    names = [concept["name"] for concept in rig.get("/concepts", k=1000)["concepts"]]
    # From the commonest Concept down, as a hub costs the most.
    concepts = [names[place] for place in (0, 2, 10, 30, 100, 300, 900)]
    ids = (line["id"] for line in rig.get("/lines", oldest_first=True, offset=100, limit=100)["lines"])
    moments = (moment["id"] for moment in rig.get("/moments", offset=20)["moments"])
    entities = [entity["name"] for entity in rig.get("/entities", k=TIMES)["entities"]]
    days = [one["day"] for one in sorted(rig.get("/calendar")["days"], key=lambda one: -one["lines"])[:TIMES]]
    same = [{}] * TIMES
    calls: dict[str, list[dict[str, Any]]] = {
        "POST /ask": [{"question": question} for question in islice(asked, 50)],
        "POST /chat": [
            {"message": text, "session_id": "s", "mind": "default"} for text in islice(asked, TIMES)
        ],
        "GET /associations": [{"concept": name} for name in concepts],
        "GET /think": [{"concept": name, "depth": 8} for name in concepts],
        "GET /next": [{"words": name} for name in concepts],
        "GET /concepts": [{"start": name[:2]} for name in concepts],
        "GET /entities/about": [{"name": name} for name in entities],
        "GET /day": [{"day": day} for day in days],
        "GET /digest": [{"period": day[:4]} for day in days],
        **{f"GET /{path}": same for path in ("entities", "notes", "overview", "calendar", "states")},
        **{
            f"GET /{path}": same
            for path in ("status", "snapshot", "profile", "facts", "mood", "regions", "paths")
        },
        **{f"GET /{path}": same for path in ("lines", "moments", "imports", "graph")},
        "POST /learn": [{"steps": f"Harbour -> {name} -> Lighthouse"} for name in concepts],
        "POST /moments/pin": [{"moment": moment} for moment in islice(moments, TIMES)],
        "POST /lines/edit": [{"id": id_, "text": next(asked)} for id_ in islice(ids, TIMES)],
        "POST /forget": [{"ids": [id_]} for id_ in islice(ids, TIMES)],
        "POST /forget by query, the preview": [{"query": name} for name in concepts],
        "POST /concepts/edit, a merge": [
            {"concept": name, "merge_into": into} for name, into in zip(names[-TIMES:], concepts, strict=True)
        ],
        "POST /concepts/edit, a rename": [{"concept": name, "rename": f"my {name}"} for name in concepts],
    }
    timings = {}
    for label, fields in calls.items():
        method, path = label.partition(",")[0].split()[:2]
        timings[f"`{method} {path}`{label.partition(path)[2]}"] = milliseconds(
            lambda one, method=method, path=path: rig.connection.call(method, path, one), fields
        )
    return timings | asyncio.run(time_tools(rig, asked, concepts, ids))


async def time_tools(rig: Rig, asked: Iterator[str], concepts: list[str], ids: Iterator[str]) -> Timings:
    calls: dict[str, list[dict[str, Any]]] = {
        "recall": [{"query": query} for query in islice(asked, TIMES)],
        "ask": [{"question": question} for question in islice(asked, TIMES)],
        "think": [{"concept": name} for name in concepts],
        "profile": [{}] * TIMES,
        "mood": [{}] * TIMES,
        "remember": [{"text": text} for text in islice(asked, TIMES)],
        "propose_fact": [{"text": next(asked), "sources": [id_]} for id_ in islice(ids, TIMES)],
        "forget": [{"ids": [id_]} for id_ in islice(ids, TIMES)],
    }
    server = StdioServerParameters(
        command=rig.command, args=["mcp", "--mind", "default"], env=rig.environment
    )
    timings: Timings = {}
    async with Client(server) as client:
        for tool, arguments in calls.items():
            for one in arguments:
                began = time.perf_counter()
                result = await client.call_tool(tool, one)
                timings.setdefault(f"MCP `{tool}`", []).append(1000 * (time.perf_counter() - began))
                assert not result.is_error, result.content
    return timings


def time_jobs(rig: Rig) -> dict[str, float]:
    file = rig.folder / "export"
    jobs = {
        "sleep": ["sleep"],
        "doctor --deep": ["doctor", "--deep"],
        "export, CSV": ["export", f"{file}.csv"],
        "export, GraphML": ["export", f"{file}.graphml"],
        "export --dataset": ["export", "--dataset", file],
    }
    return {f"`edward {name}`": seconds(lambda words=words: rig.run(*words)) for name, words in jobs.items()}


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--run", "runs", multiple=True, default=["5000", "100000"], show_default=True)
@click.option("--jobs/--no-jobs", default=True, help="Also time the commands that go through a whole mind.")
def main(data: Path, folder: Path, runs: tuple[str, ...], jobs: bool) -> None:
    timings, whole, runs = [], [], tuple(dict.fromkeys(runs))
    for run in runs:
        with running(folder / run) as rig:
            timings.append(time_routes(rig, reversed(questions(data))))
            whole.append(time_jobs(rig) if jobs else {})
    rows = [
        [
            label,
            *(f"{p50(one[label]):,.0f} ({max(one[label]):,.0f})" for one in timings),
            "falls short" * any(max(one[label]) > MOST_MS for one in timings),
        ]
        for label in timings[0]
    ]
    print_table(["Median (slowest), ms", *runs, ""], rows)
    print_table(["Seconds", *runs], [[label, *(one[label] for one in whole)] for label in whole[0]])


if __name__ == "__main__":
    main()
