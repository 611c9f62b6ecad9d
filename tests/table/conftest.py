"""Servers that a whole module shares, on SQLite and then on PostgreSQL."""

import contextlib
import logging

import pytest

from support.players import Player
from support.servers import running_server
from support.tabletop import DECK


@pytest.fixture(scope="module")
def still(new_database):
    """Deals the stacked deck for three, and no wait ever runs out."""
    with running_server(database=new_database(), decks=[DECK], pace=1000) as server:
        yield server


@pytest.fixture(scope="module")
def brisk(new_database):
    """Shuffles, and every wait is over in a moment."""
    with running_server(database=new_database(), pace=0.002) as server:
        yield server


@pytest.fixture
def player(caplog):
    """Makes a new visitor to a server. A fault that the server logs meanwhile fails the test."""
    with contextlib.ExitStack() as players:
        yield lambda server: players.enter_context(Player(server))
    assert not [line for line in caplog.get_records("call") if line.levelno >= logging.ERROR]


@pytest.fixture
def gather(player):
    """Seats people of these names at a new table, and deals."""

    def seated(server, *names, **form):
        host = player(server).open("/friends", name=names[0], **form)
        guests = [player(server).visit(host.table) for _ in names[1:]]
        for guest, name in zip(guests, names[1:], strict=True):
            guest.do("join", name=name)
        host.do("deal")
        for guest in guests:
            guest.until(lambda state: state["phase"] != "lobby")
        return [host, *guests]

    return seated
