from typing import Any

import click

from edward.agents.queue import backlog
from edward.cli.app import App, with_app
from edward.cli.terminal import mood_text, table


@click.command("status")
@with_app
def command(app: App) -> None:
    """Show a mind's counts and mood, and Edward's processes."""
    app.show(app.get("/status") | {"captures": backlog(app.home)._asdict()}, render)


def render(status: Any) -> None:
    captures = ", ".join(f"{count:,} {state}" for state, count in status["captures"].items() if count)
    pending = f", {status['pending']:,} still to learn" if status["pending"] else ""
    pending += f", {status['unread']:,} still to read" if status["unread"] else ""
    pids = (f"{name} {pid}" for name, pid in status["pids"].items() if pid)
    rows = {
        "Mind": f"{status['mind']}, revision {status['revision']}",
        "Lines": f"{status['lines']:,}{pending}",
        "Moments": f"{status['moments']:,}",
        "Concepts": f"{status['concepts']:,}",
        "Edges": f"{status['synapses']:,} SYNAPSE, {status['chain_next']:,} CHAIN_NEXT",
        "Mood": mood_text(status["mood"]),
        "On its mind": ", ".join(status["working_memory"][-8:]),
        "Captures": captures,
        "Last backup": status["backup_age"] is not None and f"{status['backup_age'] / 3600:,.1f} hours ago",
        "Processes": ", ".join(pids),
    }
    table(["", ""], [row for row in rows.items() if row[1]])
