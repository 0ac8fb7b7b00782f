import click

from edward.cli.app import App, json_option, pass_app
from edward.cli.terminal import say


@click.command()
@json_option
@pass_app
def command(app: App) -> None:
    """Start the daemon and its servers. Any other command does so too."""
    health = app.connection.call("GET", "/health")
    url, _ = app.connection.address()
    app.show(health | {"url": url}, lambda reply: say(f"Edward {reply['version']} is running at {url}."))
