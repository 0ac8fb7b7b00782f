import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import click
from rich import progress
from rich.console import Console

from edward.cli.app import App, with_app
from edward.cli.terminal import brief, note, say
from edward.importers.entries import Options
from edward.importers.files import Files
from edward.importers.records import FIELDS
from edward.importers.run import Import
from edward.importers.times import zone_named
from edward.plural import counted

SHOWN_PROBLEMS = 20
SHOWN_SPEAKERS = 20
FAILED, PARTLY_READ, INTERRUPTED = 1, 3, 130


def _columns(context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    columns = {field: name for field, _, name in (pair.partition("=") for pair in pairs)}
    if not all(field in FIELDS and name for field, name in columns.items()):
        raise click.BadParameter(f"write it as FIELD=NAME, where FIELD is one of {', '.join(FIELDS)}.")
    return columns


@click.command("import")
@click.argument(
    "paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False), metavar="PATH..."
)
@click.option(
    "--me", multiple=True, metavar="NAME", help="A speaker who is you. It can repeat, and is remembered."
)
@click.option("--timezone", metavar="ZONE", help="Where the times were written, if not here: Europe/Lisbon.")
@click.option(
    "--day-first/--month-first", default=None, help="How to read 03/04 where a file leaves it open."
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="FIELD=NAME",
    callback=_columns,
    help="Which column holds a field: text=Thoughts.",
)
@click.option("--dry-run", is_flag=True, help="Report what is there, and store nothing.")
@click.option("--explain", is_flag=True, help="List each record that is left out, with the reason.")
@with_app
def command(
    app: App,
    paths: tuple[Path, ...],
    me: tuple[str, ...],
    timezone: str | None,
    day_first: bool | None,
    columns: dict[str, str],
    dry_run: bool,
    explain: bool,
) -> None:
    """Import chats, journals and notes from files, folders and zips.

    It reads ChatGPT, Claude.ai, Claude Code, WhatsApp, Telegram, Messenger, Instagram, Slack, Discord,
    Day One, Journey, Daylio, jrnl, Markdown, Logseq, MCP memory, mem0, JSON Lines, CSV and plain text.
    Importing again adds only what is new.
    """

    def sink(step: str, fields: dict[str, Any]) -> Any:
        return app.post(f"/imports/{step}", **fields)

    with closing(Files(Options(zone_named(timezone), day_first, me, columns))) as files:
        run = Import.of_paths(files, paths, None if dry_run else sink, explain=explain)
        if not dry_run:
            app.connection.address()  # A first start draws progress bars of its own.
        with suppress(KeyboardInterrupt):
            _watch(run)
    report = run.report
    app.show(report, render)
    _remark(report, None if explain else SHOWN_PROBLEMS)
    if report["state"] != "done":
        sys.exit(INTERRUPTED)
    if report["skipped"]:
        sys.exit(PARTLY_READ if report["found"] else FAILED)


def _watch(run: Import) -> None:
    columns = (
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TextColumn("{task.description}"),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
    )
    bar = progress.Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    )
    began = time.monotonic()
    with bar, closing(run.steps()) as steps:
        task = bar.add_task("reading", total=run.report["bytes"])
        for report in steps:
            rate = report["found"] / (time.monotonic() - began)
            done = f"{counted(report['found'], 'line')}, {rate:,.0f} a second,"
            bar.update(task, completed=report["bytes_read"], description=done)


def render(report: Any) -> None:
    for record in report["left_out_records"]:
        say(f"{record['place']}: {record['reason']}")
    if not report["found"]:
        say("Found no lines to import.")
        _left_out(report)
        return
    formats = ", ".join(f"{name} ({counted(files, 'file')})" for name, files in report["formats"].items())
    days = " to ".join(dict.fromkeys(report[end][:10] for end in ("first", "last") if report[end]))
    say(f"Found {counted(report['found'], 'line')} in {formats}, {days or 'undated'}.")
    if len(report["speakers"]) > 1:
        say(
            "Speakers: "
            + ", ".join(
                f"{brief(name, 30)} ({lines:,})"
                for name, lines in list(report["speakers"].items())[:SHOWN_SPEAKERS]
            )
        )
    _left_out(report)
    if report["dry_run"]:
        say("This was a dry run: nothing was stored.")
        return
    counts = {
        "new": report["stored"] - report["revised"],
        "changed": report["revised"],
        "already there": report["duplicates"],
        "left forgotten": report["forgotten"],
        "skipped": report["skipped"],
    }
    told = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count or what == "new")
    say(f"Import {report['import_id']}: {told}.")


def _left_out(report: Any) -> None:
    if counts := sorted(report["left_out"].items(), key=lambda pair: -pair[1]):
        reasons = ", ".join(f"{reason} ({count:,})" for reason, count in counts)
        say(f"Left out: {reasons}." + ("" if report["left_out_records"] else " --explain lists them."))


def _remark(report: Any, shown: int | None) -> None:
    for text in report["notes"]:
        note(text)
    for problem in report["problems"][:shown]:
        say(f"{problem['place']}: {problem['reason']}", fg="red", err=True)
    if shown and report["skipped"] > shown:
        say(f"…and {counted(report['skipped'] - shown, 'more problem')}.", fg="red", err=True)
    if report["state"] != "done":
        note("Stopped. Run the same command to carry on.")
