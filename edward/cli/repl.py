"""The REPL: a line is stored, a `?` line is a question, and `/name` runs any command."""

import shlex
import sys
from typing import Any

import click

from edward.cli.app import AXES, App, given_vad
from edward.cli.terminal import complain, dim, input_rows, mood_text, plain, say, table, vad_text
from edward.client.events import new_event, new_id
from edward.errors import BadInput, EdwardError
from edward.plural import counted

NAMES_SHOWN = 5
TEXT_ARGUMENTS = ("query", "question", "words")
OWN_COMMANDS = {
    "vad": "Give the next line a VAD: /vad 0.9 0.7 0.6. Alone, show the last line's.",
    "mind": "Switch to another mind: /mind work. Alone, show this one.",
    "help": "Show this list, or one command's options: /help recall.",
    "quit": "Leave. Edward keeps running; `edward stop` stops it.",
}
# These take over the terminal, or the process.
NOT_IN_THE_REPL = {"serve", "mcp", "hook"}


class Leave(Exception):
    pass


class Conversation:
    def __init__(self, commands: click.Group, app: App) -> None:
        self.commands, self.app = commands, app
        self.id = new_id()
        self.next_vad: dict[str, float] | None = None
        self.context = click.Context(commands, info_name="")
        self.names = sorted({*commands.list_commands(self.context), *OWN_COMMANDS} - NOT_IN_THE_REPL)

    def hear(self, typed: str) -> None:
        """Does what one typed line asks."""
        bare = typed.strip()
        name, _, rest = bare[1:].partition(" ")
        if bare.startswith("//"):
            self.store(bare[1:])
        elif bare.startswith("/") and name.replace("-", "").isalpha():
            self.obey(name.lower(), rest.strip())
        elif bare.startswith("?") and bare.strip("? "):
            self.obey("ask", bare[1:].strip())
        elif bare:
            self.store(typed)

    def store(self, text: str) -> None:
        self.app.post("/capture", events=[new_event(text, source="repl", vad=self.next_vad)])
        self.next_vad = None
        show_reaction(self.app.get("/snapshot"))

    def obey(self, name: str, rest: str) -> None:
        if name in ("quit", "exit"):
            raise Leave
        if name not in self.names:
            raise BadInput(
                f"There is no /{name}; /help lists the commands, and // starts a line with a slash."
            )
        if name in OWN_COMMANDS:
            getattr(self, name)(rest)
        else:
            self.run(name, rest)

    def run(self, name: str, rest: str) -> None:
        command = self.commands.get_command(self.context, name)
        assert command is not None
        app = App()
        app.chosen_mind, app.connection, app.conversation = self.app.mind, self.app.connection, self.id
        command.main(arguments_of(command, rest), f"/{name}", standalone_mode=False, obj=app)

    def vad(self, rest: str) -> None:
        if not rest:
            last = self.app.get("/snapshot")["last"]
            say(f"The last line's own VAD: {vad_text(last['vad']['own'])}" if last else "No line yet.")
            return
        try:
            given = dict(zip(AXES, map(float, rest.replace(",", " ").split()), strict=True))
        except ValueError:
            raise BadInput("/vad takes three numbers: valence, arousal and dominance.") from None
        self.next_vad = given_vad(dict(given))
        say(f"The next line will have {vad_text(given)}.", dim=True)

    def mind(self, rest: str) -> None:
        status = self.app.connection.call("GET", "/status", {"mind": rest or self.app.mind})
        self.app.chosen_mind = status["mind"]
        held = counted(status["lines"], "line") if status["revision"] else "new; your first line creates it"
        say(f"Mind {status['mind']}: {held}. Mood: {mood_text(status['mood'])}.")

    def help(self, rest: str) -> None:
        if (name := rest.lstrip("/")) in self.names and name not in OWN_COMMANDS:
            self.obey(name, "--help")
            return
        say("Type anything and Edward keeps it. Start with ? to ask a question.\n")
        table(["", ""], [(f"/{name}", self.summary(name)) for name in self.names])

    def summary(self, name: str) -> str:
        command = None if name in OWN_COMMANDS else self.commands.get_command(self.context, name)
        return command.get_short_help_str(80) if command else OWN_COMMANDS[name]


def arguments_of(command: click.Command, rest: str) -> list[str]:
    """Splits what follows a command. One that takes a single text needs no quotes around it."""
    positional = [param for param in command.params if isinstance(param, click.Argument)]
    words = rest.split(" ")
    text: list[str] = []
    takes_text = len(positional) == 1 and (positional[0].nargs == 1 or positional[0].name in TEXT_ARGUMENTS)
    if takes_text and not rest.startswith(("'", '"')):
        options = {name for param in command.params for name in (*param.opts, *param.secondary_opts)}
        flags = {name for name in options if name.startswith("-")} | {"--help"}
        end = next((place for place, word in enumerate(words) if word.partition("=")[0] in flags), len(words))
        text, words = ["--", " ".join(words[:end])] if any(words[:end]) else [], words[end:]
    try:
        return shlex.split(" ".join(words)) + text
    except ValueError:
        raise BadInput("A quotation mark is not closed.") from None


def show_reaction(snapshot: Any) -> None:
    """The mood and its change, what the line called to mind, and any promotion."""
    if not (last := snapshot["last"]):
        return
    before, after, bundle = last["vad"]["prior"], last["vad"]["effective"], last["bundle"]
    moves = [
        f"{axis[0].upper()} {move:+.2f}" for axis in AXES if abs(move := after[axis] - before[axis]) >= 0.005
    ]
    rise = after["valence"] - before["valence"]
    colour = "green" if rise > 0.02 else "red" if rise < -0.02 else None
    click.echo(f"  {click.style(mood_text(after), fg=colour)}  {dim(' '.join(moves))}".rstrip())
    recalled = [*bundle["neighbours"], *bundle["predicted"], *bundle["concepts"]]
    fresh = [name for name in recalled if name not in last["tokens"]] or recalled
    if fresh:
        click.echo(f"  {dim('brings to mind')} {plain(', '.join(list(dict.fromkeys(fresh))[:NAMES_SHOWN]))}")
    promotions = ["this Moment is now a Memory"] * last["became_memory"] + [
        f"{edge['source']} – {edge['target']} is now core"
        for edge in snapshot["synapses"]
        if edge["promoted"]
    ]
    if promotions:
        say(f"  ★ {'; '.join(promotions[:NAMES_SHOWN])}", fg="yellow")


def converse(commands: click.Group, app: App) -> None:
    conversation, interactive = Conversation(commands, app), sys.stdin.isatty()
    failed = False
    if interactive:
        from edward.cli.prompt import typed_lines

        conversation.mind("")
        say("Type anything and Edward keeps it. ? asks, /recall finds, /help lists the rest.", dim=True)
    for typed in typed_lines(conversation) if interactive else (row.rstrip("\r\n") for row in input_rows()):
        try:
            conversation.hear(typed)
        except Leave:
            break
        except (EdwardError, click.ClickException) as error:
            complain(error.format_message() if isinstance(error, click.ClickException) else str(error))
            failed = True
        except SystemExit as exit_:
            failed = failed or bool(exit_.code)
        except (KeyboardInterrupt, click.Abort):
            if not interactive:
                raise
    if failed and not interactive:
        sys.exit(1)
