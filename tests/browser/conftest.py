"""Real Chromium for the browser tests. A script error or a CSP violation fails the test."""

import shutil
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

HERE = Path(__file__).parent
AXE = HERE.parents[1] / "node_modules/axe-core/axe.min.js"
PATIENCE_MS = 30_000
CHROME_ON_A_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"

DEVICES = {
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True},
    "landscape": {"viewport": {"width": 740, "height": 360}, "has_touch": True},
    "tablet": {"viewport": {"width": 820, "height": 1180}, "has_touch": True},
    "desktop": {"viewport": {"width": 1440, "height": 900}},
}

# Chromium logs these itself when a request is refused or a line drops, as tests bring about.
NETWORK_NOISE = ("Failed to load resource", "WebSocket connection to")

# Every context would load the address bar's own web pages, which cost more than ours do. The list
# replaces Playwright's, so from the third line it repeats those that matter.
UNWANTED_FEATURES = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup
    PreloadTopChromeWebUI SpareRendererForSitePerProcess
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay
    MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
"""

expect.set_options(timeout=PATIENCE_MS)
running = ExitStack()


@cache
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome", CHROME_ON_A_MAC)
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "The browser tests need Chromium on the PATH."
    playwright = running.enter_context(sync_playwright())
    running.callback(chromium.cache_clear)
    # home.test is loopback under another name, which browsers treat as they do a home network:
    # an insecure context, with no crypto.subtle, clipboard or wake lock.
    flags = ["--host-resolver-rules=MAP home.test 127.0.0.1", "--no-proxy-server"]
    flags.append("--ignore-certificate-errors")  # or no worker would run behind a test's proxy
    flags.append(f"--disable-features={','.join(UNWANTED_FEATURES.split())}")
    return running.enter_context(playwright.chromium.launch(executable_path=program, args=flags))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """Playwright holds this thread's event loop, so it stops before any other kind of test."""
    try:
        return (yield)
    finally:
        if nextitem is None or HERE not in nextitem.path.parents:
            running.close()


@pytest.fixture
def new_page():
    """Opens a page as a new visitor, with cookies and storage of its own."""
    contexts, faults = [], []

    def on_console(message):
        if message.type == "error" and not message.text.startswith(NETWORK_NOISE):
            faults.append(message.text)

    def on_response(response):
        if "/static/" in response.url and response.status >= 400:
            faults.append(f"{response.status} for {response.url}")

    def open_page(device="phone", **options):
        context = chromium().new_context(
            **{"reduced_motion": "reduce", **DEVICES[device], **options}
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", on_console)
        context.on("response", on_response)
        context.on("weberror", lambda event: faults.append(event.error.stack or str(event.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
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
        report = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")
        findings = [
            f"{violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in report["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        assert not findings, "\n".join(findings)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    return check
