import os

import click

from edward import limits
from edward.agents import AGENTS_MIND
from edward.agents.clients import Launcher
from edward.cli.app import App, mind_option, pass_app
from edward.cli.setting_up import CLIENTS, client_argument, dry_run_option, rewrite_settings
from edward.cli.terminal import note
from edward.errors import BadInput


@click.command("install")
@client_argument
@dry_run_option
@mind_option
@pass_app
def command(app: App, client: str, dry_run: bool) -> None:
    """Give an agent client a memory. It gets the MCP server and, for Claude Code, the hooks.

    The client gets the mind `agents`, whatever EDWARD_MIND says. What a client recalls goes to its vendor, so
    it reaches another mind only if --mind names it.
    """
    mind, name = AGENTS_MIND if app.chosen_mind is None else app.chosen_mind, CLIENTS[client]
    if not (mind.strip() and mind.isprintable() and len(mind) <= limits.MIND_CHARS):
        raise BadInput(f"A mind's name has 1 to {limits.MIND_CHARS} printable characters.")
    rewrite_settings(
        client,
        Launcher(app.home, mind),
        dry_run,
        done=f"{name} now uses the mind {mind!r}. Restart it to load Edward.",
        unchanged=f"{name} already uses the mind {mind!r}.",
    )
    saved = app.home.saved_settings()
    for variable in ("EDWARD_URL", "EDWARD_TOKEN", "EDWARD_NEO4J_URI", "EDWARD_REDIS_URL"):
        if os.environ.get(variable) and not saved.get(variable):
            note(f"{name} may not see this shell's {variable}; set it in {app.home.env_file}.")
