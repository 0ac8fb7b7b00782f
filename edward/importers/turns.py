"""A coding agent's turn as an event. Hooks and the transcript importer share this, so their ids agree."""

import re
from collections.abc import Sequence

from edward.importers.identity import stable_id
from edward.importers.masking import mask_secrets
from edward.importers.projects import project_of
from edward.model import USER
from edward.quoting import without_blocks

SOURCE = "claude-code"

_MACHINERY = re.compile(
    r"<(command-name|command-message|local-command-[\w-]+|bash-[\w-]+|ide_\w+"
    r"|system-reminder|task-notification"
    r"|user-prompt-submit-hook)(?: [^<>]*)?>(?:(?!<\1[ >]).)*?</\1>|</?command-args>",
    re.DOTALL,
)
# What a teammate, another session or a channel sent arrives as a turn of the user's, in such an element.
_RELAYED = re.compile(
    r"(?:^[ \t]*(?=<[\w-]+ (?:teammate_id|source|from)=)|^(?=<teammate-message>)|\A)"
    r"<(teammate-message|channel|cross-session-message|agent-message)( [^<>]*)?>(.*?)(?:</\1>|\Z)",
    re.DOTALL | re.MULTILINE,
)
_RELAY_NOTICE = re.compile(
    r"(?:Another Claude session|A [\w ]{1,30}|The coordinator) sent a message[^\n]*:\n"
)
_SENDER = re.compile(r' (?:teammate_id|from-name|user|sender)="([^"]{1,80})"')
_INTERRUPTED = re.compile(r"\A\[Request interrupted[^\]\n]*\]")
_SLASH_WORD = re.compile(
    r"\A/(?!(?:tmp|etc|usr|var|home|opt|dev|bin|mnt|srv|root|proc)\s)([\w:-]+)(?:\s+|\Z)"
)
# Any other word after a slash may as well be a path or a route, and is kept.
_BUILT_IN = (
    "add-dir agents clear compact config context cost doctor exit help hooks "
    "init mcp memory model permissions "
    "plan plugin pr-comments resume review rewind security-review"
)


def clean_turn(text: str, speaker: str) -> str:
    """What was said, without the client's markup and with secrets masked. Empty when nothing was."""
    if speaker != USER:
        return mask_secrets(without_blocks(text).strip())
    text = without_markup(text)
    if relayed(text):
        text = "" if _RELAY_NOTICE.match(text) else _RELAYED.sub("", text)
    command = _SLASH_WORD.match(text)
    if command and command[1] in _BUILT_IN.split():
        text = text[command.end() :]
    return mask_secrets(_INTERRUPTED.sub("", text).strip())


def without_markup(prompt: str) -> str:
    return _MACHINERY.sub("", without_blocks(prompt)).strip()


def without_slash_word(prompt: str) -> str:
    return _SLASH_WORD.sub("", prompt)


def relayed(prompt: str) -> list[tuple[str, str]]:
    """The messages of others in a prompt, each with a speaker that cannot be taken for the user."""
    messages = []
    for match in _RELAYED.finditer(prompt) if "<" in prompt else ():
        kind = "channel" if match[1] == "channel" else "agent"
        sender = _SENDER.search(match[2] or "")
        text = re.sub(r"</?agent-message[^<>]*>", "", match[3]).strip()
        messages.append((f"{sender[1]} ({kind})" if sender else kind, text))
    return messages


def turn_id(session: str, speaker: str, cleaned: str, occurrence: int = 0) -> str:
    """`occurrence` counts the times that the session said the same words before."""
    # A hook sees "/deploy the cart" where the transcript has only the command's arguments.
    words = (without_slash_word(cleaned) or cleaned) if speaker == USER else cleaned
    return stable_id(SOURCE, session, speaker, *words.split(), occurrence)


def files_metadata(files: Sequence[str]) -> dict[str, list[str]] | None:
    return {"files": list(files)} if files else None


def turn_event(session: str, cwd: str | None, speaker: str, text: str) -> dict[str, str] | None:
    """The event for POST /capture, without its time; None when nothing was said."""
    if not (cleaned := clean_turn(text, speaker)):
        return None
    event = {"id": turn_id(session, speaker, cleaned), "text": cleaned, "speaker": speaker}
    return event | {"episode": session, "source": SOURCE} | ({"project": project_of(cwd)} if cwd else {})
