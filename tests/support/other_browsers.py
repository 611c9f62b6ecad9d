"""Real Firefox and WebKit, through Selenium. Playwright drives only its own patched builds."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from support.servers import PATIENCE

# A page that is being redrawn, or still guards against a double tap, is tried again.
NOT_YET = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
COLLECT_FAULTS = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""
# Selenium clicks at once, and would hit the neighbour of a card that is sliding into place.
TAKES_A_TAP = """
const [control] = arguments;
const moving = document.getAnimations().filter(({ playState }) => playState === "running");
return !moving.some(({ effect }) => effect.target.contains(control))
  && !control.matches(":disabled, [aria-disabled=true]")
  && getComputedStyle(control).pointerEvents !== "none";
"""


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"These tests need {names[0]} on the PATH. ./check --full installs it."
    return found


def firefox(_running, downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("browser.download.folderList", 2)  # the one that is named next
    options.set_preference("browser.download.dir", downloads)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(running, downloads):
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1440x1000x24"]
    screen = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    running.callback(screen.terminate)
    variables = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
    variables["HOME"] = downloads  # which is where it saves files
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=variables)
    return webdriver.WebKitGTK(options, service)


ENGINES = {"firefox": firefox, "webkit": webkit}


class Browser:
    """A visitor who finds things by name, and waits for them. `driver` is Selenium's."""

    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def go(self, address):
        self.driver.get(address)
        self.run(COLLECT_FAULTS)

    def run(self, script, *arguments):
        """Run a function's body in the page. A promise that it returns is awaited."""
        return self.driver.execute_script(script, *arguments)

    def faults(self):
        """Script errors and policy violations since the page loaded."""
        return self.run("return faults")

    def until(self, condition, what):
        waiting = WebDriverWait(self.driver, PATIENCE, 0.05, NOT_YET)
        return waiting.until(lambda _: condition(), f"gave up waiting for {what}")

    def shown(self, selector, by=By.CSS_SELECTOR):
        return [found for found in self.driver.find_elements(by, selector) if found.is_displayed()]

    def sees(self, text, within="body"):
        self.until(lambda: any(text in found.text for found in self.shown(within)), repr(text))

    def click(self, selector, by=By.CSS_SELECTOR):
        def clicked():
            for found in self.shown(selector, by):
                if self.run(TAKES_A_TAP, found):
                    found.click()
                    return True
            return False

        self.until(clicked, selector)

    def downloaded(self, name):
        """The content of a file that the browser saves. `name` may have wildcards."""
        return self.until(lambda: b"".join(map(Path.read_bytes, self.downloads.glob(name))), name)

    def press(self, *names):
        for name in names:
            named = f'.//text()[normalize-space()="{name}"] or @aria-label="{name}"'
            self.click(f"(//button | //a)[{named}]", By.XPATH)


@contextmanager
def open_browser(engine):
    """A new browser, with cookies and storage of its own. `engine` is one of `ENGINES`."""
    with ExitStack() as running:
        downloads = running.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        driver = running.enter_context(ENGINES[engine](running, downloads))
        driver.set_window_size(1280, 900)
        yield Browser(driver, Path(downloads))
