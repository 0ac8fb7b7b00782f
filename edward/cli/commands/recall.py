from typing import Any

import click

from edward.cli.app import App, at_option, period_options, project_option, with_app
from edward.cli.terminal import brief, dim, line_row, note, say

_TEXT_WIDTH = 600


def _pairs(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str] | None:
    if not all("=" in pair for pair in given):
        raise click.BadParameter("write it as KEY=VALUE, such as place=Porto.")
    return dict(pair.split("=", 1) for pair in given) or None


@click.command("recall")
@click.argument("query", nargs=-1, required=True)
@click.option("-k", type=int, metavar="N", help="How many lines to return. 10 by default.")
@period_options
@click.option("--speaker", metavar="NAME", help="Only this speaker's lines.")
@click.option("--kind", metavar="KIND", help="Only lines of this kind, such as said or decision.")
@click.option("--episode", metavar="NAME", help="Only this conversation's lines.")
@click.option("--source", metavar="NAME", help="Only lines from this source, such as whatsapp.")
@click.option("--tag", metavar="TAG", help="Only lines with this tag.")
@click.option(
    "--metadata",
    metavar="KEY=VALUE",
    multiple=True,
    callback=_pairs,
    help="Only lines with this value. Repeatable.",
)
@click.option("--min-relevance", type=float, metavar="0..1", help="Leave out the lines of lower relevance.")
@project_option
@at_option
@click.option("--block", is_flag=True, help="Print the block for a prompt instead of the list.")
@click.option("--budget", type=int, metavar="TOKENS", help="Print the block, in at most this many tokens.")
@click.option("--no-reinforce", is_flag=True, help="Do not strengthen what is recalled.")
@click.option("--explain", is_flag=True, help="Show why each line ranks where it does.")
@with_app
def command(app: App, query: tuple[str, ...], block: bool, no_reinforce: bool, **fields: Any) -> None:
    """Find the lines that best match QUERY."""
    reply = app.post("/recall", query=" ".join(query), reinforce=not no_reinforce, **fields)
    as_block = (block or fields["budget"] is not None) and not fields["explain"]
    app.show(reply, render_block if as_block else render)


def render_block(reply: Any) -> None:
    _note_caveats(reply)
    if reply["block"]:
        say(reply["block"])
    else:
        note("No line bears on that, or fits the block." if reply["nodes"] else "Nothing found.")


def render(reply: Any) -> None:
    _note_caveats(reply)
    if understood := reply.get("understood"):
        click.echo(dim(_understood(understood)))
    for fact in reply["facts"]:
        say(f"Known: {brief(fact, _TEXT_WIDTH)}")
    for node in reply["nodes"]:
        click.echo(line_row({**node, "text": node.get("excerpt", node["text"]) + _dates(node)}, _TEXT_WIDTH))
        if "shares" in node:
            held = f", holds {', '.join(node['words'])}" if node["words"] else ""
            shares = "  ".join(f"{name} {share:+.1f}" for name, share in node["shares"].items())
            click.echo(
                dim(f"    relevance {node['relevance']:.2f}, cosine {node['cosine']:.2f}{held}\n    {shares}")
            )
    if not reply["nodes"]:
        note("Nothing found.")
    if links := reply["associations"]:
        paths = (f"{link['via']} → {link['concept']}" if understood else link["concept"] for link in links)
        click.echo(dim(f"Associations: {', '.join(paths)}"))


def _note_caveats(reply: Any) -> None:
    if "warning" in reply:
        note(reply["warning"])
    for typed, taken in reply["spellings"].items():
        note(f'"{typed}" was never heard, so the near spelling "{taken}" was taken.')


def _dates(node: Any) -> str:
    relative = [span for span in node["dates"] if span["first"][:4] not in span["phrase"]]
    return "".join(f" ({brief(span['phrase'])} = {_days(span)})" for span in relative[:3])


def _days(span: Any) -> str:
    return str(span["first"]) if span["first"] == span["last"] else f"{span['first']} to {span['last']}"


def _understood(understood: Any) -> str:
    parts = {
        "Words": ", ".join(understood["words"]),
        "never heard": ", ".join(understood["unheard"]),
        "speakers": ", ".join(understood["speakers"]),
        "days": understood["span"] and _days(understood["span"]),
        "mood": understood["mood"] and "used as a cue",
    }
    return "; ".join(f"{name}: {value}" for name, value in parts.items() if value)
