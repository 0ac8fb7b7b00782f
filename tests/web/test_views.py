import json
import re

from playwright.sync_api import expect

from tests.web.steps import button, search

VIEWS = ("Search", "People", "Write", "Timeline", "Graph", "Profile", "Files", "Home")


def test_an_empty_mind_says_what_to_do_and_takes_a_line_and_a_path(visit, go, call):
    page = visit()
    expect(page.get_by_role("heading", name="Write a line")).to_be_visible()
    for view in VIEWS:
        go(view)
    assert call("GET /status")["revision"] == 0
    page.get_by_label("What to remember").fill("Baked sourdough bread with rye flour")
    page.keyboard.press("Enter")
    expect(page.get_by_text("1 line in 1 Moment")).to_be_visible()
    page.get_by_label("Path").check()
    page.get_by_label("What to remember").fill("Home -> Park -> Lake")
    button(page, "Remember").click()
    expect(page.get_by_text("Path learned.")).to_be_visible()
    assert call("GET /paths")["paths"][0]["steps"] == ["Home", "Park", "Lake"]
    button(page, "Sleep").click()
    expect(page.locator(".region").first).to_contain_text(re.compile("sourdough|bread|rye|park|lake", re.I))


def test_the_mood_chart_leads_to_the_moment_behind_a_day_by_keyboard(visit, diary):
    page = visit()
    page.locator(".plot circle").last.focus()
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    # It was said at 23:30−08:00, which is the next day in most of the world.
    expect(page.locator(".day")).to_have_text(["10 Apr 2024Wednesday"])
    expect(page.locator(".said")).to_have_text(["My dog died today and I feel terrible."])


def test_a_line_from_elsewhere_appears_and_the_switcher_keeps_minds_apart(visit, tell, mind):
    tell("A note about volcanoes", mind=f"{mind}-b")
    page = visit("Timeline")
    tell("A note about glaciers")
    expect(page.locator(".opening")).to_have_text(["A note about glaciers"])
    page.get_by_label("Mind").select_option(f"{mind}-b")
    expect(page.locator(".opening")).to_have_text(["A note about volcanoes"])


def test_the_timeline_edits_pins_and_forgets_only_when_confirmed(visit, call, diary, refusals):
    refusals.append(404)  # for a Moment that goes while the view asks for its lines
    page = visit("Timeline")
    dialog, oldest = page.get_by_role("dialog"), page.locator(".moment").last
    oldest.locator("summary").click()
    button(oldest, "Edit line").first.click()
    dialog.get_by_label("Text").fill("I live in York.")
    button(dialog, "Save").click()
    expect(oldest.locator(".said").first).to_have_text("I live in York.")
    button(oldest, "Pin").click()
    expect(oldest).to_contain_text("Pinned")

    button(oldest, "Forget line").last.click()
    page.keyboard.press("Enter")
    expect(dialog).to_have_count(0)
    assert call("GET /status")["lines"] == 5
    button(oldest, "Forget line").last.click()
    button(dialog, "Forget").click()
    expect(oldest.locator(".said")).to_have_text(["I live in York."])
    button(oldest, "Forget Moment").click()
    button(dialog, "Forget").click()
    expect(page.locator(".moment")).to_have_count(3)
    assert {line["id"] for line in call("GET /lines")["lines"]} == set(diary[2:])


def test_forgetting_a_message_offers_to_forget_the_reply_that_repeats_it(visit, call, tell, refusals):
    # The view may still be asking for the Moment's lines when the last of them goes.
    refusals.append(404)
    tell("My pin is 4417", {"text": "Noted: 4417", "speaker": "assistant"})
    page = visit("Timeline")
    page.locator(".moment summary").click()
    button(page, "Forget line").first.click()
    button(page.get_by_role("dialog"), "Forget").click()
    offer = page.get_by_role("dialog", name="Forget the reply too?")
    expect(offer).to_contain_text("Noted: 4417")
    button(offer, "Forget the reply").click()
    expect(page.locator(".moment")).to_have_count(0)
    assert call("GET /status")["lines"] == 0


def test_a_refused_edit_says_why_and_keeps_what_was_typed(visit, diary, refusals):
    refusals.append(400)
    page = visit("Timeline")
    page.locator("summary").first.click()
    button(page, "Edit line").click()
    page.get_by_label("Text").fill("Much careful rewriting")
    page.get_by_label("Speaker").fill("x" * 2000)
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("The speaker is longer than the limit")
    expect(page.get_by_label("Text")).to_have_value("Much careful rewriting")


def test_a_result_shows_why_it_ranked_and_what_was_said_around_it(visit, call, diary):
    page = visit("Search")
    search(page, "pottery class")
    best = page.get_by_role("listitem").first
    expect(best).to_contain_text("2 Mar 2024 · 9:05")
    expect(best.locator("mark")).to_have_text(["pottery", "class"])
    button(best, "Why this ranked").click()
    expect(best).to_contain_text("It holds “pottery”, “class”.")
    button(best, "Context").click()
    expect(best).to_contain_text("I live in Leeds.")
    assert "pottery" not in page.url
    call("POST /forget", ids=diary[:1])
    expect(page.locator("main")).not_to_contain_text("Leeds")


def test_asking_again_sets_two_answers_side_by_side_until_a_source_is_forgotten(visit, go, tell, call):
    tell("My locker code is 1188", at="2024-01-05")
    page = visit("Search")
    search(page, "What is my locker code?")
    expect(page.locator(".answer .short")).to_contain_text(["1188"])
    newer = tell("My locker code is now 7301", at="2024-06-05")
    go("Search")
    page.get_by_role("button", name="What is my locker code?").click()
    expect(page.locator(".answer .short")).to_contain_text(["1188", "7301"])
    expect(page.locator(".answer")).to_contain_text(["Revision 2", "Revision 3"])
    expect(page.get_by_text("The answer has changed · 1 new source")).to_be_visible()
    call("POST /forget", ids=newer)
    expect(page.locator("body")).not_to_contain_text("7301")


def test_the_profile_shows_history_and_takes_verdicts_on_proposals(visit, call, diary):
    for statement in ("Makes pottery", "Dislikes clay"):
        call("POST /facts/propose", text=statement, sources=diary[1:2])
    page = visit("Profile")
    city = page.locator(".slot", has_text="City")
    expect(city.locator("summary")).to_have_text(["Portosince 20 May 2024", "Leeds2 Mar 2024 to 20 May 2024"])
    city.locator(".value", has_text="Porto").click()
    expect(city.get_by_text("I moved to Porto.")).to_be_visible()
    button(page.locator(".proposal", has_text="Makes pottery"), "Accept").click()
    expect(page.locator(".proposal")).to_have_count(1)
    button(page, "Reject").click()
    expect(page.locator(".proposal")).to_have_count(0)
    expect(page.locator(".slot", has_text="Accepted").locator(".value")).to_have_text(["Makes pottery"])


def chat(size):
    events = (
        {"text": f"Boat {n} sailed", "speaker": ("Ana", "Ben")[n % 2], "at": "2024-03-01"}
        for n in range(size)
    )
    return {
        "name": "chat.jsonl",
        "mimeType": "text/plain",
        "buffer": "\n".join(map(json.dumps, events)).encode(),
    }


def test_a_file_is_previewed_imported_and_downloaded_again(visit, call):
    page = visit("Files")
    page.locator("[type=file]").set_input_files(chat(4))
    page.get_by_label("Which speaker is you?").select_option("Ben")
    assert call("GET /status")["lines"] == 0
    button(page, "Import").click()
    expect(page.get_by_text("Imported: 4 new.")).to_be_visible()
    assert call("GET /imports")["me"] == ["Ben"]
    with page.expect_download() as download:
        page.get_by_role("button", name="Spreadsheet").click()
    assert "Boat 3 sailed" in download.value.path().read_text(encoding="utf-8")


def test_a_file_with_doubtful_dates_asks_which_way_to_read_them(visit):
    page = visit("Files")
    table = {"name": "notes.csv", "mimeType": "text/csv", "buffer": b"date,text\n03/04/2024,Sailed\n"}
    page.locator("[type=file]").set_input_files(table)
    expect(page.locator(".problem")).to_contain_text("say which below")
    page.get_by_label("Dates such as").select_option(label="Month first, 12/31")
    expect(page.get_by_text("Found 1 line · csv · 4 Mar 2024")).to_be_visible()


def test_an_import_can_be_cancelled(visit, call):
    page = visit("Files")
    page.locator("[type=file]").set_input_files(chat(10_000))
    button(page, "Import").click()
    expect(page.get_by_text("Importing:")).to_be_visible()
    button(page, "Cancel").click()
    expect(page.get_by_text("Stopped.")).to_be_visible()
    expect(page.locator(".rows").first).to_contain_text("stopped")
    assert 0 < call("GET /status")["lines"] < 10_000


def test_markup_stays_text_and_nothing_overflows_a_phone(page, visit, go, tell, call):
    markup = "<script>document.title='x'</script><img src=x onerror=alert(1)> =1+1 " + "w" * 120
    tell(markup, speaker="<b>Eve</b>")
    call("POST /learn", steps="<img src=y> -> harbour")
    call("POST /profile/set", slot="like", value="<i>tea</i>")
    page.set_viewport_size({"width": 360, "height": 700})
    visit()
    shown = {
        "Graph": "<img src=y>",
        **dict.fromkeys(("Timeline", "Home"), markup.partition(" =1+1")[0]),  # a Moment's title is cut short
        "Profile": "<i>tea</i>",
        "Files": "Download",
        "Write": "Save entry",
        "People": "name",
    }
    for view in VIEWS:
        go(view)
        if view == "Search":
            search(page, "script")
        expect(page.locator("main")).to_contain_text(shown.get(view, markup))
        expect(page.locator("main :is(script, img, b, i)")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, view
