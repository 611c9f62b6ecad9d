"""Repeatable deals, and two visitors for any module that has a `server` fixture."""

import signal

import pytest

from support.players import Player
from support.servers import seed_shuffles

# Under `nohup` or `&` these are ignored, and the servers that tests stop would inherit that.
for number in (signal.SIGHUP, signal.SIGINT):
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


@pytest.fixture(autouse=True)
def repeatable_deals(request, monkeypatch):
    """A rare deal, such as one that ends before a seat's first turn, must not decide a test."""
    seed_shuffles(request.node.nodeid, monkeypatch.setattr)


@pytest.fixture
def ann(server):
    with Player(server) as visitor:
        yield visitor


@pytest.fixture
def other(server):
    with Player(server) as visitor:
        yield visitor
