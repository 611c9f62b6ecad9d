"""Two visitors, each with a cookie of their own, for any module that has a `server` fixture."""

import pytest

from support.players import Player


@pytest.fixture
def ann(server):
    with Player(server) as visitor:
        yield visitor


@pytest.fixture
def other(server):
    with Player(server) as visitor:
        yield visitor
