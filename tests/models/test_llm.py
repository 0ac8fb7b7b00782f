import json
import os
import socket
import socketserver
import sys
import time
from contextlib import closing
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest
from click.testing import CliRunner

from edward.cli import root
from edward.config import Settings
from edward.errors import BadInput, Unavailable
from edward.home import Home
from edward.models import llm_setup
from edward.models.llm import LanguageModel
from edward.runtime.child import Child
from edward.runtime.folders import llama_folder, stop_strays
from edward.runtime.llama import LLAMA
from tests.serving import running

HELLO = [{"role": "user", "content": "hello"}]
# Takes llama-server's options, is still loading when first asked, and answers only to its key.
LLAMA_SERVER = r"""
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
option = dict(zip(sys.argv, sys.argv[1:]))
assert open(option["--model"]).read() == "weights" and option["--host"] == "127.0.0.1"
health = [503]
class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(health.pop() if health else 200)
        self.end_headers()
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        key = open(option["--api-key-file"]).read().strip()
        self.send_response(500 if health or self.headers["Authorization"] != f"Bearer {key}" else 200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(b'data: {"choices": [{"delta": {"content": "Hi"}}]}\n\ndata: [DONE]\n\n')
HTTPServer(("127.0.0.1", int(option["--port"])), Handler).serve_forever()
"""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200 if self.path in self.server.pages else 404)
        self.end_headers()
        self.wfile.write(json.dumps(self.server.pages.get(self.path)).encode())

    def do_POST(self):
        server = self.server
        server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        status, retry_after = server.refusals.pop(0) if server.refusals else (200, None)
        self.send_response(status)
        self.send_header("Content-Type", "text/event-stream")
        if retry_after:
            self.send_header("Retry-After", retry_after)
        self.end_headers()
        choices = [
            *({"delta": {"content": each}} for each in server.pieces),
            {"finish_reason": server.reason},
        ]
        events = [*(json.dumps({"choices": [choice]}) for choice in choices), "[DONE]"]
        self.wfile.write("".join(f"data: {event}\n\n" for event in events).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with running(ThreadingHTTPServer(("127.0.0.1", 0), Handler)) as server:
        server.pieces, server.reason, server.refusals, server.requests, server.pages = (
            ["Hi"],
            "stop",
            [],
            [],
            {},
        )
        server.url = f"http://127.0.0.1:{server.server_port}"
        yield server


def model_at(url, **settings):
    return LanguageModel(Settings(LLM_URL=url, LLM_MODEL="small", **settings))


@pytest.mark.parametrize(
    "pieces",
    [
        ["<think>Is it 12?</think>\n\nIt is 7 < 9."],
        list("\n<think>Is it 12?</think>\n\nIt is 7 < 9."),
        ["<thinking>Is it", " 12?</thinking>It is ", "7 < 9."],
        [[{"type": "thinking", "thinking": [{"type": "text", "text": "Is it 12?"}]}], None, "It is 7 < 9."],
        [[{"type": "text", "text": "It is "}, {"type": "text", "text": "7 < 9."}]],
    ],
)
def test_only_the_answer_is_passed_on(server, pieces):
    server.pieces = pieces
    assert "".join(model_at(server.url).stream(HELLO)) == "It is 7 < 9."


@pytest.mark.parametrize("written", ["<", "<b>7</b>", "The tag is <think>, closed by </think>."])
def test_an_answer_that_only_looks_like_reasoning_is_whole(server, written):
    server.pieces = list(written)
    assert model_at(server.url).complete(HELLO) == written


def test_reasoning_with_a_tag_missing_is_never_taken_for_the_answer(server):
    server.pieces = ["<think>Is it 12?"]
    with pytest.raises(Unavailable, match="nothing but its reasoning"):
        model_at(server.url).complete(HELLO)
    server.pieces = ["Is it 12?\n</", "think>\nIt is 7."]
    assert model_at(server.url).complete(HELLO) == "It is 7."
    with pytest.raises(Unavailable, match="mixes reasoning"):
        list(model_at(server.url).stream(HELLO))


@pytest.mark.parametrize(
    ("reason", "cause"), [("length", "length limit"), ("content_filter", "filter"), ("error", "an error")]
)
def test_half_a_reply_is_a_failure(server, reason, cause):
    server.reason = reason
    with pytest.raises(Unavailable, match=cause):
        model_at(server.url).complete(HELLO)


def test_a_busy_server_is_asked_again_after_the_wait_that_it_names(server, monkeypatch):
    waits = []
    monkeypatch.setattr("edward.models.llm.sleep", waits.append)
    server.refusals = [(429, "7"), (503, formatdate(time.time() + 30, usegmt=True)), (503, None)]
    assert model_at(server.url).complete(HELLO) == "Hi"
    assert waits == [7, pytest.approx(30, abs=10), 2]


@pytest.mark.parametrize(("refusals", "tries"), [([(429, "3600")], 1), ([(503, "0")] * 9, 5)])
def test_a_server_that_stays_busy_is_named_as_busy(server, refusals, tries):
    server.refusals = refusals
    with pytest.raises(Unavailable, match="busy"):
        model_at(server.url).complete(HELLO)
    assert len(server.requests) == tries


class RefusingSocks(socketserver.BaseRequestHandler):
    def handle(self):
        self.request.recv(99)
        self.request.sendall(b"\5\0")
        self.server.asked = self.request.recv(99)
        self.request.sendall(b"\5\2\0\1" + bytes(6))


def test_a_socks_proxy_is_used_for_https_alone_and_its_refusal_is_named(server, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    secure = model_at(server.url.replace("http", "https"))
    with running(socketserver.TCPServer(("127.0.0.1", 0), RefusingSocks)) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        assert model_at(server.url).complete(HELLO) == "Hi"
        with pytest.raises(Unavailable, match="proxy did not connect"):
            secure.complete(HELLO)
        assert proxy.asked.endswith(socket.inet_aton("127.0.0.1") + server.server_port.to_bytes(2))
        monkeypatch.setenv("ALL_PROXY", f"socks4://127.0.0.1:{proxy.server_address[1]}")
        with pytest.raises(Unavailable, match="proxy variable"):
            secure.complete(HELLO)


@pytest.fixture
def own_home(tmp_path):
    """A home whose cache holds a stand-in for llama.cpp."""
    home = Home(tmp_path / "home", tmp_path / "cache")
    program = LLAMA.folder(home.cache) / LLAMA.executable
    program.parent.mkdir(parents=True)
    (tmp_path / "server.py").write_text(LLAMA_SERVER)
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{tmp_path / "server.py"}" "$@"\n')
    program.chmod(0o700)
    (LLAMA.folder(home.cache) / "complete").touch()
    (tmp_path / "tiny.gguf").write_text("weights")
    yield home
    stop_strays(home)


def own_model(home, idle=60):
    return LanguageModel.configured(
        Settings(LLM_FILE=home.path.parent / "tiny.gguf", LLM_IDLE_SECONDS=idle), home
    )


def server_pid(home):
    return Child(llama_folder(home)).pid


def wait_until_stopped(home):
    deadline = time.monotonic() + 30
    while server_pid(home):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_edwards_own_server_starts_when_asked_and_stops_when_idle_but_not_in_a_reply(own_home):
    with closing(own_model(own_home, idle=0.05)) as model:
        assert server_pid(own_home) is None
        reply = model.stream(HELLO)
        assert next(reply) == model.complete(HELLO) == "Hi"
        time.sleep(0.3)
        assert server_pid(own_home)
        list(reply)
        wait_until_stopped(own_home)
        assert model.complete(HELLO) == "Hi"


def test_a_killed_server_comes_back_and_closing_ends_it(own_home):
    with closing(own_model(own_home)) as model:
        model.complete(HELLO)
        psutil.Process(server_pid(own_home)).kill()
        wait_until_stopped(own_home)
        assert model.complete(HELLO) == "Hi"
        assert server_pid(own_home)
    assert server_pid(own_home) is None


def test_a_server_that_a_killed_daemon_left_is_stopped_with_the_other_strays(own_home):
    with closing(own_model(own_home)) as model:
        model.complete(HELLO)
        assert stop_strays(own_home)
        assert server_pid(own_home) is None


def test_missing_weights_name_the_command_that_fetches_them(own_home, tmp_path):
    (tmp_path / "tiny.gguf").unlink()
    with pytest.raises(Unavailable, match="edward llm setup"):
        own_model(own_home).complete(HELLO)


@pytest.fixture
def llm(own_home, server, monkeypatch):
    """Runs `edward llm`, which looks for servers at the stand-in's address alone."""
    monkeypatch.setattr(llm_setup, "USUAL_ADDRESSES", {server.url: "LM Studio"})
    environment = {"EDWARD_HOME": str(own_home.path), "EDWARD_CACHE": str(own_home.cache), "EDWARD_URL": None}

    def run(*words, **variables):
        words = ["llm", *map(str, words)]
        return CliRunner().invoke(root, words, env=environment | variables, catch_exceptions=False).stdout

    return run


def test_setup_takes_a_local_chat_model_of_a_running_ollama_and_off_undoes_it(llm, own_home, server):
    models = [{"name": "big:cloud"}, {"name": "alias", "remote_host": "elsewhere"}, {"name": "all-embed:v1"}]
    server.pages["/api/tags"] = {"models": [*models, {"name": "small:3b"}]}
    own_home.create()
    own_home.env_file.write_text(
        "\ufeffEDWARD_LLM_KEY=for-another\n# mine\nEDWARD_PORT=4000", encoding="utf-8"
    )
    with pytest.raises(BadInput, match="Use small:3b, which Ollama runs"):
        llm("setup")
    assert server.requests == []
    llm("setup", "--yes")
    assert json.loads(llm("--json")) == {
        "model": "small:3b",
        "url": f"{server.url}/v1",
        "file": None,
        "pid": None,
    }
    llm("off")
    assert own_home.env_file.read_text(encoding="utf-8-sig").strip() == "# mine\nEDWARD_PORT=4000"
    assert "No language model" in llm()


def test_setup_takes_the_named_model_of_lm_studio_and_saves_nothing_that_fails(llm, own_home, server):
    server.pages = {"/api/tags": {"error": "Unexpected"}, "/v1/models": {"data": [{"id": "a"}, {"id": "b"}]}}
    with pytest.raises(BadInput, match="Models found: a, b"):
        llm("setup", "--model", "c", "--yes")
    server.refusals = [(500, None)]
    with pytest.raises(Unavailable):
        llm("setup", "--model", "b", "--yes")
    assert own_home.saved_settings() == {}
    assert "written by b at" in llm("setup", "--model", "b", "--yes")


def test_with_no_server_setup_asks_before_it_downloads(llm, own_home):
    with pytest.raises(BadInput, match=r"Download Qwen.*2\.5 GB.*Nothing was changed"):
        llm("setup")
    assert not llm_setup.downloads_folder(own_home.cache).exists()


def test_setup_runs_the_users_own_file_and_deleting_the_downloads_spares_it(llm, own_home, tmp_path):
    assert "tiny, which Edward runs" in llm("setup", "--model", tmp_path / "tiny.gguf", "--yes")
    llm("off", "--delete", "--yes")
    assert (tmp_path / "tiny.gguf").exists() and not LLAMA.is_installed(own_home.cache)


def test_setup_refuses_what_would_not_work(llm, own_home, tmp_path):
    with pytest.raises(BadInput, match="EDWARD_LLM_MODEL, which wins"):
        llm("setup", "--yes", EDWARD_LLM_MODEL="other")
    with pytest.raises(BadInput, match="neither a file nor a name"):
        llm("setup", "--model", "a/b/../c.gguf", "--yes")
    (tmp_path / "tiny.gguf").write_text("not weights")
    with pytest.raises(Unavailable, match="says why"):
        llm("setup", "--model", tmp_path / "tiny.gguf", "--yes")
    assert own_home.saved_settings() == {}
    assert not llm_setup.is_loopback("http://127.0.0.1.example.invalid")
