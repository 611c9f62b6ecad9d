"""From a log to a table, one entry at a time."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from rummy5000.table.fold import rounds
from rummy5000.table.fold.feed import note
from rummy5000.table.model import events
from rummy5000.table.model.events import Entry, Event
from rummy5000.table.model.setup import Seat
from rummy5000.table.model.state import Request, Table


def fold(entries: Iterable[Entry], table: Table | None = None) -> Table:
    """The table after these entries, from `table`, or else from the start of its log."""
    for entry in entries:
        pending = entry.events
        if table is None:
            table, pending = opened(pending[0]), pending[1:]
        table = replace(table, version=table.version + 1)
        for event in pending:
            table = apply(table, event, entry.time)
    if table is None:
        raise ValueError("A table's log is never empty.")
    return table


def opened(event: Event) -> Table:
    if not isinstance(event, events.Opened):
        raise ValueError("A table's log starts by opening it.")
    setup = event.setup
    return Table(event.owner, setup, setup.seats, setup.rules, setup.settings, setup.first_dealer)


def apply(table: Table, event: Event, time: int) -> Table:
    match event:
        case events.Played():
            return rounds.played(table, event, time)
        case events.Answered():
            return rounds.answered(table, event)
        case events.WindowClosed():
            return rounds.window_closed(table, event, time)
        case events.Undone():
            return rounds.undone(table, time)
        case events.TimedOut():
            return rounds.timed_out(table)
        case events.Shuffled():
            return rounds.shuffled(table, event, time)
        case events.Dealt():
            return rounds.dealt(table, event, time)
        case events.Readied(seat):
            return replace(table, ready=table.ready | {seat})
        case events.Hurried():
            return replace(table, hurried=True)
        case events.Seated(seat):
            requests = tuple(asked for asked in table.requests if asked.visitor != seat.visitor)
            table = replace(table, seats=(*table.seats, seat), requests=requests)
            return note(table, f"{seat.name} joined.")
        case events.Renamed(seat, name):
            table = note(table, f"{table.name(seat)} is now called {name}.")
            return with_seat(table, seat, replace(table.seats[seat], name=name))
        case events.Arranged(order):
            return arranged(table, order)
        case events.Banned(visitor):
            return replace(table, banned=table.banned | {visitor})
        case events.Configured(settings, rules, first_dealer):
            if settings.turn_seconds != table.settings.turn_seconds:
                table = rounds.fresh_turn(table, table.turn, time)
            return replace(table, settings=settings, rules=rules, first_dealer=first_dealer)
        case events.StoodIn(seat, on):
            return stood_in(table, seat, on, time)
        case events.SeatGiven(seat, to):
            return seat_given(table, seat, to, time)
        case events.HostTaken(seat):
            table = replace(table, acting_host=table.seats[seat].visitor)
            return note(table, f"{table.name(seat)} acts as host while the host is away.")
        case events.Requested(kind, visitor, seat, name):
            request = Request(table.version, kind, visitor, seat, name)
            return replace(table, requests=(*table.requests, request))
        case events.Consented():
            return consented(table, event)
        case events.Declined():
            return declined(table, event)
        case events.Finished():
            table = replace(table, over=True, agreed=True, requests=())
            return note(rounds.moved(table, time), "The table agreed to finish here.")
        case events.Rematched(rematch, seat):
            return note(replace(table, rematch=rematch), f"{table.name(seat)} set up a rematch.")
        case events.Opened():
            raise ValueError("A table is opened once.")
        case _:
            assert_never(event)


def with_seat(table: Table, number: int, seat: Seat) -> Table:
    return replace(table, seats=(*table.seats[:number], seat, *table.seats[number + 1 :]))


def arranged(table: Table, order: tuple[int, ...]) -> Table:
    for number, seat in enumerate(table.seats):
        if number not in order:
            table = note(table, f"{seat.name} left.")
    dealer = table.first_dealer
    table = replace(
        table,
        seats=tuple(table.seats[number] for number in order),
        first_dealer=order.index(dealer) if dealer in order else None,
        requests=(),  # they name seats by number
    )
    return table if table.acting_host in table.visitors else replace(table, acting_host=None)


def stood_in(table: Table, seat: int, on: bool, time: int) -> Table:
    table = with_seat(table, seat, replace(table.seats[seat], stand_in=on))
    if on:
        return note(table, f"A bot is standing in for {table.name(seat)}.")
    return note(rounds.fresh_turn(table, seat, time), f"{table.name(seat)} took the seat back.")


def seat_given(table: Table, seat: int, to: Seat, time: int) -> Table:
    before = table.seats[seat]
    table = replace(
        with_seat(table, seat, to),
        owner=to.visitor if to.visitor and before.visitor == table.owner else table.owner,
        acting_host=None if before.visitor == table.acting_host else table.acting_host,
        requests=tuple(
            asked for asked in table.requests if asked.seat != seat and asked.visitor != to.visitor
        ),
    )
    table = rounds.fresh_turn(table, seat, time)
    if before.visitor and to.visitor:
        return note(table, f"{to.name} is back, on another device.")
    return note(table, f"{to.name} took over {before.name}’s seat.")


def consented(table: Table, event: events.Consented) -> Table:
    requests = tuple(
        replace(asked, consents=asked.consents | {event.visitor})
        if asked.id == event.request
        else asked
        for asked in table.requests
    )
    return replace(table, requests=requests)


def declined(table: Table, event: events.Declined) -> Table:
    (request,) = (asked for asked in table.requests if asked.id == event.request)
    table = replace(table, requests=tuple(asked for asked in table.requests if asked != request))
    voter = table.seat_of(event.visitor)
    if voter is None or event.visitor == request.visitor:
        return table
    if request.kind == "finish":
        return note(table, f"{table.name(voter)} would rather play on.")
    return note(
        table, f"{table.name(voter)} said no to giving up {table.name(request.seat)}’s seat."
    )
