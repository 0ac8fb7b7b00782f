"""An answer that a language model writes, with a stand-in for the model's server."""

import pytest
from playwright.sync_api import expect

from tests.answer.conftest import StandIn
from tests.serving import running
from tests.web.steps import button, search


@pytest.fixture
def model():
    with running(StandIn()) as server:
        yield server


@pytest.fixture
def site(open_brain, serve, model):
    with open_brain(LLM_URL=model.url, LLM_MODEL="small") as brain, serve(brain) as url:
        yield url


def test_a_written_answer_cites_sources_that_open_and_a_failed_model_is_explained(visit, tell, model):
    tell("My locker code is 1188", at="2024-01-05")
    model.pieces = ["Your locker code ", "is 1188 [1]."]
    page = visit("Search")
    search(page, "What is my locker code?")
    expect(page.locator(".answer .text")).to_have_text("Your locker code is 1188 [1].")
    expect(page.locator(".answer")).to_contain_text("written by small")
    page.get_by_role("link", name="[1]").click()
    expect(page.locator(".sought")).to_contain_text("My locker code is 1188")
    page.go_back()
    model.status = 400
    button(page, "Ask again").click()
    now = page.locator(".answer:not(.earlier)")
    expect(now.locator(".problem")).to_contain_text("language model")
    expect(now).to_contain_text("1188")
