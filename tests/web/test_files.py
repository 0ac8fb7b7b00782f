from playwright.sync_api import expect

from tests.web.steps import button, upload

GROUP = "".join(
    f"03/04/2024, 10:{number:02} - Player {number}: Ready for match {number}\n" for number in range(13)
)


def test_a_groups_speakers_are_all_offered_and_who_you_are_can_change(visit, call):
    page = visit("Files")
    upload(page, "WhatsApp Chat with Team.txt", GROUP)
    page.get_by_label("Dates such as").select_option(label="Month first, 12/31")
    expect(page.get_by_text("4 Mar 2024")).to_be_visible()
    page.get_by_label("Which speaker is you?").select_option("Player 12")
    page.get_by_label("Dates such as").select_option(label="Day first, 31/12")
    expect(page.get_by_text("3 Apr 2024")).to_be_visible()
    button(page, "Import").click()
    expect(page.get_by_text("Imported: 13 new.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Lines by Player 12 are yours")).to_be_visible()
    button(page, "Change").click()
    page.get_by_role("checkbox", name="Player 12").uncheck()
    page.get_by_role("checkbox", name="Player 3").check()
    button(page, "Save").click()
    expect(page.get_by_text("Lines by Player 3 are yours")).to_be_visible()
    assert call("GET /imports")["me"] == ["Player 3"]


def test_a_second_import_adds_no_row_and_an_undo_leaves_no_notice(visit, tell, mind):
    page = visit("Files")
    for outcome in ("1 new", "0 new, 1 already there"):
        upload(page, "notes.csv", "date,text\n2024-03-04,Sailed\n")
        button(page, "Import").click()
        expect(page.get_by_text(f"Imported: {outcome}.")).to_be_visible()
    button(page, "Undo").click()
    button(page, "Remove lines").click()
    expect(page.get_by_text("Imported:")).to_be_hidden()
    expect(button(page, "Undo")).to_have_count(0)
    tell("A mind made elsewhere", mind=f"{mind}-b")
    page.get_by_label("Mind").focus()
    expect(page.get_by_label("Mind")).to_contain_text(f"{mind}-b")


def test_a_token_that_may_only_read_and_write_imports_a_journal(visit, http, mind):
    made = http.post("/tokens", json={"name": mind, "minds": [mind], "actions": ["read", "write"]}).json()
    page = visit("Files", token=made["token"])
    upload(page, "2024-03-04.md", "Sailed to the island.\n")
    button(page, "Import").click()
    expect(page.get_by_text("Imported: 1 new.")).to_be_visible()


def test_switching_minds_in_an_import_asks_first(visit, tell, mind):
    tell("Elsewhere", mind=f"{mind}-b")
    page = visit("Files")
    upload(page, "notes.csv", "date,text\n2024-03-04,Sailed\n")
    expect(button(page, "Import")).to_be_visible()
    held = []
    page.route("**/imports/upload?*", lambda route: held.append(route))
    button(page, "Import").click()
    page.get_by_label("Mind").select_option(f"{mind}-b")
    button(page.get_by_role("dialog", name="Stop the import"), "Cancel").click()
    held[0].continue_()
    expect(page.get_by_text("Imported: 1 new.")).to_be_visible()
