"""People, browsers, rooms, tables and scorepads, driven at random. `HOUSEHOLDS=200` tries more."""

import os

import pytest

from rummy5000.app.people import erasing
from rummy5000.app.rooms.store import Rooms
from rummy5000.app.scorepads.store import Scorepads
from rummy5000.storage.people.people import People
from rummy5000.table.model.state import Table
from support.household import Household
from support.memory import MemoryServer

STEPS = 60


def live(seed):
    with MemoryServer(seed, pace=0.01) as server:
        Household(server, seed).live(STEPS)


@pytest.mark.parametrize("seed", range(int(os.environ.get("HOUSEHOLDS", 3))))
def test_a_familys_records_stay_right(seed):
    live(seed)


async def do_nothing(*_):
    pass


async def say_yes(*_):
    return True


async def know_nobody(*_):
    return {}


@pytest.mark.full
@pytest.mark.parametrize(
    ("place", "name", "fault", "found"),
    [
        (Scorepads, "_close_lobby", do_nothing, "two legs"),
        (Rooms, "has_member", say_yes, "outsider's rematch"),
        (erasing.Erasure, "_leave_room_pads", do_nothing, "lost a scorepad|erased person is left"),
        (erasing, "NAME_KEYS", ("name",), "erased person is left"),
        (Table, "reachable", property(lambda table: table.visitors), "waits for someone"),
        (People, "person_ids", know_nobody, "miscounted"),
    ],
)
def test_it_finds_a_fault_that_is_put_back(monkeypatch, place, name, fault, found):
    monkeypatch.setattr(place, name, fault)
    with pytest.raises(AssertionError, match=found):
        list(map(live, range(40)))
