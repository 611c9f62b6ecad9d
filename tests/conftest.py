"""Repeatable deals, and two visitors for any module that has a `server` fixture."""

import pytest

from support.players import Player
from support.servers import seed_shuffles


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
