from typing import Any

import click

from edward.cli.app import App, with_app
from edward.cli.terminal import say, table


@click.command("sleep")
@click.option("--dry-run", is_flag=True, help="Report what would change, and change nothing.")
@with_app
def command(app: App, dry_run: bool) -> None:
    """Let unused associations fade, and find regions. No line is lost."""
    app.show(app.post("/consolidate", dry_run=dry_run), render)


def render(slept: Any) -> None:
    def moves(moved: dict[str, int]) -> list[str]:
        return [f"{count:,} now {state}" for state, count in moved.items()]

    def counts(**named: int) -> list[str]:
        return [f"{count:,} {name.replace('_', ' ')}" for name, count in named.items() if count]

    rows = {
        "Synapses": counts(
            faded=slept["synapses_faded"],
            scaled_down=slept["synapses_scaled_down"],
            pruned=slept["synapses_pruned"],
        ),
        "Concepts": moves(slept["concepts_moved"]) + counts(pruned=slept["concepts_pruned"]),
        "Moments": moves(slept["moments_moved"]) + counts(promoted=slept["moments_promoted"]),
        "Regions": [f"{slept['regions']:,}"],
    }
    say("A sleep now would change this:" if slept["dry_run"] else "Slept.")
    table(["", ""], [(name, ", ".join(changes) or "no change") for name, changes in rows.items()])
