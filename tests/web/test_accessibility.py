"""Every view under axe, in light at a desk, and in the dark on a phone with large text."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.web.steps import search

VIEWS = {
    "home": {},
    "timeline": {},
    "calendar": {},
    "day": {"day": "2024-05-21"},
    "month": {"month": "2024-05"},
    "people": {},
    "about": {"name": "Marta"},
    "write": {},
    "graph": {"concept": "pottery"},
    "profile": {},
    "files": {},
    "notes": {},
    "search": {},
}
SHOW = """([name, state]) => {
    document.querySelector(".ready").classList.remove("ready");
    history.pushState(state, "", `#${name}`);
    dispatchEvent(new PopStateEvent("popstate"));
}"""
# The words that the browser has had to break across two rows.
BROKEN_WORDS = r"""() => {
    const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode());)
        for (const { 0: word, index } of text.data.matchAll(/\p{L}{2,13}/gu)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word);
        }
    return broken;
}"""


@pytest.mark.parametrize(("scheme", "width", "text_size"), [("light", 1280, 15), ("dark", 375, 22)])
def test_no_view_has_a_serious_violation_overflows_or_breaks_a_word(
    page, visit, diary, scheme, width, text_size
):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    visit()
    page.evaluate("(size) => (document.documentElement.style.fontSize = `${size}px`)", text_size)
    axe, faults = Axe(), []
    for view, state in (VIEWS | {"moment": {"line": diary[1]}}).items():
        page.evaluate(SHOW, [view, state])
        page.locator(".ready").wait_for()
        if view == "search":
            search(page, "Where do I live?")
            page.locator(".answer").wait_for()
        for found in axe.run(page).response["violations"]:
            if found["impact"] in ("serious", "critical"):
                faults.append((view, found["id"], found["nodes"][0]["html"]))
        faults += [(view, "broken", word) for word in page.evaluate(BROKEN_WORDS)]
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((view, "overflows"))
    assert faults == []
