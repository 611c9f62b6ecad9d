"""Chromium, and tabs that serve one test after another.

A new context costs three times as much as a page load in a used tab, whose process already has the
client's modules compiled. So a tab is wiped and used again, unless a test has changed it for good.
"""

import os
import shutil
from collections import defaultdict
from contextlib import ExitStack
from functools import cached_property

import pytest
from playwright.sync_api import sync_playwright

from rummy5000.server import gate

PATIENCE_MS = 30_000
# Chromium without its own interface. It opens a page in half the time, so it is used if it is here.
HEADLESS_SHELL = "chromium-headless-shell"
WHOLE_BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)

# Every context would load the address bar's own web pages, which cost more than ours do. The list
# replaces Playwright's, so from the third line it repeats those that matter.
UNWANTED_FEATURES = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup
    PreloadTopChromeWebUI SpareRendererForSitePerProcess
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay
    MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
"""
FLAGS = [
    # home.test is loopback under another name, which browsers treat as they do a home network:
    # an insecure context, with no crypto.subtle, clipboard or wake lock.
    "--host-resolver-rules=MAP home.test 127.0.0.1",
    "--no-proxy-server",
    "--ignore-certificate-errors",  # or no service worker runs behind a test's proxy
    f"--disable-features={','.join(UNWANTED_FEATURES.split())}",
    # Fewer processes, and less traffic between them.
    "--disable-gpu",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
    # No page lives long enough to repay V8's optimising, or its thrift with memory.
    "--js-flags=--no-opt --no-maglev --single-threaded-gc --min-semi-space-size=32"
    " --max-semi-space-size=64 --no-flush-bytecode --no-memory-reducer",
]
# With no memory for pixels, a page is laid out and takes taps as ever, but is never painted.
UNPAINTED = [
    "--force-gpu-mem-available-mb=1",
    "--default-tile-width=1024",
    "--default-tile-height=1024",
]
# Sounds are still put together from real nodes, but no thread plays them.
SILENT = """window.AudioContext = class extends OfflineAudioContext {
  constructor() { super(1, 1, 44100); }
  resume() {}
  suspend() {}
};"""

# Methods of a page or a context whose effect outlives the document.
UNDONE_AFTERWARDS = ("add_init_script", "expose_function", "expose_binding", "route")
LASTING = """add_locator_handler close grant_permissions new_cdp_session route_web_socket
    set_default_timeout set_default_navigation_timeout set_extra_http_headers set_offline"""
CLOCK = "install fast_forward pause_at run_for set_fixed_time set_system_time"
# The page may yet save something before it goes.
CLEAR_STORAGE = """() => {
  const clear = () => [localStorage, sessionStorage].forEach((storage) => storage.clear());
  clear();
  addEventListener("pagehide", clear);
}"""


def origin(url):
    return url.split("/")[2] if url.startswith("http") else None


class Tab:
    """A context and its first page."""

    def __init__(self, context):
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(SILENT)
        self.context, self.page = context, context.new_page()
        self._undo, self._origins, self._spoilt = ExitStack(), set(), False
        context.on("framenavigated", lambda frame: self._origins.add(origin(frame.url)))
        for owner in (self.page, context):
            self._after(owner, UNDONE_AFTERWARDS, lambda done, *_: self._undo.push(done))
            self._after(owner, LASTING.split(), self._spoil)
            self._after(owner, ("on", "once"), self._stop_listening_later(owner))
        self._after(context.clock, CLOCK.split(), self._spoil)

    def wipe(self):
        """Leave nothing of the test behind. Says whether it could be done."""
        if self._spoilt or self.context.service_workers:
            return False
        if self._origins - {None} != {origin(self.page.url)}:
            return False  # a page can clear only its own site's storage
        for other in self.context.pages[1:]:
            other.close()
        self.page.evaluate(CLEAR_STORAGE)
        self.page.goto("about:blank")
        self.page.mouse.move(-1, -1)
        self.context.clear_cookies()
        self._undo.close()
        self._origins.clear()
        return True

    def _spoil(self, *_):
        self._spoilt = True

    def _stop_listening_later(self, owner):
        return lambda _, *listener: self._undo.callback(owner.remove_listener, *listener)

    @staticmethod
    def _after(owner, names, then):
        """After each call of these methods, call `then` with its result and arguments."""

        def followed(method):
            def call(*arguments, **options):
                then(result := method(*arguments, **options), *arguments)
                return result

            return call

        for name in names:
            if hasattr(owner, name):
                setattr(owner, name, followed(getattr(owner, name)))


class Chromium(ExitStack):
    """`RUMMY5000_PAINT=1` paints the tests' pages, for a screenshot."""

    def __init__(self, paints=True):
        super().__init__()
        self._paints = paints or "RUMMY5000_PAINT" in os.environ
        self._playwright = self.enter_context(sync_playwright())
        self._spare = defaultdict(list)
        # No file changes during a run, so the tabs need not ask after each module at each load.
        caching_of, patch = gate.caching_of, self.enter_context(pytest.MonkeyPatch.context())
        patch.setattr(
            gate, "caching_of", lambda *of: caching_of(*of).replace("no-cache", "max-age=3600")
        )

    @cached_property
    def _lightest(self):
        return self._launch(HEADLESS_SHELL, *WHOLE_BROWSERS)

    @cached_property
    def _whole(self):
        return self._launch(*WHOLE_BROWSERS)

    def _launch(self, *names):
        program = next(filter(None, map(shutil.which, names)), None)
        assert program, "The browser tests need Chromium on the PATH."
        flags = FLAGS if self._paints else FLAGS + UNPAINTED
        return self.enter_context(
            self._playwright.chromium.launch(executable_path=program, args=flags)
        )

    def borrow(self, test, viewport, color_scheme="light", reduced_motion="reduce", **fixed):
        """A page, until the `test` stack is closed. `fixed` are options of its context."""
        spare = self._spare[repr(sorted(fixed.items()))]
        if spare:
            tab = spare.pop()
        else:
            # The shell shows no notifications.
            browser = self._whole if "permissions" in fixed else self._lightest
            looks = {"color_scheme": color_scheme, "reduced_motion": reduced_motion}
            tab = Tab(browser.new_context(viewport=viewport, **looks, **fixed))
            if not self._paints:
                tab.page.screenshot = lambda **_: pytest.fail("Set RUMMY5000_PAINT=1 to see pages.")
        test.callback(lambda: spare.append(tab) if tab.wipe() else tab.context.close())
        tab.page.set_viewport_size(viewport)
        tab.page.emulate_media(
            media="null",
            forced_colors="null",
            color_scheme=color_scheme,
            reduced_motion=reduced_motion,
        )
        return tab.page
