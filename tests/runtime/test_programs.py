import zipfile

import pytest

from edward.config import Settings
from edward.errors import Unavailable
from edward.runtime.conda import PINS
from edward.runtime.programs import REDIS


def test_a_mirror_with_other_bytes_installs_nothing(tmp_path):
    packages = tmp_path / "mirror" / "linux-64"
    packages.mkdir(parents=True)
    for line in PINS.read_text().splitlines():
        zipfile.ZipFile(packages / line.split()[0], "w").close()
    with pytest.raises(
        Unavailable, match="could not download Redis; check the network or EDWARD_CONDA_MIRROR"
    ):
        REDIS.fetch(Settings(CONDA_MIRROR=packages.parent.as_uri()), tmp_path / "cache")
    assert not REDIS.is_installed(tmp_path / "cache")


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Unavailable, match=r"could not save Redis in .*file/cache.*: Not a directory"):
        REDIS.fetch(Settings(), tmp_path / "file" / "cache")
