import click

from edward.cli.app import App, json_option, pass_app
from edward.cli.terminal import say

SERVER_FIELDS = ("neo4j_uri", "neo4j_user", "neo4j_password", "redis_url")


@click.command()
@json_option
@pass_app
def command(app: App) -> None:
    """Print the addresses and secrets of Edward's servers."""
    url, token = app.connection.address()
    servers = app.connection.local.ready().servers if app.connection.local else {}
    app.show({"url": url, "token": token} | {name: servers.get(name) for name in SERVER_FIELDS}, _render)


def _render(credentials: dict[str, str | None]) -> None:
    for name, value in credentials.items():
        if value:
            say(f"{name:<16}{value}")
