"""The system's Firefox, driven by Mozilla's Marionette. Playwright drives only its own build."""

import os
import shutil
import socket
from contextlib import contextmanager

from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.marionette import Marionette

PATIENCE = 60  # seconds

# Marionette's own settings turn off updates and telemetry. This stops whatever is left.
OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}

NOTE_FAULTS = """
const faults = (window.wrappedJSObject ?? window).faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""


def find_firefox():
    names = (os.environ.get("FIREFOX", "firefox-esr"), "firefox")
    return next(filter(None, map(shutil.which, names)), None)


class Window:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address):
        self.driver.navigate(address)
        self.run(NOTE_FAULTS)

    def run(self, script):
        return self.driver.execute_script(script, sandbox=None)

    def until(self, condition, what=None):
        passing = (NoSuchElementException, StaleElementException)
        wait = Wait(self.driver, PATIENCE, interval=0.05, ignored_exceptions=passing)
        return wait.until(lambda _: condition(), message=what)

    def find(self, selector, text=""):
        """The first such element on show that has this text, once there is one."""

        def look():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in found if each.is_displayed() and text in each.text), None)

        return self.until(look, f"no {selector} with {text!r}")

    def press(self, keys):
        self.driver.actions.sequence("key", "keyboard").send_keys(keys).perform()

    def problems(self):
        """Uncaught errors, and complaints that the page shows."""
        shown = "[...document.querySelectorAll('.complaint')].map((each) => each.textContent)"
        return self.run(f"return [...window.faults, ...{shown}]")


@contextmanager
def open_firefox(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = Marionette(
        bin=find_firefox(),
        app="fxdesktop",
        port=port,
        headless=True,
        prefs=OFFLINE | {"browser.download.folderList": 2, "browser.download.dir": str(folder)},
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session({"unhandledPromptBehavior": "accept"})
        driver.set_window_rect(width=1280, height=860)
        yield Window(driver)
    finally:
        driver.quit()
        driver.cleanup()
