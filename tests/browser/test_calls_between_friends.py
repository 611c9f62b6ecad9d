"""The three kinds of "Rummy!" call, with three people and a bot reaching for one card."""

import re

import pytest
from playwright.sync_api import expect

from family import FOX, HANDS, ZOE, Family
from support.decks import stacked_deck
from support.servers import running_server

DECK = stacked_deck(*HANDS, "2D 9S KS", pile="KD", stock="3H")


@pytest.fixture(scope="module")
def server():
    # So slow that no window closes by itself.
    with running_server(decks=[DECK], pace=100) as server:
        yield server


def dealt(server, new_page, calls):
    return Family(server, new_page).dealt(bots=1, calls=calls)


def test_a_race_has_one_winner_and_a_late_call_claims_no_later_card(server, new_page, check_page):
    family = dealt(server, new_page, "race")
    ann, zoe, fox = family
    family.ann_discards_a_card_that_fits()
    expect(zoe.button("Rummy!")).to_be_enabled()
    expect(ann.button("Rummy!")).to_be_disabled()
    check_page(zoe.page)

    zoe.page.evaluate("line.held = []")
    zoe.press("Rummy!")
    fox.press("Rummy!")
    fox.sees("discard to end your turn")
    fox.discard_anyway("8H")
    zoe.page.evaluate("line.release()")
    expect(zoe.page.locator(".toast").filter(has_text=FOX).first).to_be_visible()

    # The 8H is still there for anyone, and goes to the bot when the people pass.
    zoe.press("Pass")
    ann.press("Pass")
    expect(zoe.button(re.compile(r"8 of hearts \(Max\)"))).to_be_visible()
    zoe.holds("3C QD 9D QS")


def test_a_relaxed_call_goes_to_the_nearest_seat_and_not_the_quickest(server, new_page):
    family = dealt(server, new_page, "relaxed")
    _, zoe, fox = family
    family.ann_discards_a_card_that_fits()
    fox.press("Rummy!")
    fox.sees("You called. Waiting for the others.")
    zoe.press("Rummy!")
    expect(fox.page.locator(".toast").filter(has_text=ZOE)).to_be_visible()
    zoe.sees("discard to end your turn")


def test_sharp_eyes_gives_no_help_and_explains_a_wrong_call(server, new_page):
    family = dealt(server, new_page, "sharp")
    _, zoe, fox = family
    expect(fox.button("Rummy!")).to_be_visible()
    family.ann_discards_a_card_that_fits()
    fox.sees("discarded the 7♥")
    expect(fox.button("Pass")).to_be_disabled()
    expect(fox.words("7♥ fits a meld")).to_have_count(0)
    expect(fox.page).to_have_title("Come and play · 5000 Rummy")

    fox.press("Rummy!")
    fox.sees("discard to end your turn")
    fox.discard("JD")
    zoe.sees("discarded the J♦")
    zoe.press("Rummy!")
    expect(zoe.page.locator(".toast-error")).to_contain_text("J♦")
