"""A systemd or launchd user unit that starts a home's daemon at login."""

import hashlib
import os
import plistlib
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from pathlib import Path

import platformdirs

from edward.config import Settings
from edward.errors import BadInput, Unavailable
from edward.home import Home, write_private

STOP_SECONDS = 120
RETRY_SECONDS = 30
POLL_SECONDS = 0.1
PROXY_VARIABLES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY")
# A service gets none of the shell's environment, and needs these to download or to reach a language model.
NETWORK_VARIABLES = (
    *PROXY_VARIABLES,
    *map(str.lower, PROXY_VARIABLES),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "HF_ENDPOINT"),
)


class Service(ABC):
    def __init__(self, home: Home) -> None:
        self._home = home
        is_default = home.path == platformdirs.user_data_path("edward").resolve()
        self.name = "edward" if is_default else f"edward-{hashlib.sha256(bytes(home.path)).hexdigest()[:8]}"
        # A command may have started a daemon before the login has got this far.
        self._command = [sys.executable, "-P", "-m", "edward", "serve", "--replace"]
        self._environment = {"EDWARD_HOME": str(home.path), "EDWARD_CACHE": str(home.cache)}
        self._environment |= {name: os.environ[name] for name in NETWORK_VARIABLES if os.environ.get(name)}

    @property
    @abstractmethod
    def file(self) -> Path: ...

    @abstractmethod
    def text(self) -> str: ...

    @abstractmethod
    def _enable(self) -> None: ...

    @abstractmethod
    def _disable(self) -> None: ...

    def install(self) -> None:
        self._refuse_settings_of_this_shell()
        self._home.create()
        was_installed = self.file.exists()
        try:
            write_private(self.file, self.text())
        except OSError as error:
            raise Unavailable(f"Edward cannot write {self.file}: {error.strerror}.") from None
        try:
            self._enable()
        except Unavailable:
            if not was_installed:
                self.file.unlink()
            raise

    def uninstall(self) -> bool:
        """False if it was not installed."""
        if not self.file.exists():
            return False
        self._disable()
        self.file.unlink()
        return True

    def _refuse_settings_of_this_shell(self) -> None:
        """The service would run without them, perhaps on another store."""
        file, kept = self._home.env_file, self._home.saved_settings()
        for name in (f"EDWARD_{field}" for field in Settings.model_fields):
            if os.environ.get(name) and os.environ[name] != kept.get(name):
                raise BadInput(f"A service would not see this shell's {name}; put it in {file}, or unset it.")


class Systemd(Service):
    @property
    def file(self) -> Path:
        return platformdirs.user_config_path("systemd") / "user" / f"{self.name}.service"

    def text(self) -> str:
        environment = " ".join(_quoted(f"{name}={value}") for name, value in self._environment.items())
        return f"""\
[Unit]
Description=Edward, an episodic memory

[Service]
ExecStart=:{" ".join(map(_quoted, self._command))}
Environment={environment}
Restart=on-failure
RestartSec={RETRY_SECONDS}
# The daemon alone gets SIGTERM: it drains, and then stops its servers.
KillMode=mixed
TimeoutStopSec={STOP_SECONDS}

[Install]
WantedBy=default.target
"""

    def _enable(self) -> None:
        _run("systemctl", "--user", "daemon-reload")
        _run("systemctl", "--user", "enable", self.file.name)
        _run("systemctl", "--user", "restart", self.file.name)

    def _disable(self) -> None:
        _run("systemctl", "--user", "disable", "--now", self.file.name)


class Launchd(Service):
    @property
    def file(self) -> Path:
        return Path.home() / "Library" / "LaunchAgents" / f"{self.name}.plist"

    def text(self) -> str:
        agent = {
            "Label": self.name,
            "ProgramArguments": self._command,
            "EnvironmentVariables": self._environment,
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ThrottleInterval": RETRY_SECONDS,
            "ExitTimeOut": STOP_SECONDS,
        }
        return plistlib.dumps(agent).decode()

    def _enable(self) -> None:
        self._disable()
        _run("launchctl", "bootstrap", f"gui/{os.getuid()}", str(self.file))

    def _disable(self) -> None:
        agent, deadline = f"gui/{os.getuid()}/{self.name}", time.monotonic() + STOP_SECONDS + RETRY_SECONDS
        # It fails when the agent is not loaded, and may return while the daemon is still stopping.
        _run("launchctl", "bootout", agent, check=False)
        while _run("launchctl", "print", agent, check=False) and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)


def service_for(home: Home) -> Service:
    return Launchd(home) if sys.platform == "darwin" else Systemd(home)


def _quoted(word: str) -> str:
    """As systemd.syntax(7) reads it, with no % left to expand."""
    for special, escaped in (("\\", "\\\\"), ('"', '\\"'), ("\n", "\\n"), ("%", "%%")):
        word = word.replace(special, escaped)
    return f'"{word}"'


def _run(*command: str, check: bool = True) -> bool:
    """Whether it succeeded."""
    try:
        finished = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except FileNotFoundError:
        raise Unavailable(f"This machine has no {command[0]}; have it run `edward serve` at login.") from None
    if check and finished.returncode:
        reason = finished.stderr.strip().partition("\n")[0].rstrip(".")
        raise Unavailable(f"`{' '.join(command)}` failed: {reason}.")
    return not finished.returncode
