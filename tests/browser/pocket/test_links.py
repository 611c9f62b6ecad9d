"""A link that is sent round opens on a phone that has never had the game."""

import pytest
from playwright.sync_api import expect

from pocket_screen import Pocket
from rummy5000.learn.puzzles.collection import collection

pytestmark = [pytest.mark.full, pytest.mark.timeout(900)]  # for the site's build


def test_a_puzzles_link_opens_on_a_new_phone_whose_daily_deal_needs_no_server(host, new_page):
    puzzle = next(iter(collection().values()))
    sender = Pocket(new_page(), host.url).open(f"/puzzles/{puzzle.id}")
    sender.press("Try this puzzle", "Menu", "Link to this puzzle")
    link = sender.frame.get_by_role("textbox").input_value()
    sender.page.close()

    friend = Pocket(new_page(), link).open()
    friend.sees("A puzzle for you")
    friend.go("/daily")
    friend.sees("the cards come from the date")
    friend.press("Play today’s deal")
    expect(friend.hand.get_by_role("button").first).to_be_visible()
