"""One round in each engine that the other browser tests leave out."""

import pytest

from support.decks import stacked_deck
from support.other_browsers import ENGINES, open_browser
from support.players import Player
from support.servers import running_server

pytestmark = pytest.mark.full

# 2s are wild. Ann melds three hearts, calls Sam's 6♥, and goes out with the 9♦ that she drew.
DECK = stacked_deck("3H 4H 5H KC", "2S 6H QD", pile="8S", stock="9D JC")
OPEN_A_LOBBY = 'return fetch("/friends", { method: "POST" }).then((answer) => answer.url)'
# A picture that the browser refused to fetch has no size.
ALL_DRAWN = """
const pictures = [...document.querySelectorAll(".card use")];
const shown = pictures.filter((picture) => picture.closest(".card").offsetWidth);
return shown.length >= 4 && shown.every((picture) => picture.getBBox().width > 0);
"""


@pytest.fixture(scope="module")
def server():
    with running_server(decks=[DECK], pace=100) as server:
        yield server


def play(browser, cards, button):
    for card in cards.split():
        browser.click(f'[aria-label="Your hand"] button:has([data-card="{card}"])')
    browser.press(button)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_round_with_a_meld_a_call_and_the_score_sheet(server, engine):
    with open_browser(engine) as ann, Player(server) as sam:
        ann.go(server.url)
        ann.go(ann.run(OPEN_A_LOBBY))
        sam.visit(ann.driver.current_url.rpartition("/")[2]).do("join", name="Sam")
        ann.sees("Sam")
        ann.press("Deal", "Draw")
        ann.sees("discard to end your turn")
        ann.until(lambda: ann.run(ALL_DRAWN), "the cards to be drawn")

        play(ann, "3H 4H 5H", "Meld")
        ann.until(lambda: ann.shown('[aria-label="Melds"] [data-card="5H"]'), "the meld")
        play(ann, "KC", "Discard")
        sam.play("draw", "discard 6H")
        ann.press("Rummy!")
        ann.until(lambda: ann.shown('[aria-label="Melds"] [data-card="6H"]'), "the call")
        play(ann, "9D", "Discard")

        # Four hearts, and Sam's wild, queen and jack.
        ann.sees("You went out.", within=".score")
        ann.sees("140", within=".score")
        ann.press("Next round")
        sam.do("ready", window=sam.phase("result")["at"])
        sam.do("cut", window=sam.phase("cut")["at"], place=26)
        ann.sees("Round 2")
        assert ann.faults() == []
