import sys
from itertools import islice
from pathlib import Path
from typing import Any

import click

from edward.cli.app import App, json_option, pass_app
from edward.cli.terminal import say, table
from edward.errors import BadInput


@click.command("eval")
@click.argument("path", metavar="SET", type=click.Path(path_type=Path))
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Score only the first N haystacks.")
@click.option("--no-ask", is_flag=True, help="Score recall alone.")
@json_option
@pass_app
def command(app: App, path: Path, limit: int | None, no_ask: bool) -> None:
    """Score recall and answers on a data set, in scratch minds.

    SET is a .json file, a folder of them, or JSON Lines, plain or .xz. Each file or line is a haystack:
    {messages: [{id, text, speaker, at}], questions: [{question, at, evidence, kind}]}.
    """
    from edward.evaluation.haystacks import read_haystacks
    from edward.evaluation.scoring import Scorecard

    haystacks = list(islice(read_haystacks(path), limit))
    if not any(haystack.questions for haystack in haystacks):
        raise BadInput(f"{path} holds no questions.")
    scorecard = Scorecard(app.connection, asking=not no_ask)
    with click.progressbar(
        haystacks, label="Scoring", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as each:
        for place, haystack in enumerate(each):
            own = {question.question for question in haystack.questions}
            others = haystacks[place - 1].questions
            scorecard.score(
                haystack, [other for other in others if other.evidence and other.question not in own]
            )
    app.show(scorecard.summary(), render)


def render(summary: Any) -> None:
    titles = {"recall": "Recall", "ask": "Ask", "milliseconds": "Milliseconds"}
    for part, rows in summary.items():
        if rows:
            head = [titles[part], *next(iter(rows.values()))]
            table(head, ([name, *map(_figure, figures.values())] for name, figures in rows.items()))
            say()


def _figure(value: float) -> int | str:
    return value if isinstance(value, int) else f"{value:.3f}"
