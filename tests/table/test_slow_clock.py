"""What a slow game does while nobody is there, under a clock that the test turns."""

import json

import pytest
from sqlalchemy import select

from rummy5000.app.games.registry import Tables
from rummy5000.storage import schema
from rummy5000.table import timing
from support.memory import MemoryServer
from support.tabletop import DECK

# In seconds. The server looks for work every second, so a real day would take long to turn.
DAY = 200
OUTBOX = select(schema.outbox.c.payload).order_by(schema.outbox.c.due_at)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(timing, "DAY", DAY * 1000)
    with MemoryServer(decks=[DECK]) as server:
        yield server


@pytest.fixture
def table(server, gather):
    """The id of a game that waits for Ann, with a day for each turn, and that all have left."""
    people = gather(server, "Ann", "Bob", "Cy", pace="slow")
    people[0].do("configure", turn_days=1)
    for person in people:
        person.hang_up()
    return people[0].table


def reminders(server):
    rows = server.run(server.host.store.database.read(lambda c: c.execute(OUTBOX).all()))
    notices = [json.loads(payload) for (payload,) in rows]
    return [notice["seat"] for notice in notices if notice["kind"] == "reminder"]


def played_for(server, table):
    entries = server.run(server.host.logs.read(table))
    return {e["seat"] for entry in entries for e in entry["events"] if e["type"] == "played"}


def test_each_turn_gets_one_reminder_with_a_quarter_left_and_then_a_bot(server, table):
    seen = []
    for part_of_a_day in (0.7, 0.1, 0.15, 0.1, 0.65, 0.1, 0.15, 0.15):
        server.turn(part_of_a_day * DAY)
        seen.append((reminders(server), played_for(server, table)))
    assert seen == [
        ([], set()),
        ([0], set()),
        ([0], set()),
        ([0], {0}),
        ([0], {0}),
        ([0, 1], {0}),
        ([0, 1], {0}),
        ([0, 1], {0, 1}),
    ]


def test_a_table_leaves_memory_and_plays_on_without_coming_back(server, table):
    tables = server.application[Tables]
    server.turn(29)
    assert tables.in_memory == 1
    server.turn(2)
    assert tables.in_memory == 0
    while not played_for(server, table):
        assert server.loop.time() < 2 * DAY
        server.turn(5)
        assert tables.in_memory == 0
