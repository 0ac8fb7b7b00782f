"""People, the calendar, a day, a month and notes."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.web.steps import button, search


def test_a_name_in_a_line_leads_to_its_page_where_it_is_merged_and_split(visit, go, tell, call, diary):
    tell("My sister Marta rang.", "Had lunch with my friend Beatriz.", at="2024-06-01")
    page = visit("Search")
    search(page, "pottery bowl")
    page.locator(".said").get_by_role("link", name="Marta").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Marta")
    expect(page.locator("main")).to_contain_text("My sister Marta rang.")
    assert "Marta" not in page.url
    go("People")
    page.get_by_role("link", name="Beatriz").click()
    button(page, "Merge").click()
    page.get_by_label("Is the same as").fill("Marta")
    button(page.get_by_role("dialog"), "Merge").click()
    expect(page.get_by_text("3 lines · also")).to_be_visible()
    button(page, "Split").click()
    button(page.get_by_role("dialog"), "Split").click()
    expect(page.get_by_text("now stands alone")).to_be_visible()
    people = call("GET /entities", kind="person")["entities"]
    assert {one["name"]: one["lines"] for one in people} == {"Marta": 2, "Beatriz": 1}


def test_the_calendar_leads_by_keyboard_to_a_day_and_on_to_its_month(visit, diary):
    page = visit("Timeline")
    page.get_by_role("link", name="Calendar").click()
    expect(page.locator(".days a")).to_have_count(4)
    expect(page.get_by_role("link", name="10 Apr 2024: 1 line, mood low")).to_be_visible()
    page.get_by_role("link", name="20 May 2024").press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".reading .said")).to_have_text(["Glazed a pottery bowl in blue clay with Marta."])
    page.get_by_role("link", name="May 2024", exact=True).click()
    page.reload()
    expect(page.get_by_text("2 lines on 2 days")).to_be_visible()
    expect(page.locator("section", has_text="What changed")).to_contain_text("Porto")


def test_home_shows_this_day_in_earlier_years_what_lies_ahead_and_a_range_of_mood(page, visit, tell):
    today = date.fromisoformat(page.evaluate("new Date().toLocaleDateString('sv')"))
    soon = today + timedelta(days=5)
    tell("Planted the pear tree.", at=today.replace(year=today.year - 4).isoformat())
    tell(f"The dentist is booked for {soon.day} {soon:%B %Y}.", at=(today - timedelta(days=2)).isoformat())
    tell("A quiet day.", at=(today - timedelta(days=20)).isoformat())
    visit()
    expect(page.locator("section", has_text="On this day")).to_contain_text("Planted the pear tree")
    expect(page.locator("section", has_text="Ahead")).to_contain_text("dentist")
    expect(page.locator(".plot circle")).to_have_count(3)
    page.get_by_label("Month", exact=True).check()
    page.reload()
    expect(page.locator(".plot circle")).to_have_count(2)


def test_notes_stand_by_project_with_what_each_replaced_and_can_be_retired(visit, call, tell):
    turns = [
        ("user", "We will use BullMQ for background jobs."),
        ("assistant", "Background jobs now run on BullMQ."),
    ]
    turns += [
        ("user", "Rip out BullMQ and move to pg-boss"),
        ("assistant", "Background jobs now run on pg-boss."),
    ]
    tell(
        *({"speaker": speaker, "text": text} for speaker, text in turns), project="/code/shop", episode="one"
    )
    old = call("POST /notes", text="Deploy with Ansible", project="/code/shop")
    call("POST /notes", text="Deploy with Terraform", project="/code/shop", replaces=old["id"])
    call("POST /notes", text="Keep posts short", project="/code/blog", kind="preference")
    page = visit("Notes")
    expect(page.locator("main h2")).to_have_text(["/code/blog", "/code/shop"])
    expect(page.locator(".note", has_text="Terraform").locator(".said")).to_have_text(
        ["Deploy with Terraform", "Deploy with Ansible"]
    )
    expect(page.locator(".note", has_text="pg-boss").locator(".source")).to_contain_text("We will use BullMQ")
    page.get_by_label("Project").select_option("/code/blog")
    expect(page.locator(".note")).to_have_count(1)
    button(page, "Retire").click()
    expect(page.get_by_text("No notes yet")).to_be_visible()
    assert [note["text"] for note in call("GET /notes", state="retired")["notes"]] == ["Keep posts short"]
