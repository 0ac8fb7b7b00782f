import click

from edward.cli.door import Door, json_option, pass_door
from edward.cli.terminal import say


@click.command()
@json_option
@pass_door
def command(door: Door) -> None:
    """Stop the daemon and its servers, once the requests in flight are done."""
    stopped = door.connection.own_daemon().stop()
    door.show(
        {"stopped": stopped}, lambda _: say("Edward has stopped." if stopped else "Edward is not running.")
    )
