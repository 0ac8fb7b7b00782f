"""A coding agent's turn as an event. Hooks and the transcript importer share this, so their ids agree."""

import re
from pathlib import Path

from edward.importers.identity import stable_id
from edward.importers.masking import mask_secrets
from edward.model import USER
from edward.recall.quoting import without_blocks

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


def project_of(cwd: str) -> str:
    """The path of a folder's repository, or else of the folder. A worktree counts as its repository."""
    folder = Path(re.sub(r"[/\\]\.claude[/\\]worktrees[/\\].*", "", cwd))
    try:
        if folder.is_absolute() and folder.is_dir():
            folder = folder.resolve()
            for parent in (folder, *folder.parents):
                if (parent / ".git").exists():
                    return str(_main_checkout(parent))
    except (OSError, ValueError):
        pass  # A transcript can name a folder that this user may not look into.
    return str(folder)


def turn_event(session: str, cwd: str | None, speaker: str, text: str) -> dict[str, str] | None:
    """The event for POST /capture, without its time; None when nothing was said."""
    if not (cleaned := clean_turn(text, speaker)):
        return None
    event = {"id": turn_id(session, speaker, cleaned), "text": cleaned, "speaker": speaker}
    return event | {"episode": session, "source": SOURCE} | ({"project": project_of(cwd)} if cwd else {})


def _main_checkout(root: Path) -> Path:
    link = root / ".git"
    if link.is_dir():
        return root
    own = root / link.read_text(encoding="utf-8").removeprefix("gitdir:").strip()
    if not (own / "commondir").is_file():
        return root  # A submodule is a repository of its own.
    shared = (own / (own / "commondir").read_text(encoding="utf-8").strip()).resolve()
    return shared.parent if shared.name.startswith(".") else shared
