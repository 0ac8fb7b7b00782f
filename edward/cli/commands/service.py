from typing import TYPE_CHECKING

import click

from edward.cli.app import App, pass_app
from edward.cli.terminal import say

if TYPE_CHECKING:
    from edward.runtime.service import Service


@click.group()
def command() -> None:
    """Have systemd or launchd start Edward at login."""


@command.command()
@pass_app
def install(app: App) -> None:
    """Start Edward now, and at each login."""
    service = _service(app)
    service.install()
    say(f"Edward now starts at login, through {service.file}.")


@command.command()
@pass_app
def uninstall(app: App) -> None:
    """Stop the service and remove it. The memory stays."""
    say("Edward no longer starts at login." if _service(app).uninstall() else "No service is installed.")


def _service(app: App) -> "Service":
    from edward.runtime.service import service_for

    return service_for(app.connection.own_daemon().home)
