import time
from typing import Any

import click

from edward.cli.app import App, listing, with_app
from edward.cli.terminal import note, table
from edward.client.progress import StepDisplay
from edward.errors import Unavailable

_POLL_SECONDS = 0.3


@listing("models")
def command(app: App) -> None:
    """List the models, or download them ahead of need."""
    app.show(app.connection.call("GET", "/models"), render)


@command.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@with_app
def fetch(app: App, names: tuple[str, ...]) -> None:
    """Download the named models, or all, for use offline."""
    models = app.connection.call("POST", "/models/fetch", {"names": list(names)})["models"]
    asked = {model["name"] for model in models}
    with StepDisplay() as display:
        while busy := [model for model in models if model["state"] == "downloading"]:
            display.show({_step(model): model["progress"] for model in busy})
            time.sleep(_POLL_SECONDS)
            models = [one for one in app.connection.call("GET", "/models")["models"] if one["name"] in asked]
    if problems := [model["problem"] for model in models if model["problem"]]:
        raise Unavailable(" ".join(problems))
    app.show({"models": models}, render)


def render(reply: Any) -> None:
    rows = [
        (model["name"], _state(model), model["download_mb"], model["licence"], model["purpose"])
        for model in reply["models"]
    ]
    table(["model", "state", "download, MB", "licence", "for"], rows)
    for model in reply["models"]:
        if model["problem"]:
            note(model["problem"])


def _step(model: Any) -> str:
    return f"downloading the {model['name']} model ({model['download_mb']} MB)"


def _state(model: Any) -> str:
    return f"{model['state']} {model['progress']:.0%}" if model["progress"] else str(model["state"])
