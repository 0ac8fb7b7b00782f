import os
import plistlib
import shutil
import subprocess

import pytest

from edward.errors import BadInput, Unavailable
from edward.home import Home
from edward.runtime.service import Launchd, Systemd


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("EDWARD_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return Home(tmp_path / '100% "my" $home', tmp_path / "cache")


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    """A script in its place, so that no test touches the machine's own services."""
    script = tmp_path / "systemctl"
    script.write_text(f'#!/bin/sh\necho "$@" >> "{tmp_path}/calls"\n')
    script.chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return script


def test_install_enables_a_unit_and_uninstall_removes_it(home, systemctl, tmp_path):
    service = Systemd(home)
    service.install()
    assert f'"EDWARD_HOME={tmp_path}/100%% \\"my\\" $home"' in service.file.read_text()
    assert service.uninstall()
    assert not service.uninstall()
    verbs = [call.split()[1] for call in (tmp_path / "calls").read_text().splitlines()]
    assert verbs == ["daemon-reload", "enable", "restart", "disable"]


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd's own checker")
def test_systemd_accepts_the_unit(home, systemctl):
    service = Systemd(home)
    service.install()
    verdict = subprocess.run(["systemd-analyze", "verify", service.file], capture_output=True, text=True)
    assert verdict.returncode == 0
    assert service.name not in verdict.stderr


def test_a_refusal_by_systemd_is_passed_on_and_leaves_no_unit(home, systemctl):
    systemctl.write_text("#!/bin/sh\necho 'Failed to connect to bus' >&2; exit 1\n")
    with pytest.raises(Unavailable, match="failed: Failed to connect to bus"):
        Systemd(home).install()
    assert not Systemd(home).file.exists()


def test_a_setting_that_the_service_would_not_see_is_refused(home, systemctl, monkeypatch):
    monkeypatch.setenv("EDWARD_NEO4J_URI", "bolt://neo4j.invalid")
    with pytest.raises(BadInput, match="would not see this shell's EDWARD_NEO4J_URI"):
        Systemd(home).install()


def test_the_launchd_agent_serves_this_home_at_login(home):
    agent = plistlib.loads(Launchd(home).text().encode())
    assert agent["RunAtLoad"]
    assert "serve" in agent["ProgramArguments"]
    assert agent["EnvironmentVariables"]["EDWARD_HOME"] == str(home.path)
