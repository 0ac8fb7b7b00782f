"""The REPL's prompt: editing, history and completion."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from edward.errors import EdwardError

if TYPE_CHECKING:
    from edward.cli.repl import Conversation

HISTORY_LINES = 200


class Completions(Completer):
    """Commands after a slash, their options after a dash, and the mind's own Concepts elsewhere."""

    def __init__(self, conversation: "Conversation") -> None:
        self._conversation = conversation

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        conversation, typed = self._conversation, document.text_before_cursor
        word = document.get_word_before_cursor(WORD=True)
        if typed.startswith("/") and typed == word:
            for name in conversation.names:
                if name.startswith(word[1:]):
                    yield Completion(f"/{name}", -len(word), display_meta=conversation.summary(name))
        elif word and complete_event.completion_requested:
            choices = self._choices(typed, word)
            yield from (Completion(word + choice[len(word) :], -len(word)) for choice in choices)

    def _choices(self, typed: str, word: str) -> list[str]:
        conversation = self._conversation
        if typed.startswith("/") and word.startswith("-"):
            command = conversation.commands.get_command(conversation.context, typed.split()[0][1:])
            options = [name for param in command.params for name in param.opts] if command else []
            return [name for name in options if name.startswith(word)]
        try:
            reply = conversation.app.connection.call(
                "GET", "/concepts", {"mind": conversation.app.mind, "start": word}
            )
        except EdwardError:
            return []
        return [concept["name"] for concept in reply["concepts"] if concept["name"].startswith(word.lower())]


def typed_lines(conversation: "Conversation") -> Iterator[str]:
    app = conversation.app
    sessions: dict[str, PromptSession[str]] = {}
    while True:
        if app.mind not in sessions:
            # History comes from the mind itself, so no file holds a line after it is forgotten.
            asked = {"mind": app.mind, "source": "repl", "limit": HISTORY_LINES}
            earlier = [
                line["text"] for line in reversed(app.connection.call("GET", "/lines", asked)["lines"])
            ]
            sessions[app.mind] = PromptSession(
                history=InMemoryHistory(earlier), completer=Completions(conversation)
            )
        try:
            yield sessions[app.mind].prompt([("bold ansicyan", f"{app.mind} › ")])
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
