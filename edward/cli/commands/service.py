from typing import TYPE_CHECKING

import click

from edward.cli.door import Door, pass_door
from edward.cli.terminal import say

if TYPE_CHECKING:
    from edward.runtime.service import Service


@click.group()
def command() -> None:
    """Have systemd or launchd start Edward at login."""


@command.command()
@pass_door
def install(door: Door) -> None:
    """Start Edward now, and at each login."""
    service = _service(door)
    service.install()
    say(f"Edward now starts at login, through {service.file}.")


@command.command()
@pass_door
def uninstall(door: Door) -> None:
    """Stop the service and remove it. The memory stays."""
    say("Edward no longer starts at login." if _service(door).uninstall() else "No service is installed.")


def _service(door: Door) -> "Service":
    from edward.runtime.service import service_for

    return service_for(door.connection.own_daemon().home)
