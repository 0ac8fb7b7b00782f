"""The project that a folder belongs to. A hook imports this on every prompt, so it stays light."""

import re
from collections.abc import Collection
from pathlib import Path

from edward.errors import BadInput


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


def project_given(name: str) -> str:
    """The project that someone typed: a path such as `.` or `~/shop` is looked up, and a name is left."""
    folder = Path(name).expanduser() if name.startswith("~/") else Path(name)
    is_path = name in (".", "..") or name.startswith(("./", "../", "~/", "/"))
    return project_of(str(folder.absolute())) if is_path and folder.is_dir() else name


def project_named(name: str | None, known: Collection[str]) -> str | None:
    """The known project that has this name, or whose path ends in it."""
    if not name or name in known or name.startswith("/"):
        return name
    ending = f"/{name.rstrip('/')}"
    found = sorted(
        path for path in known if re.match(r"/|\w:", path) and path.replace("\\", "/").endswith(ending)
    )
    if len(found) > 1:
        raise BadInput(
            f"{len(found)} projects are in a folder named {name!r}; give one's path: {', '.join(found)}."
        )
    return found[0] if found else name


def _main_checkout(root: Path) -> Path:
    link = root / ".git"
    if link.is_dir():
        return root
    own = root / link.read_text(encoding="utf-8").removeprefix("gitdir:").strip()
    if not (own / "commondir").is_file():
        return root  # A submodule is a repository of its own.
    shared = (own / (own / "commondir").read_text(encoding="utf-8").strip()).resolve()
    return shared.parent if shared.name.startswith(".") else shared
