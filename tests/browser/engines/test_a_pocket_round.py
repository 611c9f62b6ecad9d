"""A round of the pocket edition, with its host gone, in the engines that Playwright leaves out."""

import json
import re
from pathlib import Path

import pytest

from support.other_browsers import ENGINES, open_browser
from support.pocket_site import built_site, file_host

pytestmark = pytest.mark.full

FROZEN = Path(__file__).parents[2] / "fixtures/pocket-1/backup.json"
TABLE = next(
    f"/t/{log['id']}"
    for key, log in json.loads(FROZEN.read_bytes())["records"].items()
    if key.startswith("log/") and log["kind"] == "table" and not log["finished"]
)
RESTORE = (
    'return fetch("app/device/restore", { method: "POST", body: arguments[0] }).then(r => r.ok)'
)
# The driver's own refresh is a forced one in Firefox, which goes round the service worker.
RELOAD = "window.rummy5000Shell = null; setTimeout(() => location.reload())"
STARTED = (
    'return window.rummy5000Shell && !document.querySelector("[data-notice=loading]:not([hidden])")'
)
# WebKit's driver loses a frame that it enters before the frame has loaded.
LOADED = """const { document } = frames[0];
return document.readyState === "complete" && Boolean(document.querySelector(arguments[0]))"""
PAGE_TEXT = "return document.body.textContent"
DRAWN = 'return document.querySelector("[aria-label=Melds] .card use").getBBox().width > 0'


def backup_in_mid_turn():
    """You have drawn, and hold 3♥ 4♥ 5♥ 6♥ K♣."""
    backup = json.loads(FROZEN.read_bytes())
    deck = backup["records"][f"event{TABLE.removeprefix('/t')}/00000002"]["events"][0]["deck"]
    drawn, six = deck.index("9C"), deck.index("6H")
    deck[drawn], deck[six] = "6H", "9C"
    return json.dumps(backup)


def play(browser, cards, button):
    for card in cards.split():
        browser.click(f'[aria-label="Your hand"] button:has([data-card="{card}"])')
    browser.press(button)
    browser.until(lambda: not browser.shown(f'[aria-label="Your hand"] [data-card="{card}"]'), card)


@pytest.mark.timeout(900)  # it may have to build the site
@pytest.mark.parametrize("engine", ENGINES)
def test_a_round_offline_with_a_reload_then_a_backup(engine, tmp_path_factory):
    with file_host(built_site(tmp_path_factory)) as host, open_browser(engine) as you:
        you.go(host.url)
        you.until(lambda: you.run(STARTED), "Python to start")
        host.stop()
        assert you.run(RESTORE, backup_in_mid_turn())
        you.run("location.hash = arguments[0]", TABLE)
        you.until(lambda: you.run(LOADED, ".hand .card"), "the table")
        you.driver.switch_to.frame(0)
        play(you, "3H 4H 5H", "Meld")
        you.until(lambda: you.run(DRAWN), "the cards to be drawn")

        you.driver.switch_to.default_content()
        you.run(RELOAD)
        you.until(lambda: you.run(STARTED), "Python to start again")
        you.until(lambda: you.run(LOADED, ".hand .card"), "the table again")
        you.driver.switch_to.frame(0)
        play(you, "6H", "Meld")
        you.click('[aria-label="Your hand"] button')
        you.press("Discard")
        you.sees("You went out.", within=".score")
        you.press("Next round")
        you.until(lambda: re.search("Max (drew|took)", you.run(PAGE_TEXT)), "the bot to move")

        you.driver.switch_to.default_content()
        you.run("location.hash = '/device'")
        you.until(lambda: you.run(LOADED, "#back-up"), "the backup's page")
        you.driver.switch_to.frame(0)
        you.press("Back up")
        records = json.loads(you.downloaded("5000 Rummy *.json"))["records"]
        assert f"log{TABLE.removeprefix('/t')}" in records
