from typing import Any

import click

from edward.cli.app import App, with_app
from edward.cli.terminal import brief, say, table, vad_text
from edward.plural import counted

EDGES_SHOWN = 12
STEPS = {
    "own": "Own VAD",
    "bundle": "Bundle's VAD",
    "blended": "Blended",
    "prior": "Mood before",
    "effective": "Mood after",
    "moment": "For the Moment",
}


@click.command("snapshot")
@with_app
def command(app: App) -> None:
    """Show each step of the last ingest."""
    app.show(app.get("/snapshot"), render)


def render(snapshot: Any) -> None:
    if not (last := snapshot["last"]):
        say("No ingest to show. A snapshot is kept from one line to the next, until Redis restarts.")
        return
    bundle = last["bundle"]
    rows = {
        "Line": brief(last["text"]),
        "Tokens": ", ".join(last["tokens"]),
        "Matched": ", ".join(bundle["concepts"]),
        "Neighbours": _weighed(bundle["neighbours"]),
        "Expected next": _weighed(bundle["predicted"]),
        "Moments recalled": ", ".join(bundle["moments"]),
        **{label: last["vad"][step] and vad_text(last["vad"][step]) for step, label in STEPS.items()},
        "Salience": f"{last['salience']:.2f}, so each pair gains {last['gain']:.3f}",
        "Moment": last["moment"] + (", now a Memory" if last["became_memory"] else ""),
    }
    table(["", ""], [(label, value or "none") for label, value in rows.items()])
    if not last["moved_mood"]:
        say("This line is not the user's own and live, so it ran on a mood of its own.", dim=True)
    if snapshot["pending"]:
        say(f"{counted(snapshot['pending'], 'line')} still to learn.", dim=True)
    synapses = [
        (f"{edge['source']} – {edge['target']}", edge["strength"], edge["count"], "core" * edge["core"])
        for edge in sorted(snapshot["synapses"], key=lambda edge: -edge["strength"])
    ]
    _edges(["SYNAPSE", "strength", "count", ""], synapses)
    chains = [
        (f"{edge['source']} → {edge['target']}", edge["probability"], edge["count"])
        for edge in snapshot["chain_next"]
    ]
    _edges(["CHAIN_NEXT", "probability", "count"], chains)


def _weighed(weights: dict[str, float]) -> str:
    return ", ".join(f"{name} {weight:.2f}" for name, weight in weights.items())


def _edges(head: list[str], rows: list[Any]) -> None:
    if rows:
        say()
        table(head, rows[:EDGES_SHOWN])
    if len(rows) > EDGES_SHOWN:
        say(f"and {len(rows) - EDGES_SHOWN} more; --json has them all", dim=True)
