"""Steps that many of the browser tests take."""


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def search(page, words):
    page.get_by_label("Search or ask").fill(words)
    page.keyboard.press("Enter")


def upload(page, name, text):
    page.locator("[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    )


def in_storage(page):
    return page.evaluate("JSON.stringify(localStorage)")
