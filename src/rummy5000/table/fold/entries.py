"""From a log to a table, one entry at a time."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from rummy5000.table.fold import rounds, seats, slow
from rummy5000.table.fold.feed import note
from rummy5000.table.model import events
from rummy5000.table.model.changing import changed
from rummy5000.table.model.events import Entry, Event
from rummy5000.table.model.state import Table
from rummy5000.words import t

NO_TIME_TO_THINK = t(
    "The bot cannot think its hardest just now, and plays as a medium bot. This round is not rated."
)


def fold(entries: Iterable[Entry], table: Table | None = None) -> Table:
    """The table after these entries, from `table`, or else from the start of its log."""
    for entry in entries:
        pending = entry.events
        if table is None:
            table, pending = opened(pending[0]), pending[1:]
        table = changed(table, version=table.version + 1, changed_at=entry.time)
        for event in pending:
            table = apply(table, event)
    if table is None:
        raise ValueError("A table's log is never empty.")
    return table


def opened(event: Event) -> Table:
    if not isinstance(event, events.Opened):
        raise ValueError("A table's log starts by opening it.")
    setup = event.setup
    chosen = setup.seats, setup.rules, setup.settings, setup.first_dealer, setup.rules_name
    table = Table(event.owner, setup, *chosen, rated=event.rated)
    for seat in range(len(setup.seats)):
        table = seats.offer_deal(table, seat)
    return table


def apply(table: Table, event: Event) -> Table:
    """The table's `version` and `changed_at` are already those of the event's entry."""
    match event:
        case events.Played():
            return rounds.played(table, event)
        case events.Claimed():
            return rounds.claimed(table, event)
        case events.Answered():
            return rounds.answered(table, event)
        case events.WindowClosed():
            return rounds.window_closed(table, event)
        case events.Undone():
            return rounds.undone(table)
        case events.TimedOut():
            return rounds.timed_out(table)
        case events.Shuffled():
            return rounds.shuffled(slow.leave_sheets(table), event)
        case events.Dealt():
            return rounds.dealt(table, event)
        case events.Readied(seat):
            return replace(table, ready=table.ready | {seat})
        case events.Hurried():
            return replace(table, hurried=True)
        case events.Unrated(number, why):
            table = replace(table, unrated=(*table.unrated, (number, why)))
            return note(table, NO_TIME_TO_THINK) if why == "busy" else table
        case events.Seated(seat):
            return seats.seated(table, seat)
        case events.Renamed(seat, name):
            return seats.renamed(table, seat, name)
        case events.Arranged(order):
            return seats.arranged(table, order)
        case events.Banned(visitor):
            return replace(table, banned=table.banned | {visitor})
        case events.Configured(settings, rules, first_dealer, rules_name):
            if settings.turn_limit != table.settings.turn_limit:
                table = rounds.fresh_turn(table, table.turn)
            table = replace(table, rules=rules, rules_name=rules_name)
            return replace(table, settings=settings, first_dealer=first_dealer)
        case events.StoodIn(seat, on):
            return seats.stood_in(table, seat, on)
        case events.SeatGiven(seat, to):
            return seats.seat_given(table, seat, to)
        case events.Erased():
            return seats.erased(table, event)
        case events.HostTaken(seat, for_good):
            return seats.host_taken(table, seat, for_good)
        case events.Requested():
            return seats.requested(table, event)
        case events.Asked(request, visitors):
            return seats.with_request(table, request, asked=frozenset(visitors))
        case events.Lapsed(request):
            return seats.lapsed(table, request)
        case events.Consented():
            return seats.consented(table, event)
        case events.Declined():
            return seats.declined(table, event)
        case events.Finished():
            table = rounds.moved(table, over=True, agreed=True, requests=())
            return note(table, t("The table agreed to finish here."))
        case events.Moved(scorepad, seat):
            return rounds.moved(table, over=True, scorepad=scorepad, scorer=seat, requests=())
        case events.Rematched(rematch, seat):
            return seats.rematched(table, rematch, seat)
        case events.Reminded():
            return replace(table, play=replace(table.dealt, reminded_at=table.changed_at))
        case events.StandingOrderSet():
            return slow.standing_order_set(table, event)
        case events.SheetRead():
            return slow.sheet_read(table, event)
        case events.Said():
            return slow.said(table, event)
        case events.Opened():
            raise ValueError("A table is opened once.")
        case _:
            assert_never(event)
