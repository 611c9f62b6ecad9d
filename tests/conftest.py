"""Repeatable deals, and two visitors for any module that has a `server` fixture."""

from random import Random

import pytest

from rummy5000.hosting import live, service
from support.players import Player


@pytest.fixture(autouse=True)
def repeatable_deals(request, monkeypatch):
    """A rare deal, such as one that ends before a seat's first turn, must not decide a test."""
    shuffler = Random(request.node.nodeid)
    for module in (live, service):
        monkeypatch.setattr(module, "SHUFFLER", shuffler)


@pytest.fixture
def ann(server):
    with Player(server) as visitor:
        yield visitor


@pytest.fixture
def other(server):
    with Player(server) as visitor:
        yield visitor
