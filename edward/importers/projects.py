"""The project that a folder belongs to. A hook imports this on every prompt, so it stays light."""

import re
from pathlib import Path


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


def _main_checkout(root: Path) -> Path:
    link = root / ".git"
    if link.is_dir():
        return root
    own = root / link.read_text(encoding="utf-8").removeprefix("gitdir:").strip()
    if not (own / "commondir").is_file():
        return root  # A submodule is a repository of its own.
    shared = (own / (own / "commondir").read_text(encoding="utf-8").strip()).resolve()
    return shared.parent if shared.name.startswith(".") else shared
