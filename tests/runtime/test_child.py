import json
import shutil
import subprocess

import psutil
import pytest

from edward.runtime.child import Child


@pytest.fixture
def child(tmp_path):
    (tmp_path / "server").mkdir()
    child = Child(tmp_path / "server")
    child.spawn(["/bin/sleep", "600"], {}, "a recipe")
    yield child
    child.stop()


def test_a_later_daemon_finds_the_process_and_can_stop_it(child, tmp_path):
    found = Child(tmp_path / "server")
    assert (found.pid, found.recipe) == (child.pid, "a recipe")
    found.stop()
    assert child.pid is None


def test_a_pid_that_now_belongs_to_another_process_in_the_folder_is_left_alone(tmp_path):
    with subprocess.Popen(["/bin/sleep", "600"], cwd=tmp_path) as other:
        (tmp_path / "process.json").write_text(json.dumps({"pid": other.pid, "recipe": ""}))
        Child(tmp_path).stop()
        assert other.poll() is None
        other.kill()


def test_the_process_is_found_after_the_clock_was_set(child, tmp_path, monkeypatch):
    booted = psutil.boot_time()
    monkeypatch.setattr(psutil, "boot_time", lambda: booted + 3600)
    assert Child(tmp_path / "server").pid == child.pid


def test_a_copy_of_a_home_leaves_the_servers_of_the_original_alone(child, tmp_path):
    Child(shutil.copytree(tmp_path / "server", tmp_path / "copy")).stop()
    assert child.pid is not None


@pytest.mark.parametrize("content", ["", "[]", '{"pid": -1}', '{"pid": "x"}'])
def test_a_damaged_record_names_no_process(tmp_path, content):
    (tmp_path / "process.json").write_text(content)
    assert Child(tmp_path).pid is None


def test_a_server_whose_pid_cannot_be_recorded_never_runs(tmp_path):
    (tmp_path / "process.json").mkdir()
    child = Child(tmp_path)
    with pytest.raises(IsADirectoryError):
        child.spawn(["/usr/bin/touch", "ran"], {}, "")
    if pid := child.pid:
        psutil.Process(pid).wait(30)
    assert not (tmp_path / "ran").exists()
