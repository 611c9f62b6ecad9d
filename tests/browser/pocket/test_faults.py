"""What a phone's browser does to the pocket edition. Installing is slow, so tests do several."""

import json

import pytest
from playwright.sync_api import expect

from pocket_screen import START_MS, Pocket

pytestmark = [pytest.mark.full, pytest.mark.timeout(900)]  # for the site's build

EVICT = """async (ending) => {
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const key of await cache.keys()) if (key.url.includes(ending)) await cache.delete(key);
  }
}"""
LOSE_THE_STORE = """() => {
  IDBDatabase.prototype.transaction = () => { throw new DOMException("", "UnknownError"); };
}"""
# As on an iPhone's Home Screen, in a version with no navigator.storage.
SHARE_SHEET = """
delete Navigator.prototype.storage;
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => { top.shared = [file.name, await file.text()]; };
"""
FALL_ASLEEP = """(hand) => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
  return getComputedStyle(hand.querySelector(".card")).visibility;
}"""
COME_BACK = 'document.dispatchEvent(new Event("visibilitychange"))'


def play_now(you):
    you.go("/new")
    you.press("Deal")
    expect(you.button("Draw")).to_be_enabled(timeout=START_MS)


def test_ready_offline_is_said_only_while_every_file_is_there(host, phone):
    you = Pocket(phone, host.url).install()
    ready = you.frame.get_by_text("Ready offline")
    phone.evaluate(EVICT, "")
    you.reload().go("/rules")
    expect(ready).to_be_visible(timeout=START_MS)
    host.stop()
    phone.goto(host.url.removesuffix("/"))
    you.started().go("/scorepad")
    expect(ready).to_be_visible()

    phone.evaluate(EVICT, "pages/import/")
    phone.evaluate(COME_BACK)
    expect(ready).to_be_hidden()


def test_a_lost_store_offers_a_way_out_and_a_thinker_that_will_not_load_is_told_of(offline):
    you = offline
    play_now(you)
    cards = you.hand.get_by_role("button")
    dealt = cards.count()
    you.worker.evaluate(LOSE_THE_STORE)
    you.press("Draw")
    expect(you.notice("lost-store")).to_be_visible()
    expect(you.notice("unsaved")).to_have_count(0)

    you.page.add_init_script(
        "Worker = class extends Worker { constructor(url, options) {"
        " super(String(url).replace('static/pocket/workers/thinker', '../gone'), options); } }"
    )
    with you.page.expect_event("load"):
        you.notice("lost-store").get_by_role("button").click()
    you.started().press("Draw")
    expect(cards).to_have_count(dealt + 1)
    you.press("Hint")
    expect(you.notice("no-expert")).to_be_visible()


def test_games_at_risk_lead_to_a_backup_that_the_share_sheet_takes_whole(host, new_page):
    phone = new_page()
    phone.add_init_script(SHARE_SHEET)
    you = Pocket(phone, host.url).install()
    you.go("/")
    you.sees("Ready offline")
    expect(you.notice("at-risk")).to_have_count(0)
    you.follow("Pass and play")
    you.frame.get_by_label("Your name").fill("Ann")
    you.frame.get_by_label("Player 2", exact=True).fill("Bob")
    you.press("Deal", "Show my cards")
    expect(you.hand.get_by_role("button").first).to_be_visible()
    assert you.hand.evaluate(FALL_ASLEEP) == "hidden"
    expect(you.button("Show my cards")).to_be_visible()
    expect(you.notice("at-risk")).to_have_count(0)

    you.go("/")
    you.notice("at-risk").get_by_role("link", name="Install or back up").click()
    you.frame.get_by_label("Language").select_option("es")
    you.press("Guardar copia", "Compartir")
    name, backup = phone.wait_for_function("() => window.shared").json_value()
    assert name.endswith(".json")
    you.go("/")
    you.sees("Ann")
    expect(you.notice("at-risk")).to_have_count(0)
    assert json.loads(backup)["records"]["name"] == "Ann"
    phone.close()

    new = Pocket(new_page(), host.url).install()
    new.choose_file({"name": name, "mimeType": "application/json", "buffer": backup.encode()})
    expect(new.frame.get_by_text("1 game was restored.")).to_be_in_viewport()
    new.go("/new?people")
    expect(new.frame.get_by_label("Jugador 2", exact=True)).to_have_value("Bob")
