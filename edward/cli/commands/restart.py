import click

from edward.cli.app import App, json_option, pass_app
from edward.cli.commands import start


@click.command()
@json_option
@pass_app
def command(app: App) -> None:
    """Stop and start again, which takes up changed settings."""
    app.connection.own_daemon().stop()
    click.get_current_context().invoke(start.command)
