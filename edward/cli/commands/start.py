import click

from edward.cli.door import Door, json_option, pass_door
from edward.cli.terminal import say


@click.command()
@json_option
@pass_door
def command(door: Door) -> None:
    """Start the daemon and its servers. Any other command does so too."""
    health = door.connection.call("GET", "/health")
    url, _ = door.connection.address()
    door.show(health | {"url": url}, lambda reply: say(f"Edward {reply['version']} is running at {url}."))
