import zipfile

import pytest
import redis

from edward.config import Settings
from edward.errors import Unavailable
from edward.home import Home
from edward.runtime.conda import PINS
from edward.runtime.programs import REDIS
from edward.runtime.redis import find_redis
from edward.runtime.servers import Servers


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


@pytest.fixture
def unusable_redis(tmp_path, monkeypatch):
    """A cache whose Redis aborts, and an empty PATH."""
    (own := REDIS.folder(tmp_path) / REDIS.executable).parent.mkdir(parents=True)
    own.write_text("#!/bin/sh\necho '<jemalloc>: Unsupported system page size' >&2; exit 134\n")
    own.chmod(0o700)
    (REDIS.folder(tmp_path) / "complete").touch()
    monkeypatch.setenv("PATH", str(tmp_path))


def test_a_redis_that_cannot_run_here_says_what_to_install(unusable_redis, tmp_path):
    with pytest.raises(Unavailable, match=r"Unsupported system page size.*install.*valkey-server"):
        find_redis(Settings(), tmp_path)


def test_a_redis_that_cannot_run_here_gives_way_to_one_on_the_path(unusable_redis, tmp_path, cache):
    (tmp_path / "valkey-server").symlink_to(REDIS.fetch(Settings(), cache))
    servers = Servers(
        Settings(NEO4J_URI="bolt://neo4j.invalid", REDIS_URL=None), Home(tmp_path / "home", tmp_path)
    )
    try:
        assert redis.from_url(servers.start().redis_url).ping()
    finally:
        servers.stop()
