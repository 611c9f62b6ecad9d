"""A hint as a plan: it picks out each step's cards, and stays while the player follows it."""

import re

from playwright.sync_api import expect

from rummy5000.records.game_file import write_game
from support.blunders import as_record
from support.decks import stacked_deck, stacked_round
from support.servers import running_server
from support.table_screen import TableScreen

BOT = "7C 2C 3D 5H 9S JD KH QC"  # it deals, so sevens are wild


def at_table(page, server, **form):
    return TableScreen(page).open(server, "/new", bot="easy", **form).dealt()


def test_a_hint_is_followed_step_by_step_from_one_question(phone, check_page):
    deck = stacked_deck("5C 4C 7S AS AH 9D", BOT, pile="AD", stock="10H")
    with running_server(pace=0, decks=[deck]) as server:
        you = at_table(phone, server)
        you.press("Hint")
        expect(you.note).to_contain_text("Hint: Take the A♦ from the pile. You can go out")
        later = you.note.locator("li")
        expect(later.last).to_be_hidden()
        you.unfold("3 more steps")
        expect(later.filter(has_text="Discard the")).to_be_visible()
        check_page(phone)
        you.move("Take 1 card")
        expect(you.note).to_contain_text("Hint: Meld")
        you.move("Undo")
        expect(you.note).to_contain_text("Hint: Take")
        you.move("Take 1 card")

        marked = 0
        while later.count():
            left = later.count()
            you.press("Meld")
            advised = phone.get_by_role("dialog").get_by_role("button", name=re.compile("Hint"))
            expect(
                advised.or_(you.note.filter(has_not=phone.locator(f"li:nth-child({left})")))
            ).to_be_visible()
            if advised.count():
                marked += 1
                you.tap(advised)
            expect(later).to_have_count(left - 1)
        assert marked, "the wild can be the 3♣ or the 6♣, so one reading is marked"
        expect(you.note).to_contain_text("Hint: Discard")
        you.move("Discard")
        assert you.state["result"]["went_out"] == 0
        assert len(you.commands("hint")) == 1


def test_a_hint_goes_when_it_is_not_followed(phone):
    deck = stacked_deck("4C AS AH AD 9D", BOT, pile="2H", stock="10H 6S")
    with running_server(pace=0, decks=[deck]) as server:
        you = at_table(phone, server)
        you.draw()
        you.press("Hint")
        expect(you.card("AS")).to_have_attribute("aria-pressed", "true")
        phone.keyboard.press("Escape")
        you.discard("9D")
        expect(phone.locator(".note-hint")).to_have_count(0)


def test_a_hint_answers_the_offer_of_a_call_and_goes_on_to_the_discard(phone):
    moves = "draw; meld AC AD AH; discard AS; pass"
    round_ = stacked_round("6C AC AD AH AS 10H KD", BOT, pile="9D", stock="4S", moves=moves)
    file = {"name": "game.rummy", "mimeType": "text/plain"}
    file["buffer"] = write_game(as_record(round_)).encode()
    with running_server(pace=0) as server:
        phone.request.get(server.url)
        link = phone.request.post(f"{server.url}/replay", multipart={"file": file}).url
        again = link.removeprefix(server.url).removesuffix("/replay") + "/again"
        you = TableScreen(phone).open(server, again, round=1, move=3).dealt()
        you.press("Hint")
        expect(you.note).to_contain_text("Hint: Call “Rummy!” and lay the A♠")
        you.press("Rummy!")
        expect(you.note).to_contain_text("Hint: Discard")
