import click

from edward.cli import stored_secrets
from edward.cli.app import App, listing, with_app, yes_option
from edward.plural import counted


@listing("secrets")
def command(app: App) -> None:
    """List stored lines that hold a key or password, or mask them."""
    app.show(app.get("/secrets"), lambda reply: stored_secrets.show(reply["lines"]))


@command.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--all", "everything", is_flag=True, help="Also those in your own notes and chats.")
@yes_option
@with_app
def mask(app: App, ids: tuple[str, ...], everything: bool, yes: bool) -> None:
    """Mask the secrets in agents' lines, or in the lines named."""
    found = app.get("/secrets")["lines"]
    lines = [line for line in found if (line["id"] in ids if ids else everything or line["with_agent"])]
    if lines:
        app.confirm(f"Mask the secrets in {counted(len(lines), 'line')}? This cannot be undone.", yes)
    stored_secrets.mask(app, lines)
