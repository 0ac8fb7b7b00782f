"""What every command is given: the daemon, the chosen mind, and the way to print a reply."""

import json
import sys
from collections.abc import Callable, Sequence
from functools import cached_property, wraps
from typing import Any

import click

from edward import limits
from edward.cli.terminal import note, plain
from edward.client.connection import Connection
from edward.errors import BadInput
from edward.home import Home
from edward.importers.projects import project_given

AXES = {
    "valence": "0 is unhappy, 1 is happy",
    "arousal": "0 is calm, 1 is stirred",
    "dominance": "0 is helpless, 1 is in control",
}


class App:
    def __init__(self) -> None:
        self.chosen_mind: str | None = None
        self.as_json = False
        self.conversation: str | None = None  # set in the REPL, where one question can follow another

    @cached_property
    def home(self) -> Home:
        return Home.from_env()

    @cached_property
    def connection(self) -> Connection:
        return Connection(self.home)

    @property
    def mind(self) -> str:
        return self.chosen_mind if self.chosen_mind is not None else self.home.mind

    def get(self, path: str, /, **fields: Any) -> Any:
        return self._call("GET", path, fields)

    def post(self, path: str, /, **fields: Any) -> Any:
        return self._call("POST", path, fields)

    def post_ids(self, path: str, ids: Sequence[str], count: str) -> int:
        """Sends any number of ids in batches, and adds up the field `count` of the replies."""
        size = limits.BATCH_EVENTS
        return sum(
            self.post(path, ids=ids[start : start + size])[count] for start in range(0, len(ids), size)
        )

    def show(self, reply: Any, render: Callable[[Any], None]) -> None:
        """Prints the reply as JSON if that was asked for, and through `render` if not."""
        if self.as_json:
            click.echo(json.dumps(reply, indent=2))
        else:
            render(reply)

    def confirm(self, question: str, yes: bool) -> None:
        """Goes on only with `--yes`, or a yes from a person at the terminal."""
        if yes:
            return
        if not sys.stdin.isatty():
            raise BadInput(f"{question} Nothing was changed; add --yes to go ahead.")
        click.confirm(plain(question), abort=True, err=True)

    def note_if_no_mind(self, reply: Any) -> None:
        if reply.get("revision") == 0:
            note(f"There is no mind named {self.mind!r} yet, so it reads as empty.")

    def _call(self, method: str, path: str, fields: dict[str, Any]) -> Any:
        given = {name: value for name, value in {"mind": self.mind, **fields}.items() if value is not None}
        reply = self.connection.call(method, path, given)
        self.note_if_no_mind(reply)
        return reply


def _choose_mind(context: click.Context, _: click.Parameter, name: str | None) -> None:
    if name is not None:
        context.ensure_object(App).chosen_mind = name


def _choose_json(context: click.Context, _: click.Parameter, as_json: bool) -> None:
    if as_json:
        context.ensure_object(App).as_json = True


def read_project(context: click.Context, _: click.Parameter, name: str | None) -> str | None:
    return name and project_given(name)


mind_option = click.option(
    "--mind", metavar="NAME", expose_value=False, callback=_choose_mind, help="The mind to use [EDWARD_MIND]."
)
json_option = click.option(
    "--json", is_flag=True, expose_value=False, callback=_choose_json, help="Print the reply as JSON."
)
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask for confirmation.")
at_option = click.option(
    "--at", metavar="TIME", help="Ask as of this time, in ISO 8601. Later lines are not seen."
)
project_option = click.option(
    "--project",
    metavar="NAME",
    callback=read_project,
    help="Only this project's lines, and those with no project. A path, or its folder's name.",
)
pass_app = click.make_pass_decorator(App, ensure=True)


def with_app(function: Callable[..., None]) -> Callable[..., None]:
    """Gives a command `--mind` and `--json`, and an App as its first argument."""
    return mind_option(json_option(pass_app(function)))


def listing(name: str) -> Callable[[Callable[..., None]], click.Group]:
    """A command that lists things when it is given no subcommand."""

    def decorate(function: Callable[..., None]) -> click.Group:
        @wraps(function)
        def unless_told_otherwise(app: App, /, **options: Any) -> None:
            if click.get_current_context().invoked_subcommand is None:
                function(app, **options)

        return click.group(name, invoke_without_command=True)(with_app(unless_told_otherwise))

    return decorate


def period_options(function: Callable[..., None]) -> Callable[..., None]:
    since = click.option("--since", metavar="WHEN", help='From this day or time: 2024-05-08, "last March".')
    until = click.option("--until", metavar="WHEN", help="Up to and including this day or time.")
    return since(until(function))


def vad_options(function: Callable[..., None]) -> Callable[..., None]:
    for axis, ends in reversed(AXES.items()):
        option = click.option(f"--{axis}", type=float, help=f"{ends}. Appraised from the text by default.")
        function = option(function)
    return function


def given_vad(options: dict[str, Any]) -> dict[str, float] | None:
    """Takes the options of `vad_options` out of `options`."""
    vad = {axis: value for axis in AXES if (value := options.pop(axis)) is not None}
    for axis, value in vad.items():
        if not 0 <= value <= 1:
            raise BadInput(f"The {axis} must be between 0 and 1.")
    return vad or None
