"""A hint as a plan: it picks out each step's cards, and stays while the player follows it."""

import re

from playwright.sync_api import expect

from rummy5000.records.game_file import write_game
from support.blunders import as_record
from support.decks import stacked_round
from support.table_screen import TableScreen

BOT = "7C 2C 3D 5H 9S JD KH QC"  # it deals, so sevens are wild


def test_a_hint_is_followed_step_by_step_from_one_question(against_bots, check_page):
    you = against_bots("5C 4C 7S AS AH 9D", BOT, pile="AD", stock="10H")
    you.press("Hint")
    expect(you.note).to_contain_text("Hint: Take the A♦ from the pile. You can go out")
    later = you.note.locator("li")
    expect(later.last).to_be_hidden()
    you.unfold("3 more steps")
    expect(later.filter(has_text="Discard the")).to_be_visible()
    check_page(you.page)
    you.move("Take 1 card")
    expect(you.note).to_contain_text("Hint: Meld")
    you.move("Undo")
    expect(you.note).to_contain_text("Hint: Take")
    you.move("Take 1 card")

    marked = 0
    while left := later.count():
        you.press("Meld")
        advised = you.page.get_by_role("dialog").get_by_role("button", name=re.compile("Hint"))
        went_on = you.note.filter(has_not=you.page.locator(f"li:nth-child({left})"))
        expect(advised.or_(went_on)).to_be_visible()
        if advised.count():
            marked += 1
            you.tap(advised)
        expect(later).to_have_count(left - 1)
    assert marked, "the wild can be the 3♣ or the 6♣, so one reading is marked"
    expect(you.note).to_contain_text("Hint: Discard")
    expect(you.hand.locator("[data-hint]")).to_have_accessible_name("9 of diamonds")
    you.move("Discard")
    assert you.state["result"]["went_out"] == 0
    assert len(you.commands("hint")) == 1


def test_a_hint_goes_when_it_is_not_followed(against_bots):
    you = against_bots("4C AS AH AD 9D", BOT, pile="2H", stock="10H 6S")
    you.draw()
    you.press("Hint")
    expect(you.card("AS")).to_have_attribute("aria-pressed", "true")
    expect(you.card("AS")).to_have_attribute("data-hint", "")
    you.page.keyboard.press("Escape")
    you.discard("9D")
    expect(you.page.locator(".note-hint")).to_have_count(0)


def test_the_reading_that_a_hint_advises_comes_first(against_sam):
    # Only the steal goes out, and the table would list it after the lay-off.
    table, sam = against_sam("3C 8H 10S JS", "7D 8C 8D 9D JD QS 4D 5S", stock="JC QH KS")
    table.draw()
    table.discard("JC")
    sam.play("draw", "meld 8C 8D 7D", "discard 4D")
    table.draw()
    table.press("Hint")
    expect(table.card("8H")).to_have_attribute("aria-pressed", "true")
    table.tap(table.melds.first)
    readings = table.page.locator(".reading")
    expect(readings).to_contain_text([re.compile(r"Steal the wild \+100.*Hint"), "Lay off +5"])


SWAPPED = """async () => {
  const { HintPlan } = await import("/static/pages/table/play/hint.js");
  const cards = ["4H", "7C", "7S"];
  const step = { cards, melds: [], leaves: ["4H", "=5H", "=6H"], moves: ["meld 4H 7S=5H 7C=6H"] };
  const reading = (...as) => ({
    picture: { cards: cards.map((card, place) => ({ card, as: as[place] })) },
  });
  const plan = new HintPlan([step], {});
  return [reading(null, "5H", "6H"), reading(null, "3H", "5H")].map((r) => plan.movesFor(r, cards));
}"""


def test_a_hinted_meld_is_played_with_its_two_wilds_where_the_plan_has_them(server, phone):
    phone.goto(server.url)
    assert phone.evaluate(SWAPPED) == [["meld 4H 7S=5H 7C=6H"], None]


def test_a_hint_answers_the_offer_of_a_call_and_goes_on_to_the_discard(server, phone):
    moves = "draw; meld AC AD AH; discard AS; pass"
    round_ = stacked_round("6C AC AD AH AS 10H KD", BOT, pile="9D", stock="4S", moves=moves)
    file = {"name": "game.rummy", "mimeType": "text/plain"}
    file["buffer"] = write_game(as_record(round_)).encode()
    phone.request.get(server.url)
    link = phone.request.post(f"{server.url}/replay", multipart={"file": file}).url
    again = link.removeprefix(server.url).removesuffix("/replay") + "/again"
    you = TableScreen(phone).open(server, again, round=1, move=3).dealt()
    you.press("Hint")
    expect(you.note).to_contain_text("Hint: Call “Rummy!” and lay the A♠")
    you.press("Rummy!")
    expect(you.note).to_contain_text("Hint: Discard")
