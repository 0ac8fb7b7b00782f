import click

from edward.cli.commands import start
from edward.cli.door import Door, json_option, pass_door


@click.command()
@json_option
@pass_door
def command(door: Door) -> None:
    """Stop and start again, which takes up changed settings."""
    door.connection.own_daemon().stop()
    click.get_current_context().invoke(start.command)
