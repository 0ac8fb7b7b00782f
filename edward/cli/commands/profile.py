import shlex
from typing import Any

import click

from edward.cli.app import App, listing, project_option, with_app
from edward.cli.terminal import brief, say, table

label_option = click.option(
    "--label", metavar="WORDS", help="Which role, code or favourite, such as manager."
)
owner_option = click.option("--owner", metavar="NAME", help="Whose Fact it is, if not yours.")


@listing("profile")
@click.option("--at", metavar="TIME", help="The Facts that held then, in ISO 8601.")
@project_option
@click.option("--history", is_flag=True, help="Also show the Facts that have ended.")
@click.option("--everyone", is_flag=True, help="Also show the Facts about other people.")
def command(app: App, **options: Any) -> None:
    """Show what Edward knows about you, or set or retract a Fact."""
    app.show(app.get("/profile", **options), render)


@command.command("set")
@click.argument("slot")
@click.argument("value", nargs=-1, required=True)
@click.option("--at", metavar="TIME", help="When it began to hold, in ISO 8601.")
@label_option
@owner_option
@with_app
def set_fact(app: App, value: tuple[str, ...], **options: str | None) -> None:
    """Set a SLOT, such as city, work, allergy, rent or role."""
    app.show(app.post("/profile/set", value=" ".join(value), **options), render)


@command.command()
@click.argument("slot")
@click.argument("value", nargs=-1)
@click.option("--at", metavar="TIME", help="When it stopped holding, in ISO 8601.")
@label_option
@owner_option
@with_app
def retract(app: App, value: tuple[str, ...], **options: str | None) -> None:
    """End a Fact. Give its VALUE when the SLOT holds several."""
    reply = app.post("/profile/retract", value=" ".join(value) or None, **options)
    app.show(reply, lambda reply: say("Retracted."))


def render(profile: Any) -> None:
    if not profile["facts"]:
        say('No Facts. Tell Edward about yourself ("I live in Leeds"), or use `edward profile set`.')
        return
    head = ["whose", "slot", "value", "since", "until", "from"]
    rows = [_row(fact) for fact in profile["facts"]]
    shown = [place for place in range(len(head)) if any(row[place] for row in rows)]
    table([head[place] for place in shown], ([row[place] for place in shown] for row in rows))
    for held in profile["conflicts"]:
        setting = shlex.join(["edward", "profile", "set", held["slot"], held["value"]])
        say(
            f"Held back, as it contradicts your {held['slot']}: {held['value']}."
            f" If it is right, run `{setting}`.",
            fg="yellow",
        )


def _row(fact: Any) -> list[str]:
    more = f" +{len(fact['sources']) - 1}" if len(fact["sources"]) > 1 else ""
    label, slot = fact.get("label"), fact["slot"]
    note = " (may have changed)" if "doubt" in fact and not fact["until"] else ""
    return [
        fact.get("owner", ""),
        f"{slot} {label}" if slot == "favourite" else label or slot,
        brief(fact["value"], 60) + (note if fact["certain"] or "doubt" in fact else " (less certain)"),
        (fact["since"] or "undated")[:10],
        (fact["until"] or "")[:10],
        f"“{brief(fact['lines'][-1]['text'], 44)}”{more}" if fact["lines"] else "set by you",
    ]
