"""Real Chromium for the browser tests. A script error or a CSP violation fails the test."""

from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from chromium import PATIENCE_MS, Chromium

HERE = Path(__file__).parent
AXE = HERE.parents[1] / "node_modules/axe-core/axe.min.js"
VIOLATIONS = """async () => {
  // A rule's impact is fixed, so the lesser ones need not run.
  const lesser = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  const options = { rules, resultTypes: ["violations"], preload: false };
  return (await axe.run(options)).violations;
}"""

DEVICES = {
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True},
    "landscape": {"viewport": {"width": 740, "height": 360}, "has_touch": True},
    "tablet": {"viewport": {"width": 820, "height": 1180}, "has_touch": True},
    "desktop": {"viewport": {"width": 1440, "height": 900}},
}

# Chromium logs these itself when a request is refused or a line drops, as tests bring about.
NETWORK_NOISE = ("Failed to load resource", "WebSocket connection to")

expect.set_options(timeout=PATIENCE_MS)
running = ExitStack()


@cache
def chromium():
    running.callback(chromium.cache_clear)
    return running.enter_context(Chromium(paints=False))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """Playwright holds this thread's event loop, so it stops before any other kind of test."""
    try:
        return (yield)
    finally:
        if nextitem is None or HERE not in nextitem.path.parents:
            running.close()


@pytest.fixture
def browser():
    return chromium()


@pytest.fixture
def new_page(browser):
    """Opens a page as a new visitor, with cookies and storage of its own."""
    test, faults = ExitStack(), []

    def on_console(message):
        if message.type == "error" and not message.text.startswith(NETWORK_NOISE):
            faults.append(message.text)
        elif "responded with a status" in message.text and "/static/" in message.location["url"]:
            faults.append(f"{message.text}: {message.location['url']}")

    def open_page(device="phone", **options):
        page = browser.borrow(test, **DEVICES[device] | options)
        page.context.on("console", on_console)
        page.context.on("weberror", lambda e: faults.append(e.error.stack or str(e.error)))
        return page

    yield open_page
    test.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def phone(new_page):
    return new_page("phone")


@pytest.fixture
def desktop(new_page):
    return new_page("desktop")


@pytest.fixture
def check_page():
    """Asserts that a page has no serious axe-core finding and does not scroll sideways."""

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        findings = [
            f"{violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in page.evaluate(VIOLATIONS)
            for node in violation["nodes"]
        ]
        assert not findings, "\n".join(findings)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    return check
