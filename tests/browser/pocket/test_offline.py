"""With the file server stopped. Installing is slow, so each test does several things in turn."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from pocket_screen import START_MS, Pocket
from support.decks import stacked_deck
from support.pocket_site import dealing

pytestmark = [pytest.mark.full, pytest.mark.timeout(900)]  # for the site's build

# 2s are wild, and the 6♥ that comes first lets you go out.
SHORT = stacked_deck("3H 4H 5H KC", "2S 8D QD", pile="8S", stock="6H JC")
LONGER = stacked_deck("3H 4H 5H KC", "2S 8D QD", pile="8S", stock="9C JC 6H")
FULL_STORE = """() => {
  self.add ??= IDBObjectStore.prototype.add;
  IDBObjectStore.prototype.add = () => { throw new DOMException("", "QuotaExceededError"); };
}"""


def deal(you, deck, level, **rules):
    you.python(dealing(deck))
    you.go(f"/new?{urlencode({'rules': json.dumps(rules)})}")
    you.frame.locator(".segmented label").filter(has_text="1").first.click()
    you.frame.get_by_label("Level of bot 1").select_option(level)
    you.press("Deal")
    you.holds("3H 4H 5H KC")


def test_a_whole_game_with_a_full_store_a_reload_and_a_second_tab_then_its_study(offline):
    you = offline
    for path in ("/", "/rules"):
        you.go(path)
        you.sees("Ready offline")
    deal(you, SHORT, "medium", rounds=1)
    you.sees("Ready offline")

    you.worker.evaluate(FULL_STORE)
    you.press("Draw")
    expect(you.notice("unsaved")).to_be_visible()
    you.sees("This device has no room left")
    you.holds("3H 4H 5H KC")
    you.worker.evaluate("() => { IDBObjectStore.prototype.add = self.add; }")
    you.holds("3H 4H 5H 6H KC")
    expect(you.notice("unsaved")).to_have_count(0)

    you.reload().holds("3H 4H 5H 6H KC")
    you.play("3H 4H 5H 6H", "Meld")

    first, you = you, Pocket(you.page.context.new_page(), you.url).open()
    expect(first.notice("superseded")).to_be_visible()
    expect(first.page.locator("iframe")).to_be_hidden()
    you.follow("Resume")
    you.play("KC", "Discard")
    you.sees(re.compile("^You win"))

    you.follow("Review")
    you.frame.get_by_text("The review is complete.").wait_for(state="attached", timeout=START_MS)
    you.go("/progress")
    you.sees(re.compile("a round · 1 round$"))
    you.go("/")
    you.sees("Next to beat")
    you.go("/history")
    file = you.download(you.frame.get_by_role("link", name="Download the game file"))
    assert "discard KC" in file.path().read_text(encoding="utf-8")
    you.go("/replay")
    you.choose_file(file.path())
    you.press("Open")
    you.frame.locator(".board .hand .card").first.wait_for()
    assert re.search(r"#/replay/\w+/replay", you.page.url)
    you.page.go_back()
    you.frame.locator("form.opener").wait_for()

    you.page.go_forward()
    you.follow("Analyse")
    ways = you.frame.get_by_role("list", name="Ways to play").get_by_role("button")
    expect(ways.first).to_be_visible(timeout=START_MS)
    you.reload().press("Play it from here")
    expect(you.button("Draw")).to_be_enabled()


def test_a_lesson_then_a_hint_and_the_expert_then_spanish(offline):
    you = offline
    you.go("/learn")
    you.press("Start", "Next")
    you.sees("makes every 6 wild")
    you.press("Next")
    you.sees("Press Draw.")
    you.press("Draw")
    you.sees("Select the 10♣ and press Discard.")
    you.reload().play("10C", "Discard")
    you.press("Next lesson")
    you.sees("Melds and lay-offs")

    deal(you, LONGER, "expert")
    you.press("Draw", "Hint")
    you.sees("Hint:")
    you.go("/history")
    you.follow("Resume")
    you.play("KC", "Discard")
    expect(you.button("Draw")).to_be_enabled(timeout=START_MS)
    expect(you.notice("no-expert")).to_have_count(0)

    you.go("/rules")
    you.frame.get_by_label("Language").select_option("es")
    you.sees("Cómo se juega")

    you.go("/rules/edit")
    you.frame.locator(".editor:not([inert])").wait_for()
    with you.page.expect_response(re.compile("rules/import")) as read:
        you.choose_file({"name": "ours.toml", "mimeType": "text/plain", "buffer": b"jokers = 2"})
    assert read.value.ok


def test_a_scorepad_with_its_sheets_then_a_round_of_pass_and_play(offline):
    you = offline
    you.go("/scorepad")
    for number, name in enumerate(["Ann", "Zoë"], start=1):
        you.frame.get_by_role("textbox", name=f"Player {number}").fill(name)
    you.press("Start scoring")
    for number, scores in enumerate([("120", "35"), ("40", "200")], start=1):
        you.press(f"Score round {number}")
        for seat, score in enumerate(scores):
            you.frame.get_by_role("dialog").get_by_role("textbox").nth(seat).fill(score)
        with you.page.expect_response(re.compile("/changes")):
            you.press("Save round")
        if number == 1:
            you.reload()
    expect(you.frame.locator(".sheet tfoot td")).to_have_text(["160", "235"])
    you.press("More")
    sheet = you.download(you.frame.get_by_role("link", name="Export CSV"))
    assert sheet.suggested_filename == "Scores for Ann and Zoë.csv"
    workbook = you.download(you.frame.get_by_role("link", name="Export xlsx"))
    for file in (sheet, workbook):
        you.go("/history")
        you.go("/scorepad/import")
        you.choose_file(file.path())
        you.sees("235")

    you.python(dealing(stacked_deck("3H 4H 5H KC", "2S 8D QD", pile="8S", stock="9C JC 6H")))
    you.go("/")
    you.follow("Pass and play")
    you.frame.get_by_label("Your name").fill("Ann")
    you.frame.get_by_label("Player 2", exact=True).fill("Bob")
    you.press("Deal", "Show my cards", "Draw")
    you.play("3H 4H 5H", "Meld")
    you.reload().sees("Ann is next")
    assert "KC" not in you.page.evaluate("JSON.stringify({ ...localStorage })")
    expect(you.frame.locator('[data-card="KC"]')).to_have_count(0)
    you.press("Show my cards")
    you.play("KC", "Discard")
    you.press("Show my cards", "Draw")
    you.play("JC", "Discard")
    you.press("Show my cards", "Draw")
    you.play("6H", "Meld")
    you.play("9C", "Discard")
    you.sees("Ann went out.")
