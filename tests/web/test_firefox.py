"""The main path in the system's own Firefox. Playwright cannot drive that, so Mozilla's Marionette does."""

import shutil

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

PATIENCE_SECONDS = 90


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector, text=""):
        """The first element that holds `text`, once there is one."""

        def found(driver):
            return next(
                (one for one in driver.find_elements(By.CSS_SELECTOR, selector) if text in one.text), None
            )

        ignored = (NoSuchElementException, StaleElementException)
        return Wait(self.driver, PATIENCE_SECONDS, ignored_exceptions=ignored).until(
            found, message=f"{selector} {text}"
        )

    def go(self, view):
        self.find("nav a", view).click()
        self.find("nav [aria-current]", view)
        self.find(".ready")


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "This test needs Firefox on the PATH."
    driver = Marionette(bin=program, port=0, headless=True, workspace=str(tmp_path), gecko_log=str(tmp_path))
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=800)
        yield Firefox(driver)
    finally:
        driver.cleanup()


def test_writing_asking_and_reading_in_firefox(firefox, url, mind, call, diary):
    firefox.driver.navigate(f"{url}/?mind={mind}#code={call('POST /explorer/code')['code']}")
    firefox.find(".ready textarea").send_keys("My locker code is 1188")
    firefox.driver.refresh()
    firefox.find(".ready textarea").send_keys(Keys.ENTER)
    firefox.find(".hero", "6 lines in 5 Moments")
    firefox.go("Search")
    firefox.find("[name=query]").send_keys("What is my locker code?", Keys.ENTER)
    firefox.find(".answer .source a").click()
    firefox.find(".sought", "1188")
    firefox.driver.go_back()
    firefox.find(".answer", "1188")
    shown = {
        "Timeline": "My dog died",
        "People": "Marta",
        "Graph": "pottery",
        "Profile": "Porto",
        "Files": "Download",
    }
    for view, text in shown.items():
        firefox.go(view)
        firefox.find("main", text)
    assert call("GET /lines", limit=1)["lines"][0]["text"] == "My locker code is 1188"
