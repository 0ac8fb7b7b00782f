"""The client against a small HTTP server that can misbehave. test_daemon.py uses the real one."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from edward import limits
from edward.client.connection import Connection
from edward.errors import BadInput, Conflict, EdwardError, NotFound, TooLarge, Unavailable
from edward.home import Home
from edward.runtime.presence import Announcer


class Echo(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.peers.append(self.client_address)
        echo = {"path": self.path, "body": json.loads(body or "null"), "token": self.headers["Authorization"]}
        if self.server.replies:
            self.wfile.write(self.server.replies.pop(0))
            self.close_connection = True
        else:
            self.wfile.write(reply(200, json.dumps(echo)))

    do_POST = do_GET


def reply(status, text):
    return f"HTTP/1.1 {status} X\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode()


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Echo) as server:
        server.peers, server.replies, server.url = [], [], f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("URL", "TOKEN", "NEO4J_URI"):
        monkeypatch.delenv(f"EDWARD_{name}", raising=False)
    return Home(tmp_path / "home", tmp_path / "cache")


@pytest.fixture
def remote(home, server):
    with Connection(home, server.url, "secret") as connection:
        yield connection


def test_with_a_url_nothing_is_started_and_no_proxy_is_used(home, server, monkeypatch):
    monkeypatch.setenv("EDWARD_URL", f"{server.url}/edward/")
    monkeypatch.setenv("EDWARD_TOKEN", "secret")
    monkeypatch.setenv("http_proxy", "http://proxy.invalid")
    echo = Connection(home).call("GET", "/status", {"mind": "a&b é", "at": None})
    assert (echo["path"], echo["token"]) == ("/edward/status?mind=a%26b+%C3%A9", "Bearer secret")
    assert not home.path.exists()


def test_the_url_can_stand_in_the_homes_env_file(home, server):
    home.create()
    (home.path / ".env").write_text(f"EDWARD_URL={server.url}\r\nEDWARD_TOKEN=kept\r\n", encoding="utf-8-sig")
    assert Connection(home).call("GET", "/status")["token"] == "Bearer kept"


def test_threads_share_kept_connections_and_get_their_own_replies(remote, server):
    texts = [f"我 {number} \ud83d" for number in range(200)]
    with ThreadPoolExecutor(4) as pool:
        echoes = list(pool.map(lambda text: remote.call("POST", "/recall", {"query": text}), texts))
    assert [echo["body"]["query"] for echo in echoes] == texts
    assert len(set(server.peers)) <= 4


def test_a_call_that_is_cut_off_is_sent_again_only_where_that_is_safe(remote, server):
    server.replies = [b""]
    assert remote.call("POST", "/capture", {"events": [{"id": "1", "text": "a"}]})["path"] == "/capture"
    server.replies = [b""]
    with pytest.raises(Unavailable, match="broke off"):
        remote.call("POST", "/capture", {"events": [{"text": "a"}]})
    assert len(server.peers) == 3


def test_a_stream_that_ends_early_is_an_error(remote, server):
    server.replies = [reply(200, "a whole export")[:-3]]
    with pytest.raises(Unavailable, match="broke off"):
        list(remote.stream("GET", "/export"))


@pytest.mark.parametrize(
    ("answer", "kind", "message"),
    [
        (reply(404, '{"error": "No such line."}'), NotFound, "No such line."),
        (reply(502, "<html>"), EdwardError, "HTTP status 502"),
        (reply(200, "<html>"), EdwardError, "does not answer as Edward does"),
    ],
)
def test_a_refusal_is_raised_as_one_sentence(remote, server, answer, kind, message):
    server.replies = [answer]
    with pytest.raises(kind, match=message):
        remote.call("GET", "/status")


def test_a_request_past_the_limit_is_not_sent(remote, server):
    with pytest.raises(TooLarge):
        remote.call("POST", "/recall", {"query": "x" * limits.BODY_BYTES})
    assert not server.peers


@pytest.mark.parametrize(
    ("url", "token"),
    [
        ("localhost:3737", "t"),
        ("http://a.invalid:port", "t"),
        ("http://a.invalid", ""),
        ("http://a.invalid", "é"),
    ],
)
def test_a_bad_url_or_token_is_named(home, url, token):
    with pytest.raises(BadInput, match="EDWARD_"):
        Connection(home, url, token).call("GET", "/status")


def test_a_daemon_that_is_away_or_silent_is_named(home):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        connection = Connection(home, f"http://127.0.0.1:{port.getsockname()[1]}", "t", timeout=0.05)
        with pytest.raises(Unavailable, match="cannot be reached"):
            connection.call("GET", "/status")
        port.listen()
        with pytest.raises(Unavailable, match="did not answer in time"):
            connection.call("GET", "/status")


def test_a_stranger_on_a_dead_daemons_port_is_sent_nothing(home, server):
    home.create()
    daemon = Announcer(home)
    daemon.announce(state="ready", url=server.url, token="secret")
    assert Connection(home).call("GET", "/status")["token"] == "Bearer secret"
    left_behind = (home.path / "daemon.json").read_bytes()
    daemon.withdraw()
    (home.path / "daemon.json").write_bytes(left_behind)
    # The start that follows fails early, and its sentence reaches the caller.
    (home.path / ".env").write_text("EDWARD_MOOD_CARRYOVER=2\n")
    with pytest.raises(Unavailable, match=r"^The setting EDWARD_MOOD_CARRYOVER is not valid"):
        Connection(home).call("GET", "/status")
    assert len(server.peers) == 1


def test_a_caller_that_cannot_wait_learns_what_the_start_is_doing(home):
    home.create()
    daemon = Announcer(home)
    daemon.progress("downloading Java", 0.4)
    assert "downloading Java (40%)" in Connection(home).waiting_for()
    with pytest.raises(Unavailable, match="downloading Java"):
        Connection(home, wait=0).call("GET", "/status")
    daemon.announce(state="ready")
    assert Connection(home).waiting_for() is None


def test_an_older_client_uses_a_newer_daemon_as_it_is(home, server):
    home.create()
    daemon = Announcer(home)
    daemon.announce(state="ready", url=server.url, token="secret", version="10.0.0")
    assert Connection(home, wait=0).call("GET", "/status")["token"] == "Bearer secret"


def test_a_daemon_on_another_store_than_the_settings_name_is_not_written_to(home, server, monkeypatch):
    home.create()
    daemon = Announcer(home)
    daemon.announce(state="ready", url=server.url, servers={"neo4j_uri": "bolt://one.invalid"})
    monkeypatch.setenv("EDWARD_NEO4J_URI", "bolt://two.invalid")
    with pytest.raises(Conflict, match="edward restart"):
        Connection(home).call("POST", "/capture", {"events": []})


def test_the_client_imports_nothing_heavy():
    program = "import sys, edward.client.connection; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert not modules & {"numpy", "pydantic", "neo4j", "redis", "psutil", "rich", "asyncio", "subprocess"}
