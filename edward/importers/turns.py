"""A coding agent's turn as an event. Hooks and the transcript importer share this, so their ids agree."""

import re

from edward.importers.identity import stable_id
from edward.importers.masking import mask_secrets
from edward.importers.projects import project_of
from edward.model import USER
from edward.quoting import without_blocks

SOURCE = "claude-code"

_MACHINERY = re.compile(
    r"<(command-name|command-message|local-command-[\w-]+|bash-[\w-]+|ide_\w+|system-reminder|task-notification"
    r"|user-prompt-submit-hook)(?: [^<>]*)?>(?:(?!<\1[ >]).)*?</\1>|</?command-args>",
    re.DOTALL,
)
# A hook sees "/review the cart" where the transcript marks up the command. Root folders are no commands.
_COMMAND = re.compile(r"\A/(?!(?:tmp|etc|usr|var|home|opt|dev|bin|mnt|srv|root|proc)\s)[\w:-]+(?:\s+|\Z)")


def clean_turn(text: str, speaker: str) -> str:
    """What was said, without the client's markup and with secrets masked. Empty when nothing was."""
    text = without_blocks(text)
    if speaker == USER:
        text = _COMMAND.sub("", _MACHINERY.sub("", text).strip())
        if text.startswith("[Request interrupted"):
            return ""
    return mask_secrets(text.strip())


def turn_id(session: str, speaker: str, cleaned: str, occurrence: int = 0) -> str:
    """A hook cannot know that its session said the same words before, and leaves `occurrence` at 0."""
    return stable_id(SOURCE, session, speaker, *cleaned.split(), occurrence)


def turn_event(session: str, cwd: str | None, speaker: str, text: str) -> dict[str, str] | None:
    """The event for POST /capture, without its time; None when nothing was said."""
    if not (cleaned := clean_turn(text, speaker)):
        return None
    event = {"id": turn_id(session, speaker, cleaned), "text": cleaned, "speaker": speaker}
    return event | {"episode": session, "source": SOURCE} | ({"project": project_of(cwd)} if cwd else {})
