"""Claude Code's hook. It makes one request, and leaves what is slow to the daemon or a delivery process."""

import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from threading import Thread
from typing import Any, TypeVar

from edward import limits
from edward.agents.queue import backlog, missed_start, note_missed_start
from edward.client.connection import Connection
from edward.errors import BadInput, EdwardError, Unavailable
from edward.home import Home
from edward.importers.changed_files import files_of_last_turn
from edward.importers.projects import project_of

T = TypeVar("T")

# Both count from when the input has been read, and leave room for Python's start within two seconds.
REPLY_SECONDS = 1.0
LEAVE_SECONDS = 1.4
START, PROMPT = "SessionStart", "UserPromptSubmit"
START_ROUTE = "/hook/start"
TURNS = {PROMPT: ("user", "prompt"), "Stop": ("assistant", "last_assistant_message")}


class Hook:
    def __init__(self, home: Home, mind: str, given: bytes) -> None:
        self._home, self._mind, self._began = home, mind, time.monotonic()
        try:
            self._given = json.loads(given.decode("utf-8-sig", errors="replace"))
            self._event = self._field("hook_event_name")
        except (ValueError, AttributeError, RecursionError):
            raise BadInput("A hook reads one JSON object from Claude Code on its standard input.") from None

    def run(self, say: Callable[[str], object]) -> None:
        """A turn that the daemon does not take in time goes to the delivery process."""
        if not (request := self._request()):
            return
        path, payload = request
        opening: dict[str, Any] = {}
        reply: dict[str, Any] = {}
        missed = missed_start(self._home, self._mind, payload["session"])
        try:
            if self._event == PROMPT and missed.exists():
                place = {name: payload[name] for name in ("mind", "session", "project")}
                self._within(REPLY_SECONDS, partial(self._ask, START_ROUTE, place, opening))
                missed.unlink(missing_ok=True)
            self._within(REPLY_SECONDS, partial(self._ask, path, payload, reply))
        except EdwardError as error:
            if self._event == START:
                note_missed_start(self._home, missed)
                raise
            self._hand_over(payload)
            raise Unavailable(f"The turn is queued: {error}") from None
        finally:
            if context := "\n".join(part["context"] for part in (opening, reply) if part.get("context")):
                output = {"hookEventName": self._event, "additionalContext": context}
                say(json.dumps({"hookSpecificOutput": output}))
        waiting = backlog(self._home)
        if waiting.queued or (waiting.failing and self._event == START):
            self._hand_over(None)

    def _ask(self, path: str, payload: dict[str, Any], reply: dict[str, Any]) -> None:
        """Fills `reply` as its parts arrive, so that a slow write does not cost the prompt its memory."""
        for row in Connection(self._home, wait=0).rows("POST", path, payload):
            with suppress(ValueError, TypeError):
                reply.update(json.loads(row))
        if path != START_ROUTE and "stored" not in reply:
            raise Unavailable(reply.get("error", "Edward's daemon did not say that it had kept the turn."))

    def _request(self) -> tuple[str, dict[str, Any]] | None:
        # A subagent's prompts are not the user's, and an import leaves them out too.
        if self._event not in (START, *TURNS) or self._field("agent_id"):
            return None
        if not (self._field("session_id") and self._field("cwd")):
            raise BadInput("The hook's input needs `session_id` and `cwd`.")
        # `cwd` follows the agent's `cd`. The variable does not, and the MCP server goes by it too.
        place = {
            "mind": self._mind,
            "session": self._field("session_id"),
            "project": project_of(os.environ.get("CLAUDE_PROJECT_DIR") or self._field("cwd")),
        }
        if self._event == START:
            return START_ROUTE, place | {"compacted": self._field("source") == "compact"}
        speaker, field = TURNS[self._event]
        text, now = self._field(field)[: limits.LINE_CHARS], datetime.now().astimezone().isoformat()
        turn: dict[str, Any] = {"speaker": speaker, "text": text, "at": now}
        if speaker == "assistant" and (transcript := self._field("transcript_path")):
            turn["files"] = files_of_last_turn(transcript, place["project"])
        return ("/hook/turn", place | turn) if text.strip() else None

    def _field(self, name: str) -> str:
        value = self._given.get(name)
        # JSON can hold half of a surrogate pair, which cannot be stored.
        return value.encode(errors="replace").decode() if isinstance(value, str) else ""

    def _hand_over(self, turn: dict[str, Any] | None) -> None:
        import subprocess

        delivery = subprocess.Popen(
            [sys.executable, "-P", "-m", "edward.agents.delivery"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert delivery.stdin and delivery.stdout
        # A pipe, so that no secret touches the disk before it is masked.
        with delivery.stdin:
            delivery.stdin.write(json.dumps(turn).encode())
        if turn:
            with suppress(Unavailable):
                self._within(LEAVE_SECONDS, partial(os.read, delivery.stdout.fileno(), 1))

    def _within(self, seconds: float, work: Callable[[], T]) -> T:
        """A socket's timeout would bound neither a name's look-up nor a reply that trickles in."""
        results: list[T] = []
        failure: list[EdwardError] = [Unavailable("Edward's daemon did not answer in time.")]

        def attempt() -> None:
            try:
                results.append(work())
            except EdwardError as error:
                failure.append(error)

        thread = Thread(target=attempt, daemon=True)
        thread.start()
        thread.join(self._began + seconds - time.monotonic())
        if not results:
            raise failure[-1]
        return results[0]
