"""Redis stands for both servers here, as it starts at once. tests/server/test_daemon.py covers Neo4j."""

import os
import queue
import signal
import socket
from urllib.parse import urlsplit

import psutil
import pytest
import redis

from edward.config import Settings
from edward.errors import Unavailable
from edward.home import Home
from edward.runtime.child import Child
from edward.runtime.folders import redis_folder
from edward.runtime.servers import Servers

OWN_REDIS = Settings(NEO4J_URI="bolt://neo4j.invalid", REDIS_URL=None)


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home", Home.from_env().cache)
    yield home
    Child(redis_folder(home)).stop()


def test_redis_wants_its_password_and_keeps_its_address(home):
    servers = Servers(OWN_REDIS, home)
    url = servers.start().redis_url
    with pytest.raises(redis.AuthenticationError):
        redis.Redis("127.0.0.1", urlsplit(url).port, retry=None).ping()
    pid = servers.pids()["redis"]
    servers.stop()
    assert not psutil.pid_exists(pid)
    assert servers.start().redis_url == url
    assert redis.from_url(url).ping()
    servers.stop()


def test_a_port_that_a_stranger_took_is_given_up(home):
    servers = Servers(OWN_REDIS, home)
    port = urlsplit(servers.start().redis_url).port
    servers.stop()
    with socket.create_server(("127.0.0.1", port)):
        assert redis.from_url(servers.start().redis_url).ping()
    servers.stop()


def test_an_orphan_is_adopted_unless_it_was_set_up_otherwise(home):
    def orphan():
        servers = Servers(OWN_REDIS, home)
        servers.launch()
        return servers.pids()["redis"]

    first = orphan()
    assert orphan() == first
    (redis_folder(home) / "password").write_text("another")
    assert orphan() != first


def test_an_orphan_is_ended_once_the_user_brings_a_server_of_their_own(home):
    Servers(OWN_REDIS, home).launch()
    pid = Child(redis_folder(home)).pid
    Servers(Settings(NEO4J_URI="bolt://neo4j.invalid", REDIS_URL="redis://redis.invalid"), home).start()
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_a_server_that_cannot_come_back_is_reported_lost(home):
    lost = queue.Queue()
    servers = Servers(OWN_REDIS, home, on_lost=lost.put)
    servers.start()
    (redis_folder(home) / "redis.conf").unlink()
    (redis_folder(home) / "redis.conf").mkdir()
    os.kill(servers.pids()["redis"], signal.SIGKILL)
    assert isinstance(lost.get(timeout=30), Unavailable)
    servers.stop()


def test_a_disk_that_is_nearly_full_is_refused_before_anything_starts(home):
    with pytest.raises(Unavailable, match=r"has \d+ MB free, and Edward needs"):
        Servers(Settings(NEO4J_URI=None, MIN_FREE_DISK_MB=10**12), home).start()
    assert not list(home.path.iterdir())
