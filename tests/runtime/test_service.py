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


def test_the_service_gets_the_proxy_and_the_certificates_of_this_shell(home, monkeypatch):
    network = {"https_proxy": "http://proxy.invalid:3128", "SSL_CERT_FILE": "/etc/company.pem"}
    for name, value in (network | {"SOME_KEY": "private"}).items():
        monkeypatch.setenv(name, value)
    given = plistlib.loads(Launchd(home).text().encode())["EnvironmentVariables"]
    assert network.items() <= given.items()
    assert "SOME_KEY" not in given
    assert '"https_proxy=http://proxy.invalid:3128"' in Systemd(home).text()


def test_installing_twice_waits_for_launchd_to_let_the_first_agent_go(home, systemctl, tmp_path):
    (launchctl := systemctl.with_name("launchctl")).write_text(
        f"""#!/bin/sh
        cd "{tmp_path}"
        case $1 in
          bootstrap) test ! -e loaded && touch loaded ;;
          bootout) test -e loaded && {{ (sleep 0.3; rm loaded) >/dev/null 2>&1 & }} ;;
          print) test -e loaded ;;
        esac"""
    )
    launchctl.chmod(0o700)
    Launchd(home).install()
    Launchd(home).install()
    assert Launchd(home).file.exists()
    assert (tmp_path / "loaded").exists()
