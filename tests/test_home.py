import pytest

from edward.errors import BadInput
from edward.home import Home


def test_an_empty_folder_is_made_private_but_one_in_use_keeps_its_mode(tmp_path):
    for name in ("empty", "shared/papers"):
        (tmp_path / name).mkdir(parents=True)
    for name, mode in (("empty", 0o700), ("shared", 0o755)):
        (tmp_path / name).chmod(0o755)
        Home.from_env(tmp_path / name).create()
        assert (tmp_path / name).stat().st_mode & 0o777 == mode


def test_the_environment_comes_before_the_env_file(tmp_path, monkeypatch):
    home = Home.from_env(tmp_path)
    home.env_file.write_text("EDWARD_MIND=saved\n")
    monkeypatch.setenv("EDWARD_MIND", "")
    assert home.setting("MIND") == "saved"
    monkeypatch.setenv("EDWARD_MIND", "given")
    assert home.setting("MIND") == "given"


def test_an_env_file_in_another_encoding_is_named(tmp_path):
    home = Home.from_env(tmp_path)
    home.env_file.write_text("EDWARD_MIND=saved\n", encoding="utf-16")
    with pytest.raises(BadInput, match=r"\.env is not UTF-8"):
        home.saved_settings()
