from contextlib import ExitStack

import pytest

from support.decks import stacked_deck
from support.players import Player
from support.servers import running_server
from support.table_screen import TableScreen


@pytest.fixture(scope="module")
def decks():
    """The list that the server was built with. A test restacks it before it makes its table."""
    return [[]]


@pytest.fixture(scope="module")
def server(decks):
    """Its pauses last for minutes, so nothing moves unless the test moves it."""
    with running_server(decks=decks, pace=300) as running:
        yield running


@pytest.fixture
def against_bots(server, decks, new_page):
    """Deals the first hand to the page and the others to bots. The last one's upcard is wild."""

    def deal(*hands, pile="", stock="", device="phone", page=None, **form):
        decks[:] = [stacked_deck(*hands, pile=pile, stock=stock)] if hands else []
        table = TableScreen(page or new_page(device))
        return table.open(server, "/new", bot=["medium"] * max(len(hands) - 1, 1), **form).dealt()

    return deal


@pytest.fixture
def against_sam(server, decks, new_page):
    """Deals to the page, and to Sam, who deals and plays what the test says over a bare socket."""
    with ExitStack() as players:

        def deal(*hands, pile="", stock="", device="phone", **form):
            decks[:] = [stacked_deck(*hands, pile=pile, stock=stock)]
            sam = players.enter_context(Player(server))
            with Player(server) as ann:
                ann.open("/friends", name="Ann", **{"calls": "relaxed", **form})
                sam.visit(ann.table).do("join", name="Sam")
                ann.do("deal")
                return TableScreen(new_page(device)).take_over(ann, server.url).dealt(), sam

        yield deal
