"""Back and reload, and what a view shows when its lines change under it."""

from playwright.sync_api import expect

from tests.web.steps import button, search


def test_a_source_opens_in_its_moment_and_back_returns_to_the_answer(visit, tell):
    tell(
        *(f"Rang stall {number}" for number in range(70)), "My locker code is 1188", at="2024-01-05T09:00:00Z"
    )
    page = visit("Search")
    search(page, "zzqxv")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    page.get_by_text("Narrow the search").click()
    page.get_by_label("Speaker").fill("You")
    search(page, "What is my locker code?")
    page.locator(".answer .source a").first.click()
    expect(page.locator(".sought")).to_contain_text("My locker code is 1188")
    expect(page.locator(".sought")).to_be_in_viewport()
    page.go_back()
    page.reload()
    expect(page.locator(".answer")).to_contain_text("1188")
    expect(page.get_by_label("Speaker")).to_have_value("You")
    expect(page.get_by_role("listitem").first).to_contain_text("locker")
    assert "locker" not in page.url
    page.go_back()
    expect(page.get_by_label("Search or ask")).to_have_value("zzqxv")


def test_dates_are_typed_without_an_error_and_outlast_a_reload(visit, diary):
    page = visit("Timeline")
    page.get_by_label("From").fill("2024-04-01")
    page.get_by_label("To", exact=True).press_sequentially("05052024", delay=20)
    expect(page.locator(".day")).to_have_text(["10 Apr 2024Wednesday"])
    page.reload()
    expect(page.get_by_label("To", exact=True)).to_have_value("2024-05-05")
    expect(page.locator(".day")).to_have_text(["10 Apr 2024Wednesday"])


def test_lines_either_side_of_midnight_stand_under_their_own_days(visit, tell):
    tell(
        {"text": "Still up", "at": "2024-03-01T23:50:00+09:00"},
        {"text": "Bed", "at": "2024-03-02T00:10:00+09:00"},
    )
    page = visit("Timeline")
    expect(page.locator(".day, .opening")).to_have_text(
        ["2 Mar 2024Saturday", "Bed", "1 Mar 2024Friday", "Still up"]
    )


def test_forgetting_a_moments_first_line_by_keyboard_leaves_the_rest_and_the_focus(visit, diary, refusals):
    refusals.append(404)
    page = visit()
    page.locator(".recent .gist").last.click()
    button(page, "Forget line").first.press("Enter")
    button(page.get_by_role("dialog"), "Forget").press("Enter")
    rest = ["The pottery class was wonderful, I loved shaping the clay."]
    expect(page.locator(".said")).to_have_text(rest)
    expect(page.locator(".page :focus")).to_have_count(1)
    page.reload()
    expect(page.locator(".said")).to_have_text(rest)


def test_a_view_that_fails_says_so_and_can_be_tried_again(visit, diary, refusals):
    refusals.append(503)
    page = visit()
    page.route("**/profile?*", lambda route: route.fulfill(status=503, json={"error": "Neo4j is starting."}))
    page.get_by_role("link", name="Profile").click()
    expect(page.get_by_role("alert")).to_have_text("Neo4j is starting.")
    page.unroute("**/profile?*")
    button(page, "Try again").click()
    expect(page.locator(".value", has_text="Porto")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_an_answer_leads_with_its_value_marks_it_and_keeps_to_the_dates(visit, tell, refusals):
    refusals.append(400)
    tell("My locker code is 1188", at="2024-01-05")
    tell("My locker code is now 7301", at="2024-06-05")
    page = visit("Search")
    search(page, "What is my locker code?")
    expect(page.locator(".answer .short")).to_have_text("7301")
    expect(page.locator(".answer mark")).to_have_text(["7301", "1188"])
    expect(page.locator(".answer .replaced")).to_contain_text("1188")
    page.get_by_text("Narrow the search").click()
    page.get_by_label("From").fill("2024-04-01")
    page.get_by_label("To", exact=True).fill("2024-03-01")
    button(page, "Ask").click()
    expect(page.get_by_role("alert")).to_have_text("The From date is later than the To date.")
    page.get_by_label("From").fill("2024-01-01")
    button(page, "Ask").click()
    expect(page.locator(".answer .short")).to_have_text("1188")
    search(page, "What is my blood type?")
    expect(page.locator(".answer")).to_contain_text("Not known")
