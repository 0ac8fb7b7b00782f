"""Lines that Edward offers to forget, and never forgets unasked."""

from collections.abc import Sequence
from typing import Any

from edward.cli.app import App
from edward.cli.terminal import brief, say, table
from edward.plural import counted


def show_offered(lines: Sequence[Any]) -> None:
    rows = [
        (line["id"], (line["at"] or "undated")[:10], brief(line["title"] or "", 24), brief(line["text"], 60))
        for line in lines
    ]
    table(["Id", "Day", "Title", "Text"], rows, empty="There is no such line.")


def forget_offered(app: App, lines: Sequence[Any], route: str, yes: bool) -> None:
    if not lines:
        app.show({"forgotten": 0}, lambda _: say("There is nothing to forget."))
        return
    if not app.as_json:
        show_offered(lines)
    app.confirm(f"Forget {counted(len(lines), 'line')}?", yes)
    forgotten = app.post_ids(route, [line["id"] for line in lines], "forgotten")
    app.show({"forgotten": forgotten}, lambda _: say(f"Forgot {counted(forgotten, 'line')}."))
