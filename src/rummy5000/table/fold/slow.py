"""The part of the fold for people who play at different times: what waits for them to come."""

from dataclasses import replace

from rummy5000.table.model import events
from rummy5000.table.model.state import Table, TableMessage

# The log keeps them all. This is more than a full table may send in the minute of the rate limit.
MESSAGES_SHOWN = 100


def said(table: Table, event: events.Said) -> Table:
    seat = table.seat_of(event.visitor)
    if seat is None or not event.text:  # its author has erased their data
        return table
    name = table.names[seat]
    message = TableMessage(table.version, table.changed_at, event.visitor, name, event.text)
    return replace(table, messages=(*table.messages, message)[-MESSAGES_SHOWN:])


def standing_order_set(table: Table, event: events.StandingOrderSet) -> Table:
    others = table.no_standing_order - {event.visitor}
    return replace(table, no_standing_order=others if event.on else others | {event.visitor})


def leave_sheets(table: Table) -> Table:
    """Before the next shuffle, a round's sheet is left for all who have not said they are ready."""
    if not table.mode.deals_itself or table.phase != "result":
        return table
    ready = {table.seats[seat].visitor for seat in table.ready}
    left = ((visitor, len(table.scores)) for visitor in sorted(table.reachable - ready))
    return replace(table, unread_sheets=(*table.unread_sheets, *left))


def sheet_read(table: Table, event: events.SheetRead) -> Table:
    read = event.visitor, event.round
    return replace(table, unread_sheets=tuple(left for left in table.unread_sheets if left != read))


def carried_over(table: Table, old: str, new: str) -> Table:
    """Someone on a new device keeps their standing order, their unread sheets and their words."""

    def now(visitor: str) -> str:
        return new if visitor == old else visitor

    return replace(
        table,
        no_standing_order=frozenset(map(now, table.no_standing_order)),
        unread_sheets=tuple((now(reader), number) for reader, number in table.unread_sheets),
        messages=tuple(replace(said, visitor=now(said.visitor)) for said in table.messages),
    )
