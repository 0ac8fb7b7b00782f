"""A simulated year after a LoCoMo conversation: one line a day, and a sleep each night."""

import statistics
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import click

from benchmarks.corpus import haystacks, long_lines
from benchmarks.rig import print_table
from edward.config import Settings
from edward.home import Home
from edward.language.words import sentences
from edward.memory.fading import DAY
from edward.requests.admin import ShowStatus
from edward.requests.graph import Sleep
from edward.requests.lines import Capture
from edward.requests.recall import Recall
from edward.runtime.servers import Servers
from edward.services.brain import EdwardBrain


def measure(brain: EdwardBrain, mind: str, questions: list[Any]) -> list[Any]:
    """The questions are asked now, with no `at`, so that the year's lines compete."""
    brain.engine.learner.finish(brain.engine.minds.get(mind), most=float("inf"))
    shares = []
    for question in (question for question in questions if question["evidence"]):
        nodes = brain.handle(Recall(mind=mind, query=question["question"], reinforce=False))["nodes"]
        shares.append(statistics.mean(id_ in {node["id"] for node in nodes} for id_ in question["evidence"]))
    status = brain.handle(ShowStatus(mind=mind))
    return [f"{statistics.mean(shares):.3f}", status["lines"], status["synapses"] + status["chain_next"]]


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--conversations", default=5, show_default=True)
def main(data: Path, folder: Path, conversations: int) -> None:
    now = [time.time()]
    daily = [sentences(line["text"])[0] for line in long_lines(data, 1000) if line["speaker"] == "user"][:365]
    settings, home = Settings(SLEEP_EVERY_HOURS=0), Home.from_env(folder / "year")
    servers = Servers(settings, home)
    brain = EdwardBrain(settings, servers.start(), home.cache, clock=lambda: now[0])

    def years() -> Iterator[list[str]]:
        for haystack in islice(haystacks(data, "locomo"), conversations):
            mind = f"year-{time.time_ns()}"
            brain.handle(Capture(mind=mind, events=haystack["messages"]))
            before = measure(brain, mind, haystack["questions"])
            for text in daily:
                now[0] += DAY
                brain.handle(Capture(mind=mind, events=[{"text": text}]))
                brain.handle(Sleep(mind=mind))
            after = measure(brain, mind, haystack["questions"])
            yield [haystack["id"], *(f"{was} → {is_}" for was, is_ in zip(before, after, strict=True))]

    try:
        brain.start()
        print_table(["Conversation", "Recall@10", "Lines", "SYNAPSE and CHAIN_NEXT edges"], years())
    finally:
        brain.close()
        servers.stop()


if __name__ == "__main__":
    main()
