import click

from edward.cli.app import App, pass_app
from edward.client.local import LocalDaemon


@click.command()
@click.option("--replace", is_flag=True, help="Take over from a daemon that is running.")
@pass_app
def command(app: App, replace: bool) -> None:
    """Run the daemon in the foreground, until Ctrl-C or SIGTERM."""
    from edward.server.daemon import Daemon

    running = LocalDaemon(app.home).presence() if replace else None
    Daemon(app.home, log_to_stderr=True).run(replacing=running.pid if running else None)
