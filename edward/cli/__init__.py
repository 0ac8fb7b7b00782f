"""The `edward` command. Each file of `commands/` is one subcommand, imported only when it runs."""

import io
import sys
from importlib import import_module
from pathlib import Path

import click

from edward.cli.app import App, mind_option
from edward.cli.terminal import complain
from edward.errors import EdwardError
from edward.version import VERSION

TOPICS = {
    "Every day": "ingest ask recall day digest about mood viz",
    "Bring your history in, and take it out": "import follow imports export backup restore",
    "Correct and forget": "edit forget profile facts curate secrets compact",
    "Explore": "moments think associations next concepts regions learn paths sleep snapshot browser",
    "Give an agent a memory": "install uninstall notes mcp hook",
    "Run Edward": "status doctor start stop restart serve service models llm completion",
    "Administer": "minds tokens sign-ins credentials rebuild eval",
}


class Commands(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        room = formatter.width - width - 4
        for topic, names in TOPICS.items():
            commands = [(name, self.get_command(ctx, name)) for name in names.split()]
            with formatter.section(topic):
                formatter.write_dl(
                    [(name.ljust(width), one.get_short_help_str(room)) for name, one in commands if one]
                )

    def list_commands(self, ctx: click.Context) -> list[str]:
        files = (Path(__file__).parent / "commands").glob("[a-z]*.py")
        return sorted(file.stem.rstrip("_").replace("_", "-") for file in files)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        # `import` is a keyword, so its module is `import_`.
        module = "import_" if cmd_name == "import" else cmd_name.replace("-", "_")
        command: click.Command = import_module(f"edward.cli.commands.{module}").command
        return command


@click.group(
    cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(VERSION, prog_name="edward")
@mind_option
@click.pass_context
def root(context: click.Context) -> None:
    """An episodic memory. Tell it things, and it gives back the right lines.

    With no command, it opens the REPL.
    """
    if context.invoked_subcommand is None:
        from edward.cli.repl import converse

        converse(root, context.ensure_object(App))


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            reading = stream is sys.stdin
            stream.reconfigure(
                encoding="utf-8-sig" if reading else "utf-8", errors="strict" if reading else "replace"
            )
    try:
        root(prog_name="edward")
    except EdwardError as error:
        complain(str(error))
        sys.exit(1)
