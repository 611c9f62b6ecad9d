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


def live(seed, steps, routine=()):
    with MemoryServer(seed, pace=0.01) as server:
        Household(server, seed).live(steps, routine)


@pytest.mark.parametrize("seed", range(int(os.environ.get("HOUSEHOLDS", 2))))
def test_a_familys_records_stay_right(seed):
    live(seed, 60)


async def do_nothing(*_):
    pass


async def say_yes(*_):
    return True


async def know_nobody(*_):
    return {}


# Each fault, what finding it reads as, and a routine in which a family soon meets it.
FAULTS = {
    "a lobby outlives its undo": (
        (Scorepads, "_close_lobby", do_nothing),
        "two legs",
        "start_pad" + " keep_score" * 14,
    ),
    "whoever has left can still set up a rematch in the room": (
        (Rooms, "has_member", say_yes),
        "outsider's rematch",
        "start_table finish leave_room rematch",
    ),
    "a scorer's erasure takes the room's scorepad along": (
        (erasing.Erasure, "_leave_room_pads", do_nothing),
        "lost a scorepad|erased person is left",
        "start_pad erase",
    ),
    "an erased name stays among a table's carried totals": (
        (erasing, "NAME_KEYS", ("name",)),
        "erased person is left",
        "start_pad keep_score keep_score keep_score erase",
    ),
    "an erased player is awaited": (
        (Table, "reachable", property(lambda table: table.visitors)),
        "waits for someone",
        "start_table erase finish arrive",
    ),
    "a second browser is a second row": (
        (People, "person_ids", know_nobody),
        "miscounted",
        "link_device start_table play start_table play",
    ),
}


@pytest.mark.parametrize(("fault", "found", "routine"), FAULTS.values(), ids=FAULTS)
def test_it_finds_a_fault_that_is_put_back(monkeypatch, fault, found, routine):
    monkeypatch.setattr(*fault)
    with pytest.raises(AssertionError, match=found):
        [live(seed, 15, routine.split()) for seed in range(40)]
