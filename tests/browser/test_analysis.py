"""The analysis board on a phone: from an empty table to playing the position."""

import re

import pytest
from playwright.sync_api import expect

from support.servers import running_server


@pytest.fixture(scope="module")
def server():
    with running_server(pace=0.02) as server:
        yield server


def test_a_position_is_entered_mended_tried_and_played(server, phone, check_page):
    def press(name):
        phone.get_by_role("button", name=name, exact=isinstance(name, str)).click()

    def tap(cards):
        for card in cards.split():
            phone.locator(f'.pack [data-card="{card}"]').locator("..").click()

    phone.goto(server.url)
    phone.get_by_text("More", exact=True).tap()
    phone.get_by_role("link", name="Analyse").tap()
    tap("7S 4C 4D 5H 10S JS 2D")
    press("Pile")
    tap("JS 4S")
    press("Add a meld")
    tap("4H 7S 6H")
    phone.reload()
    press("Analyse")
    expect(phone.get_by_role("alert")).to_contain_text("The J♠ is there 2 times")
    check_page(phone)
    pile = phone.get_by_role("group", name="Pile")
    pile.get_by_role("button", name="Remove the jack of spades").click()
    press("Analyse")

    ways = phone.get_by_role("list", name="Ways to play").get_by_role("button")
    expect(ways.first).to_contain_text("Take the 4♠")
    press("Next move")
    expect(phone.get_by_role("group", name="Your hand").get_by_role("button")).to_have_count(7)
    press("Previous move")
    press("Draw from the stock")
    expect(ways.filter(has_text="Your move")).to_contain_text(re.compile(r"Costs \d+ points"))
    check_page(phone)

    phone.reload()
    press("Play it from here")
    expect(phone.get_by_role("group", name="Your hand").get_by_role("button")).to_have_count(6)
    expect(phone.get_by_role("group", name="Melds").get_by_role("button")).to_have_count(1)


def test_a_card_tapped_after_an_empty_meld_was_dropped_goes_to_the_hand(server, phone):
    phone.goto(f"{server.url}/analyse")
    for name in ("7 of spades", "2 of hearts", "2 of hearts", "Add a meld", "Analyse"):
        phone.get_by_role("button", name=name, exact=True).click()
    expect(phone.get_by_role("alert")).to_contain_text("The 2♥ is there 2 times")
    phone.get_by_role("button", name="4 of clubs").click()
    hand = phone.get_by_role("group", name="Your hand")
    expect(hand.get_by_role("button", name="Remove the 4 of clubs")).to_be_visible()
