"""Writes the manual's reference tables, and the library's methods. A test checks that they are current.

Run it as `python -m scripts.write_reference`.
"""

import re
from pathlib import Path

import click

from edward.cli import TOPICS, root
from edward.config import Settings
from edward.home import Home
from edward.runtime.addresses import Addresses
from edward.server.app import build_api
from edward.services.brain import EdwardBrain
from scripts.write_library import current_files, in_library

DOCS = Path(__file__).parents[1] / "docs"
TABLE = re.compile(r"(?<=<!-- scripts/write_reference.py -->\n\n)(?:\|.*\n)*")


def table(head: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


def settings_table() -> str:
    rows = [
        [
            f"`{name}`",
            f"`{field.default}`" if field.default not in (None, "") else "",
            field.description or "",
        ]
        for name, field in Settings.model_fields.items()
    ]
    return table(["`EDWARD_`…", "Default", "Meaning"], rows)


def command_row(words: str, command: click.Command, context: click.Context) -> list[str]:
    arguments = [piece for param in command.params for piece in param.get_usage_pieces(context)]
    return [f"`{' '.join([words, *arguments])}`".replace("|", "\\|"), command.get_short_help_str(200)]


def commands_table() -> str:
    context, rows = click.Context(root), []
    for topic, names in TOPICS.items():
        rows.append([f"**{topic}**", ""])
        for name in names.split():
            command = root.get_command(context, name)
            parts = {f"{name} {part}": one for part, one in getattr(command, "commands", {}).items()}
            rows += [command_row(words, one, context) for words, one in ({name: command} | parts).items()]
    return table(["`edward` …", "Does"], rows)


def routes_table() -> str:
    # A brain connects to nothing until it is started.
    unused = Addresses("bolt://localhost", "", "", "neo4j", "redis://localhost")
    brain = EdwardBrain(Settings(), unused, Home.from_env().cache)
    rows = []
    for path, operations in sorted(build_api(brain, token="").app.openapi()["paths"].items()):
        for method, operation in operations.items():
            about = " ".join(operation.get("description", "").split())
            needs = re.search(r"token needs (`\w+`(?: and `\w+`)?)", about)
            first = re.split(r"(?<=\.) ", about)[0]
            rows.append([f"`{method.upper()} {path}`", needs[1].replace("`", "") if needs else "", first])
    brain.close()
    return table(["Route", "Token needs", "Does"], rows)


def library_table() -> str:
    rows = [
        [f"`{shape.operation.library}`", f"`{shape.operation.route}`", shape.__doc__.split("\n")[0]]
        for _, shape in sorted(in_library().items())
    ]
    return table(["Method", "Route", "Does"], rows)


def current_pages() -> dict[Path, str]:
    tables = {
        "settings.md": settings_table(),
        "commands.md": commands_table(),
        "http.md": routes_table(),
        "library.md": library_table(),
    }
    return current_files() | {
        DOCS / name: TABLE.sub(lambda _, rows=rows: rows, (DOCS / name).read_text())
        for name, rows in tables.items()
    }


if __name__ == "__main__":
    for page, text in current_pages().items():
        page.write_text(text)
