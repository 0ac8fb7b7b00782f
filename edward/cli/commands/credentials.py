import click

from edward.cli.door import Door, json_option, pass_door
from edward.cli.terminal import say

SERVER_FIELDS = ("neo4j_uri", "neo4j_user", "neo4j_password", "redis_url")


@click.command()
@json_option
@pass_door
def command(door: Door) -> None:
    """Print the addresses and secrets of the daemon, Neo4j and Redis."""
    url, token = door.connection.address()
    servers = door.connection.local.ready().servers if door.connection.local else {}
    door.show({"url": url, "token": token} | {name: servers.get(name) for name in SERVER_FIELDS}, _render)


def _render(credentials: dict[str, str | None]) -> None:
    for name, value in credentials.items():
        if value:
            say(f"{name:<16}{value}")
