import sys
from pathlib import Path
from typing import Any

import click

from edward import limits
from edward.cli.app import App, listing, with_app
from edward.cli.terminal import bold, brief, dim, line_row, note, say, table
from edward.errors import BadInput, Conflict, TooLarge
from edward.exports.saving import saving
from edward.plural import counted


@listing("facts")
@click.option("--status", help="proposed, accepted, rejected, replaced, set or retracted.")
def command(app: App, status: str | None) -> None:
    """List, propose, review, export and import curated facts."""
    app.show(app.get("/facts", status=status), render)


@command.command()
@click.argument("text")
@click.option(
    "--source", "sources", metavar="ID", multiple=True, required=True, help="A line that justifies it."
)
@with_app
def propose(app: App, text: str, sources: tuple[str, ...]) -> None:
    """Propose a fact. It is not used until it is accepted."""
    app.show(app.post("/facts/propose", text=text, sources=list(sources), by="user"), render_proposals)


@command.command()
@click.option("--accept", metavar="ID", multiple=True, help="Accept this fact, without asking.")
@click.option("--reject", metavar="ID", multiple=True, help="Reject this fact, without asking.")
@with_app
def review(app: App, accept: tuple[str, ...], reject: tuple[str, ...]) -> None:
    """Go through the proposals, and accept or reject each."""
    if accept or reject:
        app.show(app.post("/facts/review", accept=list(accept), reject=list(reject)), render)
        return
    app.show(app.get("/facts", status="proposed"), lambda waiting: _go_through(app, waiting["facts"]))


@command.command()
@click.argument("ids", nargs=-1, required=True)
@with_app
def delete(app: App, ids: tuple[str, ...]) -> None:
    """Delete facts by their ids. Their lines stay."""
    reply = app.post("/facts/delete", ids=list(ids))
    app.show(reply, lambda reply: say(f"Deleted {counted(len(reply['facts']), 'fact')}."))


@command.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Write over edits that have not been imported.")
@with_app
def export(app: App, folder: Path, force: bool) -> None:
    """Write the accepted facts to DIR as Markdown."""
    reply = app.get("/facts/export")
    for name, text in reply["files"].items():
        path = folder / Path(name).name
        if path.exists() and not force:
            edits = app.post("/facts/import", files={name: _read(path)}, dry_run=True)
            if edits["proposed"] or edits["stray"]:
                raise Conflict(f"{path} has edits that are not imported; import them first, or add --force.")
        with saving(path) as file:
            file.write(text.encode())
    app.show(reply, lambda reply: say(f"Wrote {counted(reply['facts'], 'fact')} to {folder}."))


@command.command("import")
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, path_type=Path))
@with_app
def import_facts(app: App, folder: Path) -> None:
    """Take the edits made to the Markdown in DIR as proposals."""
    paths = sorted(folder.glob("*.[mM][dD]")) if folder.is_dir() else [folder]
    if not (files := {path.name: _read(path) for path in paths if path.name.lower() != "readme.md"}):
        raise BadInput(f"{folder} holds no Markdown file of facts.")
    app.show(app.post("/facts/import", files=files), render_proposals)


def render(reply: Any) -> None:
    rows = [(fact["id"], fact["status"], _worded(fact)) for fact in reply["facts"]]
    empty = "No facts. An agent, `edward curate` or `edward facts propose` can propose some."
    table(["id", "status", "fact"], rows, empty)


def render_proposals(reply: Any) -> None:
    for remark in reply["notes"]:
        note(remark)
    for row in reply["stray"]:
        note(f"{row} is not a list item, so it was left out.")
    if reply["proposed"]:
        render({"facts": reply["proposed"]})
        say(f"Proposed {counted(len(reply['proposed']), 'fact')}; run `edward facts review`.")
    else:
        say("Nothing new to propose.")


def _go_through(app: App, waiting: list[Any]) -> None:
    if not waiting:
        say("No facts wait for review.")
    for fact in waiting:
        click.echo(f"\n{bold(_worded(fact, 1000))}  {dim(f'''{fact['id']}, from {fact['by']}''')}")
        for line in fact["lines"]:
            click.echo(f"  {line_row(line)}")
        if not sys.stdin.isatty():
            continue
        choice = click.prompt("Accept, reject, skip or quit", "s", type=click.Choice("arsq", False))
        if choice == "q":
            return
        if choice != "s":
            app.post("/facts/review", **{"accept" if choice == "a" else "reject": [fact["id"]]})
    if waiting and not sys.stdin.isatty():
        note("\nNothing was changed. Run this at a terminal, or give --accept ID or --reject ID.")


def _worded(fact: Any, width: int = 100) -> str:
    value = brief(fact["value"], width)
    if fact["withdraws"]:
        return f"Withdraw: {value}"
    if fact["replaces"] and fact["status"] == "proposed":
        return f"{value} (in place of: {brief(fact['replaces'], width)})"
    return value if fact["slot"] == "statement" else f"{fact['slot']}: {value}"


def _read(path: Path) -> str:
    try:
        if path.stat().st_size > limits.LINE_CHARS:
            raise TooLarge(f"{path} is larger than {limits.LINE_CHARS:,} bytes.")
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput(f"{path} is not UTF-8; save it as UTF-8.") from None
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from None
