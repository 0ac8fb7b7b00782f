"""Kill the daemon, Neo4j and Redis in turn under steady writes, then check that nothing is lost or doubled.

Each kill is a SIGKILL at a random point. The checks read Neo4j directly, and do not take Edward's word.
"""

import itertools
import os
import random
import signal
import statistics
import tempfile
import time
import uuid
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Event

import click
import neo4j

from edward.client.connection import Connection
from edward.client.local import LocalDaemon
from edward.errors import EdwardError, Unavailable
from edward.home import Home

VICTIMS = ("daemon", "neo4j", "redis")
WRITERS = 3
# Every line begins with this pair, so its counts tell how many times lines were learned.
PAIR = ("harbour", "lantern")
WORDS = ("apple", "bridge", "candle", "desert", "engine", "forest", "garden", "hammer", "island", "jacket")

STORED = "MATCH (m:Mind {name: $mind}) MATCH (line:Line {mind: m.uid}) RETURN line.id, line.text"
LEARNED = """
MATCH (m:Mind {name: $mind})
MATCH (a:Concept {mind: m.uid, name: $a})-[chain:CHAIN_NEXT]->(b:Concept {name: $b})
MATCH (a)-[synapse:SYNAPSE]->(b)
RETURN a.count AS concept, chain.count AS chain, synapse.count AS synapse
"""


@dataclass
class Report:
    acknowledged: dict[str, str] = field(default_factory=dict)
    refusals: list[str] = field(default_factory=list)
    recovery_seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    faults: list[str] = field(default_factory=list)


def soak(home: Home, rounds: int, seed: int) -> Report:
    """Leaves the home's daemon running."""
    mind, report, enough = f"soak-{uuid.uuid4().hex[:8]}", Report(), Event()
    chance = random.Random(seed)
    pids = _next_command(home, mind, "first", report)
    with ThreadPoolExecutor(WRITERS) as pool:
        writers = [pool.submit(_write, home, mind, f"{seed}-{n}", report, enough) for n in range(WRITERS)]
        try:
            for number, victim in zip(range(rounds), itertools.cycle(VICTIMS)):
                time.sleep(chance.uniform(0.1, 1.5))
                os.kill(pids[victim], signal.SIGKILL)
                killed, killed_at = pids[victim], time.monotonic()
                for attempt in itertools.count():
                    pids = _next_command(home, mind, f"round-{number}-{attempt}", report)
                    # A kill takes a moment, in which a command can still slip through.
                    if pids[victim] not in (killed, None):
                        break
                report.recovery_seconds[victim].append(time.monotonic() - killed_at)
        finally:
            enough.set()
    for writer in writers:
        writer.result()
    report.faults += _faults(home, mind, report.acknowledged)
    return report


def _write(home: Home, mind: str, writer: str, report: Report, enough: Event) -> None:
    chance = random.Random(writer)
    with Connection(home) as connection:
        while not enough.wait(0.02):
            lines = {
                uuid.uuid4().hex: " ".join((*PAIR, *chance.sample(WORDS, 3)))
                for _ in range(chance.choice((1, 1, 1, 10)))
            }
            try:
                _capture(connection, mind, lines, report)
            except Unavailable as error:
                report.refusals.append(str(error))
            except EdwardError as error:
                click.echo(home.log.read_text(), err=True)
                report.faults.append(str(error))


def _capture(connection: Connection, mind: str, lines: dict[str, str], report: Report) -> None:
    events = [{"id": id, "text": text} for id, text in lines.items()]
    connection.call("POST", "/capture", {"mind": mind, "events": events})
    report.acknowledged.update(lines)


def _next_command(home: Home, mind: str, id: str, report: Report) -> dict[str, int]:
    """A write by a new client, which must succeed with no help. Returns the pids that served it."""
    with Connection(home) as connection:
        _capture(connection, mind, {id: " ".join(PAIR)}, report)
        return connection.call("GET", "/status", {"mind": mind})["pids"]


def _faults(home: Home, mind: str, acknowledged: dict[str, str]) -> list[str]:
    with Connection(home) as connection:
        deadline = time.monotonic() + 120
        while (status := connection.call("GET", "/status", {"mind": mind}))["pending"]:
            if time.monotonic() > deadline:
                return [f"{status['pending']} lines are never learned"]
            time.sleep(0.1)
        faults = list(connection.call("GET", "/invariants", {"mind": mind})["broken"])
    servers = LocalDaemon(home).ready().servers
    login = (servers["neo4j_user"], servers["neo4j_password"])
    with neo4j.GraphDatabase.driver(servers["neo4j_uri"], auth=login, telemetry_disabled=True) as driver:
        rows = [tuple(row) for row in driver.execute_query(STORED, mind=mind).records]
        [learned] = driver.execute_query(LEARNED, mind=mind, a=PAIR[0], b=PAIR[1]).records
    if lost := acknowledged.items() - set(rows):
        faults.append(f"{len(lost)} acknowledged lines are lost")
    if doubled := len(rows) - len(dict(rows)):
        faults.append(f"{doubled} lines are stored twice")
    for name, count in {"index": status["lines"], **learned.data()}.items():
        if count != len(rows):
            faults.append(f"{len(rows)} lines are stored, but the {name} counts {count}")
    return faults


@click.command(help=__doc__)
@click.option("--rounds", default=100, show_default=True, help="How many kills.")
@click.option("--seed", default=0, show_default=True)
def main(rounds: int, seed: int) -> None:
    if any(os.environ.get(f"EDWARD_{name}") for name in ("URL", "NEO4J_URI", "REDIS_URL")):
        raise click.UsageError("The soak kills servers of its own; unset the EDWARD_ addresses.")
    with tempfile.TemporaryDirectory(prefix="edward-soak-") as folder:
        home = Home.from_env(folder)
        try:
            report = soak(home, rounds, seed)
        finally:
            LocalDaemon(home).stop()
    click.echo(f"{len(report.acknowledged):,} lines acknowledged, {len(report.refusals)} writes refused")
    for sentence, times in Counter(report.refusals).items():
        click.echo(f"  {times} × {sentence}")
    for victim, seconds in report.recovery_seconds.items():
        median, most = statistics.median(seconds), max(seconds)
        click.echo(f"{victim}: {len(seconds)} kills, back in {median:.1f} s (median), {most:.1f} s at most")
    if report.faults:
        raise click.ClickException("; ".join(report.faults))
    click.echo("Every acknowledged line is stored once and learned once, and the invariants hold.")


if __name__ == "__main__":
    main()
