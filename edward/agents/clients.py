"""Where each agent client keeps its settings, and what Edward's entries in them are."""

import os
import re
import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import platformdirs
import tomlkit
from tomlkit.exceptions import TOMLKitError

from edward.agents import jsonc
from edward.agents.hook import START, TURNS
from edward.errors import BadInput, Unavailable
from edward.home import Home, write_private

NAME = "edward"
HOOK_SECONDS = 10
_OWN_HOOK = re.compile(r"""(?:^|[\s/])edward['"]? (?:--mind[ =]\S+ )?hook(?:\s|$)""")


@dataclass(frozen=True)
class Launcher:
    """How a client runs Edward. A client has neither this shell's PATH nor its variables."""

    home: Home
    mind: str
    options: tuple[str, ...] = ()

    @property
    def environment(self) -> dict[str, str]:
        return {"EDWARD_HOME": str(self.home.path), "EDWARD_CACHE": str(self.home.cache)}

    def words(self, command: str) -> list[str]:
        # -P keeps a file in the user's project from standing in for a module.
        return [sys.executable, "-P", "-m", NAME, command, "--mind", self.mind, *self.options]

    def server(self) -> dict[str, Any]:
        command, *args = self.words("mcp")
        return {"command": command, "args": args, "env": self.environment}

    def hook(self) -> dict[str, Any]:
        variables = [f"{name}={shlex.quote(value)}" for name, value in self.environment.items()]
        command = " ".join([*variables, shlex.join(self.words("hook"))])
        return {"type": "command", "command": command, "timeout": HOOK_SECONDS}


# Takes a file's text, and gives it with Edward's entries, or without them if there is no launcher.
Edit = Callable[[str, Launcher | None], str]


@dataclass(frozen=True)
class Rewrite:
    path: Path
    before: str
    after: str

    def write(self) -> None:
        # A settings file is often a link into a folder of dotfiles, and must stay one.
        target = self.path.resolve()
        try:
            mode = target.stat().st_mode if target.exists() else 0o600
            write_private(target, self.after)
            target.chmod(mode)
        except OSError as error:
            raise Unavailable(f"Edward cannot write {self.path}: {error.strerror}.") from None


def plan(client: str, launcher: Launcher | None) -> list[Rewrite]:
    """The files that must change to set a client up or, with no launcher, to take Edward out of it."""
    rewrites = []
    for path, edit in _settings(client).items():
        try:
            before = path.read_bytes().decode() if path.exists() else ""
            after = edit(before, launcher)
        except OSError as error:
            raise Unavailable(f"Edward cannot read {path}: {error.strerror}.") from None
        except (ValueError, TOMLKitError) as error:
            reason = "it is not UTF-8" if isinstance(error, UnicodeError) else error
            raise BadInput(f"Nothing was changed, since {path} cannot be read: {reason}.") from None
        if after != before:
            rewrites.append(Rewrite(path, before, after))
    return rewrites


def _settings(client: str) -> dict[Path, Edit]:
    user = Path.home()
    # On macOS these clients ignore XDG_CONFIG_HOME, which platformdirs obeys.
    on_mac = sys.platform == "darwin"
    applications = (
        user / "Library/Application Support" if on_mac else platformdirs.user_config_path(roaming=True)
    )
    claude, codex = os.environ.get("CLAUDE_CONFIG_DIR"), os.environ.get("CODEX_HOME")
    typed = partial(_server, "mcpServers", {"type": "stdio"})
    files: dict[str, dict[Path, Edit]] = {
        "claude-code": {
            Path(claude or user, ".claude.json"): typed,
            Path(claude or user / ".claude", "settings.json"): _hooks,
        },
        "claude-desktop": {
            applications / "Claude/claude_desktop_config.json": partial(_server, "mcpServers", {})
        },
        "cursor": {user / ".cursor/mcp.json": _cursor_server},
        "vscode": {applications / "Code/User/mcp.json": partial(_server, "servers", {"type": "stdio"})},
        "codex": {Path(codex or user / ".codex", "config.toml"): _codex_server},
    }
    return files[client]


def _server(section: str, extra: dict[str, str], text: str, launcher: Launcher | None) -> str:
    present = _section(text, section).get(NAME)
    return _set(text, section, NAME, present, launcher and _merged(present, extra | launcher.server()))


def _cursor_server(text: str, launcher: Launcher | None) -> str:
    """Cursor starts a user's servers in the home folder, and fills in this variable."""
    launcher = launcher and replace(launcher, options=("--project", "${workspaceFolder}"))
    return _server("mcpServers", {"type": "stdio"}, text, launcher)


def _hooks(text: str, launcher: Launcher | None) -> str:
    own = [{"hooks": [launcher.hook()]}] if launcher else []
    for event in reversed((START, *TURNS)):
        present = _section(text, "hooks").get(event, [])
        try:
            others = [kept for group in present if (kept := _without_own_hook(group)) is not None]
        except (AttributeError, TypeError):
            raise ValueError(f"hooks.{event} is not a list of hook groups") from None
        if [group for group in present if group not in others] != own:
            text = _set(text, "hooks", event, present, others + own or None)
    return text


def _without_own_hook(group: dict[str, Any]) -> dict[str, Any] | None:
    hooks = group.get("hooks", [])
    others = [hook for hook in hooks if not _OWN_HOOK.search(hook.get("command", ""))]
    return group if others == hooks else group | {"hooks": others} if others else None


def _codex_server(text: str, launcher: Launcher | None) -> str:
    mark = "\ufeff" * text.startswith("\ufeff")
    document = tomlkit.parse(text.removeprefix(mark))
    servers = _table(document.unwrap().get("mcp_servers", {}), "mcp_servers")
    present = servers.get(NAME)
    patience = {"startup_timeout_sec": 30, "tool_timeout_sec": 60}
    wanted = launcher and patience | _merged(present, launcher.server())
    if wanted == present:
        return text
    section = document.setdefault("mcp_servers", tomlkit.table(is_super_table=True))
    if wanted:
        section[NAME] = wanted
    else:
        del section[NAME]
    return mark + tomlkit.dumps(document)


def _merged(present: Any, server: dict[str, Any]) -> dict[str, Any]:
    """What the user added to Edward's own entry stays."""
    own = _table(present or {}, NAME)
    return own | server | {"env": _table(own.get("env", {}), f"{NAME}.env") | server["env"]}


def _section(text: str, name: str) -> dict[str, Any]:
    return _table(_table(jsonc.load(text), "its top level").get(name, {}), name) if text.strip() else {}


def _table(value: Any, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{name} is not a set of named entries")
    return value


def _set(text: str, section: str, name: str, present: Any, wanted: Any) -> str:
    if wanted == present:
        return text
    text = jsonc.edit(text if text.strip() else "{}\n", [section, name], wanted)
    return text if _section(text, section) else jsonc.edit(text, [section], None)
