"""The page while its daemon stops and starts, with the daemon's usual port taken."""

import socket
from contextlib import ExitStack
from threading import Thread

import pytest
from playwright.sync_api import expect

from edward.config import Settings
from edward.home import Home
from edward.server.app import create_app
from edward.server.listener import Listener
from tests.web.steps import button, in_storage, upload


class Daemon:
    def __init__(self, open_brain, settings, home, token):
        self._open_brain, self._settings, self._home, self._token = open_brain, settings, home, token
        self._running = ExitStack()

    def start(self):
        app = create_app(self._running.enter_context(self._open_brain()), self._settings, self._token)
        listener = Listener(app, self._settings, self._home, on_drain=lambda: None)
        serving = Thread(target=listener.serve_until_stopped)
        serving.start()
        self._running.callback(serving.join)
        self._running.callback(setattr, listener, "should_exit", True)
        self.url = listener.url

    def stop(self):
        self._running.close()


@pytest.fixture
def daemon(open_brain, tmp_path, token, refusals):
    refusals.append("away")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        daemon = Daemon(open_brain, Settings(PORT=taken.getsockname()[1]), Home(tmp_path, tmp_path), token)
        daemon.start()
        yield daemon
        daemon.stop()


@pytest.fixture
def site(daemon):
    return daemon.url


def test_a_tab_carries_on_after_a_restart_and_loses_nothing(visit, go, daemon, call):
    page = visit("Files")
    daemon.stop()
    expect(page.locator(".notice")).to_contain_text("Edward is not answering")
    upload(page, "notes.csv", "date,text\n2024-03-04,Sailed\n")
    expect(page.locator(".importing")).to_contain_text("Edward is not answering")
    page.get_by_role("link", name="Home").click()
    box = page.get_by_label("What to remember")
    box.fill("Said while it was away")
    box.press("Enter")
    box.fill("Half a thought")
    expect(page.locator(".waiting")).to_contain_text("It is saved when Edward is back")

    daemon.start()
    expect(page.get_by_text("1 line in 1 Moment")).to_be_visible()
    expect(page.locator(".notice")).to_be_empty()
    expect(box).to_have_value("Half a thought")
    assert [line["text"] for line in call("GET /lines")["lines"]] == ["Said while it was away"]
    assert "while it was away" not in in_storage(page)
    go("Files")
    button(page, "Try again").click()
    expect(page.get_by_text("Found 1 line")).to_be_visible()

    daemon.stop()
    button(page, "Sign out").click()
    button(page.get_by_role("dialog"), "Sign out").click()
    expect(page.get_by_role("heading", name="Sign in to Edward")).to_be_visible()
    assert in_storage(page) == "{}"
