"""What `edward install` and `edward uninstall` share."""

from difflib import unified_diff

import click

from edward.agents.clients import Launcher, plan
from edward.cli.terminal import say
from edward.importers.masking import mask_secrets

CLIENTS = {
    "claude-code": "Claude Code",
    "claude-desktop": "Claude Desktop",
    "cursor": "Cursor",
    "vscode": "VS Code",
    "codex": "Codex",
}

client_argument = click.argument("client", type=click.Choice(list(CLIENTS), case_sensitive=False))
dry_run_option = click.option("--dry-run", is_flag=True, help="Show the change, and write nothing.")


def rewrite_settings(
    client: str, launcher: Launcher | None, dry_run: bool, done: str, unchanged: str
) -> None:
    """Changes a client's settings, shows the change, and says how it went."""
    rewrites = plan(client, launcher)
    # Before anything is printed, since a closed pipe ends the command.
    if not dry_run:
        for rewrite in rewrites:
            rewrite.write()
    for rewrite in rewrites:
        say(str(rewrite.path), bold=True)
        rows = unified_diff(rewrite.before.splitlines(), rewrite.after.splitlines(), n=0, lineterm="")
        for row in list(rows)[2:]:
            # A changed row may hold another server's key as well.
            say(mask_secrets(row), fg={"+": "green", "-": "red"}.get(row[0]), dim=row[0] == "@")
    say(unchanged if not rewrites else "This was a dry run: nothing was written." if dry_run else done)
