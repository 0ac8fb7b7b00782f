import sys

import click

from edward.agents.hook import Hook
from edward.cli.app import App, mind_option, pass_app
from edward.cli.terminal import complain
from edward.errors import EdwardError


class NeverBlocks(click.Command):
    """A usage error exits with 2, which to Claude Code means "reject the user's prompt"."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            complain(error.format_message())
            ctx.exit(0)


@click.command("hook", cls=NeverBlocks)
@mind_option
@pass_app
def command(app: App) -> None:
    """Run as a Claude Code hook. It keeps each turn, and adds what bears on a prompt.

    It reads the event's JSON on standard input, and always exits with 0.
    `edward install claude-code` sets it up.
    """
    try:
        if sys.stdin.isatty():
            click.echo(click.get_current_context().get_help())
        else:
            Hook(app.home, app.mind, sys.stdin.buffer.read()).run(click.echo)
    except EdwardError as error:
        complain(str(error))
    except Exception as error:  # noqa: BLE001 (no fault of Edward's may disturb the agent)
        complain(f"The hook failed ({type(error).__name__}).")
