from typing import Any

import click

from edward.cli.app import App, with_app
from edward.cli.terminal import say


@click.command("learn")
@click.argument("steps")
@click.option("--name", help="What to call it.")
@click.option(
    "--importance", type=float, help="From 0 to 1; how strongly its steps are linked. 0.7 by default."
)
@with_app
def command(app: App, steps: str, name: str | None, importance: float | None) -> None:
    """Store a path, such as "Oakwood -> Town Fountain -> Blake"."""

    def render(path: Any) -> None:
        told = f"Reinforced (told {path['times']} times)" if path["times"] > 1 else "Learned"
        say(f"{told}: {' → '.join(path['steps'])}, as {path['name'] or path['id']}.")

    app.show(app.post("/learn", steps=steps, name=name, importance=importance), render)
