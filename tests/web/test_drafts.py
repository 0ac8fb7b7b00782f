import pytest
from playwright.sync_api import expect

from tests.web.steps import button, in_storage


def test_a_draft_outlasts_a_change_of_view_and_a_reload_and_goes_when_stored(visit, go, call, diary):
    page = visit()
    page.get_by_label("What to remember").fill("Half a thought")
    go("Timeline")
    page.locator("summary").first.click()
    button(page, "Edit line").click()
    expect(page.get_by_label("Speaker")).to_have_value("You")
    expect(page.get_by_label("Time", exact=True)).to_have_value("18:00")
    page.get_by_label("Text").fill("Glazed a jug")
    page.get_by_label("Time", exact=True).fill("19:30")
    page.reload()
    expect(page.get_by_text("Unsaved edit")).to_be_visible()
    button(page, "Edit line").click()
    expect(page.get_by_label("Text")).to_have_value("Glazed a jug")
    button(page, "Save").click()
    expect(page.locator(".said")).to_have_text(["Glazed a jug"])
    assert call("GET /lines")["lines"][0]["at"] == "2024-05-21T19:30:00+01:00"
    assert "Glazed" not in in_storage(page)
    go("Home")
    expect(page.get_by_label("What to remember")).to_have_value("Half a thought")


@pytest.mark.parametrize("zone", ["Pacific/Chatham"])
def test_lines_sent_during_a_slow_save_stay_apart_and_keep_the_browsers_zone(visit, call):
    page, held = visit(), []
    page.route("**/capture", lambda route: held.append(route), times=1)
    for text in ("First", "Second"):
        page.get_by_label("What to remember").fill(text)
        page.keyboard.press("Enter")
    page.keyboard.type("Thi")
    expect(page.locator(".waiting")).to_have_count(2)
    held[0].continue_()
    expect(page.locator(".waiting")).to_have_count(0)
    expect(page.get_by_label("What to remember")).to_have_value("Thi")
    lines = call("GET /lines", oldest_first=True)["lines"]
    assert [(line["text"], line["at"][-3:]) for line in lines] == [("First", ":45"), ("Second", ":45")]


def test_a_refused_line_says_why_in_plain_words_and_comes_back(visit, refusals):
    refusals.append(400)
    page = visit()
    page.get_by_label("Path").check()
    page.get_by_label("What to remember").fill("Home")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Not saved. A path needs two or more steps")
    button(page, "Change it").click()
    expect(page.get_by_label("What to remember")).to_have_value("Home")


def test_a_long_entry_is_written_for_an_earlier_day(visit, call):
    page = visit("Write")
    page.get_by_label("Entry").fill("Rain all day.\n\nWe stayed in.")
    page.get_by_label("Date").fill("2024-02-29")
    page.reload()
    button(page, "Save entry").click()
    expect(page.get_by_text("Remembered.")).to_be_visible()
    [line] = call("GET /lines")["lines"]
    assert (line["text"], line["at"]) == ("Rain all day.\n\nWe stayed in.", "2024-02-29")
    assert "draft" not in in_storage(page)
