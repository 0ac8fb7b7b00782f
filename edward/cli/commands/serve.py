import click

from edward.cli.door import Door, pass_door
from edward.client.local import LocalDaemon


@click.command()
@click.option("--replace", is_flag=True, help="Take over from a daemon that is running.")
@pass_door
def command(door: Door, replace: bool) -> None:
    """Run the daemon in the foreground, until Ctrl-C or SIGTERM."""
    from edward.server.daemon import Daemon

    running = LocalDaemon(door.home).presence() if replace else None
    Daemon(door.home, log_to_stderr=True).run(replacing=running.pid if running else None)
