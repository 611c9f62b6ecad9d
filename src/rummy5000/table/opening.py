"""How a table's log begins."""

from dataclasses import replace

from rummy5000.table.decide import dealing, practice
from rummy5000.table.fold.entries import fold
from rummy5000.table.model.events import Entry, Opened
from rummy5000.table.model.setup import Setup
from rummy5000.table.model.state import Moment, Table
from rummy5000.table.ports import Ports


def opening_entries(owner: str, setup: Setup, ports: Ports) -> list[Entry]:
    """A lobby for friends; any other table is shuffled at once. Raises `Refusal`."""
    now = ports.clock()
    entries = [Entry(now, (Opened(owner, setup, rated=not setup.mode.one_round),))]
    table = fold(entries)
    table.require_seat(owner)
    if not setup.with_friends:
        moment = Moment(now, table.visitors, ports.rng)
        entries.append(Entry(now, tuple(dealing.start(table, moment))))
        entries += practice.lead_up(fold(entries), now)
    return entries


def rematch_setup(table: Table) -> Setup:
    staying = [seat for seat in table.seats if seat.visitor not in table.erased]
    return Setup(
        seats=tuple(replace(seat, stand_in=False) for seat in staying),
        kind=table.setup.kind,
        rules=table.rules,
        rules_name=table.rules_name,
        settings=table.settings,
        first_dealer=table.first_dealer if len(staying) == len(table.seats) else None,
        room=table.setup.room,
    )
