import json
import struct

from playwright.sync_api import expect

COUNT_FRAMES = """
    window.frames_asked = 0;
    const ask = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => (window.frames_asked++, ask(draw));
"""
IS_STILL = """async () => {
    const before = frames_asked;
    await new Promise((resolve) => setTimeout(resolve, 300));
    return frames_asked === before;
}"""


def label(page, name):
    return page.locator(".labels").get_by_role("button", name=name, exact=True)


def drawn_at(page, name):
    """A label moves only when the next frame is drawn."""
    page.evaluate("new Promise((resolve) => requestAnimationFrame(resolve))")
    return label(page, name).bounding_box()


def exported(page):
    """The names in the GLB file."""
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as GLB").click()
    file = download.value.path().read_bytes()
    magic, version, size, json_size = struct.unpack_from("<4sIII", file)
    assert (magic, version, size) == (b"glTF", 2, len(file))
    return {node.get("name") for node in json.loads(file[20 : 20 + json_size])["nodes"]}


def test_a_near_spelling_finds_a_concept_to_inspect_and_rename(visit, call, diary):
    page = visit("Graph")
    page.get_by_label("Find a Concept").fill("potery")
    page.keyboard.press("Enter")
    inspector = page.locator(".inspector")
    expect(inspector.locator("h2")).to_have_text("pottery")
    expect(inspector.locator(".said")).to_have_count(2)
    inspector.get_by_role("button", name="Lines with wonderful").click()
    expect(inspector.locator(".said")).to_contain_text(["The pottery class"])
    page.get_by_role("button", name="Rename Concept").click()
    page.get_by_role("dialog").get_by_label("Name").fill("ceramics")
    page.keyboard.press("Enter")
    expect(label(page, "ceramics")).to_have_attribute("aria-pressed", "true")
    assert call("GET /associations", concept="ceramics")["match"] == "exact"


def test_back_and_reload_return_to_the_concept_and_a_taken_name_offers_a_merge(visit, call, diary, refusals):
    refusals.append(409)
    page = visit("Graph")
    title = page.locator(".inspector h2")
    for name in ("pottery", "clay"):
        page.get_by_label("Find a Concept").fill(name)
        page.keyboard.press("Enter")
        expect(title).to_have_text(name)
    page.go_back()
    expect(title).to_have_text("pottery")
    page.reload()
    page.get_by_role("button", name="Rename Concept").click()
    page.get_by_role("dialog").get_by_label("Name").fill("clay")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(title).to_have_text("clay")
    assert call("GET /associations", concept="pottery")["concept"] == "clay"


def test_a_links_count_is_that_of_its_lines_which_a_phone_can_all_reach(page, visit, tell):
    tell(*(f"Kayak harbour {day}" for day in range(8)))
    page.set_viewport_size({"width": 375, "height": 667})
    visit("Graph")
    page.get_by_label("Find a Concept").fill("kayak")
    page.keyboard.press("Enter")
    chip = page.get_by_role("button", name="Lines with harbour")
    expect(chip).to_contain_text("8")
    chip.click()
    expect(page.get_by_text("8 lines with “harbour”")).to_be_in_viewport()
    page.get_by_role("button", name="Show more lines").click()
    expect(page.locator(".inspector .said")).to_have_count(8)


def test_a_live_update_moves_nothing_and_an_idle_graph_draws_nothing(page, visit, tell):
    tell("Kayak harbour")
    page.add_init_script(COUNT_FRAMES)
    visit("Graph")
    fitted = drawn_at(page, "kayak")
    page.locator(".stage").press("+")
    page.get_by_label("Valence").check()
    zoomed = drawn_at(page, "kayak")
    assert zoomed != fitted
    tell("Violin concerto")
    expect(label(page, "violin")).to_be_visible()
    assert drawn_at(page, "kayak") == zoomed
    page.mouse.click(zoomed["x"] + 10, zoomed["y"] + 5)
    expect(page.locator(".inspector h2")).to_have_text("kayak")
    assert any(page.evaluate(IS_STILL) for _ in range(20))


def test_the_glb_file_holds_what_the_filters_leave(visit, diary):
    page = visit("Graph")
    assert {"pottery", "synapse links", "next links"} <= exported(page)
    page.get_by_label("What follows what").uncheck()
    assert {"pottery", "synapse links", "next links"} - exported(page) == {"next links"}
