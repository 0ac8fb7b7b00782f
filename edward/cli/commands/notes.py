from itertools import groupby
from typing import Any

import click

from edward.cli.app import App, at_option, listing, project_option, with_app
from edward.cli.terminal import bold, brief, dim, note, plain, say, when

HEADINGS = {"preference": "Rules", "decision": "Decisions", "gotcha": "Solved problems"}
KINDS = {"rule": "preference", "fix": "gotcha"} | {kind: kind for kind in HEADINGS}
STATES = ["holds", "replaced", "retired", "dismissed", "all"]

kind_option = click.option(
    "--kind",
    type=click.Choice(sorted(KINDS)),
    callback=lambda _, __, kind: KINDS.get(kind),
    help="A rule is a preference, and a fix is a gotcha.",
)


@listing("notes")
@kind_option
@project_option
@click.option("--state", type=click.Choice(STATES), default="holds", help="Those that hold, by default.")
@click.option("--limit", type=int, help="How many to list, the latest first.")
@at_option
def command(app: App, **options: Any) -> None:
    """List or correct an agent's rules, decisions and fixes.

    An agent's notes are in the mind that it was installed with: add `--mind agents`.
    """
    app.show(app.get("/notes", **options), lambda reply: render(app, reply))


@command.command()
@click.argument("id")
@click.argument("text", required=False)
@kind_option
@click.option("--everywhere/--here", default=None, help="Whether it holds in every project.")
@with_app
def edit(app: App, **changes: Any) -> None:
    """Change a note's text, kind or reach."""
    app.show(app.post("/notes/edit", **changes), show)


@command.command()
@click.argument("id")
@with_app
def retire(app: App, id: str) -> None:
    """Mark a note as no longer holding."""
    app.show(app.post("/notes/retire", id=id), show)


@command.command()
@click.argument("id")
@with_app
def dismiss(app: App, id: str) -> None:
    """Mark a note as wrong. The same words make no note again."""
    app.show(app.post("/notes/dismiss", id=id), show)


@command.command()
@click.argument("id")
@with_app
def restore(app: App, id: str) -> None:
    """Make a retired, dismissed or replaced note hold again."""
    app.show(app.post("/notes/restore", id=id), show)


def render(app: App, reply: Any) -> None:
    def group(one: Any) -> tuple[str, int]:
        return one["project"] or "", list(HEADINGS).index(one["kind"])

    if not reply["notes"]:
        say("No notes." if app.mind == "agents" else "No notes. For an agent's, add `--mind agents`.")
    for (project, kind), notes in groupby(sorted(reply["notes"], key=group), group):
        click.echo(bold(f"{list(HEADINGS.values())[kind]} in {brief(project, 512) or 'all projects'}"))
        for one in notes:
            show(one)
        say()
    if more := reply["total"] - len(reply["notes"]):
        note(f"Older notes, which --limit shows: {more}.")


def show(one: Any) -> None:
    about = [one["id"], *["edited"] * one["edited"]]
    if one["replaced_by"]:
        about.append(f"replaced by {one['replaced_by']}")
    elif one["state"] != "holds":
        about.append(one["state"])
    elif one["later"]:
        about.append(f"see the later {' and '.join(one['later'])}")
    click.echo(f"  {dim(when(one['at'])[:10])}  {brief(one['text'], 700)}")
    if one["outcome"] and one["kind"] != "preference":
        click.echo(f"{'':14}→ {brief(one['outcome'], 400)}")
    click.echo(f"{'':14}{dim(plain(', '.join(about)))}")
