import click

from edward.cli.app import App, json_option, pass_app
from edward.cli.terminal import say


@click.command()
@json_option
@pass_app
def command(app: App) -> None:
    """Stop the daemon and its servers. Requests in flight are finished first."""
    stopped = app.connection.own_daemon().stop()
    app.show(
        {"stopped": stopped}, lambda _: say("Edward has stopped." if stopped else "Edward is not running.")
    )
