import shutil
from datetime import date
from typing import Any

import click

from edward.cli.app import App, at_option, period_options, project_option, with_app
from edward.cli.terminal import bold, brief, dim, mood_text, say
from edward.plural import counted

CHART_ROWS = 8
LEAST_SWING = 0.1  # the chart shows at least this much either side of neutral
_MARGIN = 7


@click.command("mood")
@period_options
@project_option
@at_option
@click.option("--about", metavar="CONCEPT", help="Only lines that hold this Concept.")
@with_app
def command(app: App, **options: Any) -> None:
    """Show your mood now and over time, with its highs and lows."""
    width = min(max(shutil.get_terminal_size().columns - _MARGIN - 1, 24), 100)
    reply = app.get("/mood", **options, points=None if app.as_json else width)
    app.show(reply, lambda reply: render(reply, width))


def render(mood: Any, width: int) -> None:
    say(f"Now: {mood_text(mood['mood'])}")
    scope = "".join(f" {bound} {mood[bound]}" for bound in ("since", "until") if mood[bound])
    if mood["about"] is not None:
        near = " (a near spelling)" if mood["near_spelling"] else ""
        scope = f" about {', '.join(mood['about']) or 'that'}{near}{scope}"
    if not mood["series"]:
        say(f"No dated lines of yours{scope} have a mood.")
        return
    say(f"Over {counted(mood['lines'], 'line')} of yours{scope}: {mood_text(mood['mean'])}")
    if len(mood["series"]) > 1:
        say()
        for row in chart(mood["series"], width):
            click.echo(row)
    for title, stretches in ("Highs", mood["highs"]), ("Lows", mood["lows"]):
        if stretches:
            click.echo(f"\n{bold(title)}")
        for stretch in stretches:
            days = " to ".join(dict.fromkeys([stretch["first"], stretch["last"]]))
            valence, size = stretch["vad"]["valence"], counted(stretch["size"], "line")
            say(f"  {days}: {stretch['words']} (V {valence:.2f}, {size})")
            for line in stretch["lines"]:
                text, moment = brief(line["text"], max(width - 30, 30)), f"Moment {line['moment']}"
                click.echo(f"    {dim(line['at'][:10])}  {text}  {dim(moment)}")


def chart(series: list[Any], width: int) -> list[str]:
    """Valence as bars above and below neutral. Days with no lines stay empty."""
    origin = date.fromisoformat(series[0]["first"])
    days = (date.fromisoformat(series[-1]["last"]) - origin).days + 1
    days_a_point = -(-days // width)
    points = -(-days // days_a_point)
    swings: list[float | None] = [None] * points
    for point in series:
        swings[(date.fromisoformat(point["first"]) - origin).days // days_a_point] = point["valence"] - 0.5
    known = [swing for swing in swings if swing is not None]
    top, bottom = max(*known, LEAST_SWING), min(*known, -LEAST_SWING)
    step, wide = (top - bottom) / CHART_ROWS, min(width // points, 4)
    above, below = max(round(top / step), 1), max(round(-bottom / step), 1)

    def bars(level: int, sign: int) -> str:
        halves = (round(2 * (sign * (swing or 0) / step - level)) for swing in swings)
        half = "▄" if sign > 0 else "▀"
        drawn = "".join(("█" if count > 1 else half if count > 0 else " ") * wide for count in halves)
        label = f"{0.5 + sign * step * (level + 1):5.2f} │"
        return dim(label) + click.style(drawn.rstrip(), fg="green" if sign > 0 else "red")

    axis = "".join((" " if swing is None else "─") * wide for swing in swings)
    ends = series[0]["first"] + series[-1]["last"].rjust(max(points * wide - 10, 14))
    return [
        *(bars(level, 1) for level in reversed(range(above))),
        dim(f" 0.50 ┼{axis}"),
        *(bars(level, -1) for level in range(below)),
        dim(" " * _MARGIN + ends),
    ]
