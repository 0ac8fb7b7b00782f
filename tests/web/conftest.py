"""One Chromium for the run. Any console error, or request to another host, fails the test that met it."""

import shutil
from urllib.parse import urlencode

import httpx2
import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 30_000
DIARY = [
    ("2024-03-02T09:00:00+00:00", "I live in Leeds."),
    ("2024-03-02T09:05:00+00:00", "The pottery class was wonderful, I loved shaping the clay."),
    ("2024-04-10T23:30:00-08:00", "My dog died today and I feel terrible."),
    ("2024-05-20T08:00:00+01:00", "I moved to Porto."),
    ("2024-05-21T18:00:00+01:00", "Glazed a pottery bowl in blue clay with Marta."),
]


@pytest.fixture(scope="package")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert chromium, "These tests need Chromium on the PATH."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # With no graphics card, WebGL is drawn in software.
        yield playwright.chromium.launch(executable_path=chromium, args=["--enable-unsafe-swiftshader"])


@pytest.fixture
def refusals():
    """The statuses that a test means the daemon to answer with, or `away`. Chromium logs each as an error."""
    return []


@pytest.fixture
def site(url):
    """The address that the browser opens."""
    return url


@pytest.fixture
def zone():
    return "Europe/London"


@pytest.fixture
def page(browser, site, zone, refusals):
    faults = []

    def logged(message):
        meant = ("net::ERR_" if code == "away" else f"status of {code}" for code in refusals)
        if message.type == "error" and not any(words in message.text for words in meant):
            faults.append(f"{message.text} {message.location['url']}")

    size = {"width": 1100, "height": 700}
    with browser.new_context(
        viewport=size, locale="en-GB", timezone_id=zone, reduced_motion="reduce"
    ) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", logged)
        context.on("weberror", lambda raised: faults.append(raised.error.stack))
        context.on("request", lambda sent: sent.url.startswith(f"{site}/") or faults.append(sent.url))
        yield context.new_page()
    assert faults == []


@pytest.fixture
def visit(page, site, token, mind):
    """Signs in with a token, and opens a view of the test's mind."""

    def visit(view="Home", token=token):
        offer = httpx2.post(f"{site}/explorer/code", json={}, headers={"Authorization": f"Bearer {token}"})
        page.goto(f"{site}/?{urlencode({'mind': mind})}#code={offer.json()['code']}")
        page.locator(".ready").wait_for()
        if view != "Home":
            switch(page, view)
        return page

    return visit


def switch(page, view):
    tabs = page.get_by_role("navigation", name="Views")
    if not tabs.get_by_role("link", name=view).is_visible():
        tabs.get_by_role("button", name="More").click()
    tabs.get_by_role("link", name=view).click()
    expect(page).to_have_title(f"{view} · Edward")
    page.locator(".ready").wait_for()


@pytest.fixture
def go(page):
    return lambda view: switch(page, view)


@pytest.fixture
def diary(tell):
    return tell(*({"at": at, "text": text} for at, text in DIARY))
