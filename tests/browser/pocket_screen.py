"""The pocket edition in Chromium, as a player finds things in it."""

import re

from playwright.sync_api import expect

from support.pocket_site import IN_WORKER
from support.table_screen import card_name

# Python starts afresh at each reload, which takes long on a busy machine.
START_MS = 120_000


class Pocket:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.frame = page.frame_locator("iframe")
        self.hand = self.frame.get_by_role("group", name="Your hand")

    def open(self, path=""):
        self.page.goto(f"{self.url}#{path}" if path else self.url)
        return self.started()

    def started(self):
        self.frame.locator("main").wait_for(state="attached", timeout=START_MS)
        expect(self.notice("loading")).to_have_count(0, timeout=START_MS)
        return self

    def install(self):
        self.open("/device")
        expect(self.frame.get_by_text("works with no signal")).to_be_visible(timeout=START_MS)
        return self

    def reload(self):
        self.page.reload()
        return self.started()

    def go(self, path):
        with self.page.expect_event("framenavigated", lambda frame: frame.parent_frame) as moved:
            self.page.evaluate("path => { location.hash = path; }", path)
        moved.value.wait_for_load_state("domcontentloaded")

    def notice(self, name):
        return self.page.locator(f"[data-notice={name}]:visible")

    @property
    def worker(self):
        return [worker for worker in self.page.workers if worker.url.endswith("game.js")][-1]

    def python(self, code):
        return self.worker.evaluate(IN_WORKER, code)

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def follow(self, name):
        self.frame.get_by_role("link", name=name).first.click()

    def sees(self, text):
        found = self.frame.get_by_text(text).locator("visible=true").first
        expect(found).to_be_visible(timeout=START_MS)

    def card(self, card):
        return self.hand.get_by_role("button", name=re.compile(f"^{card_name(card)}"))

    def holds(self, cards):
        for card in cards.split():
            expect(self.card(card)).to_be_visible()
        expect(self.hand.get_by_role("button")).to_have_count(len(cards.split()))

    def play(self, cards, button):
        for card in cards.split():
            self.card(card).click()
        self.press(button)
        expect(self.card(card)).to_have_count(0)

    def download(self, control):
        with self.page.expect_download() as coming:
            control.click()
        return coming.value

    def choose_file(self, file):
        self.frame.locator("input[type=file]").set_input_files(file)
