"""What needs the table's agreement: giving someone a seat, and finishing early."""

from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.model import events
from rummy5000.table.model.events import Event
from rummy5000.table.model.names import clean_name, name_key
from rummy5000.table.model.setup import Seat
from rummy5000.table.model.state import Moment, Request, Table

MAX_REQUESTS = 8


def request_seat(
    table: Table, visitor: str, command: commands.RequestSeat, moment: Moment
) -> list[Event]:
    table.require_unfinished()
    seat = table.require_occupant(command.seat)
    if visitor in table.visitors:
        raise Refusal("not_allowed", "You have a seat already.")
    if any(request.visitor == visitor for request in table.requests):
        raise Refusal("not_now", "You have asked already. The table has yet to answer.")
    if len(table.requests) >= MAX_REQUESTS:
        raise Refusal("not_now", "Too many people are asking at once. Try again shortly.")
    if seat.bot:
        name = clean_name(command.name, (other.name for other in table.seats if other != seat))
        return [events.Requested("take_seat", visitor, command.seat, name)]
    if not table.is_away(command.seat, moment):
        raise Refusal("not_allowed", f"{seat.name} is here, so that seat is taken.")
    return [events.Requested("reclaim", visitor, command.seat, seat.name)]


def request_finish(table: Table, visitor: str) -> list[Event]:
    seat = table.require_seat(visitor)
    table.require_unfinished()
    if table.phase == "lobby":
        raise Refusal("not_now", "The game has not begun.")
    for request in table.requests:
        if request.kind == "finish":
            return consent(request, visitor)
    asked = events.Requested("finish", visitor, seat, table.name(seat))
    return [asked, events.Consented(table.version + 1, visitor)]


def vote(table: Table, visitor: str, command: commands.Vote, moment: Moment) -> list[Event]:
    request = next((asked for asked in table.requests if asked.id == command.request), None)
    if request is None:
        raise Refusal("stale", "That question has been settled.")
    withdrawing = visitor == request.visitor and not command.yes
    if not withdrawing:
        table.require_seat(visitor)
        if request.kind == "take_seat":
            table.require_host(visitor, moment)
    return consent(request, visitor) if command.yes else [events.Declined(request.id, visitor)]


def consent(request: Request, visitor: str) -> list[Event]:
    return [] if visitor in request.consents else [events.Consented(request.id, visitor)]


def awaited(table: Table, request: Request, moment: Moment) -> frozenset[str]:
    """The visitors who must still say yes."""
    if request.kind == "take_seat":
        return frozenset() if request.consents else frozenset({table.host(moment)})
    return (table.visitors & moment.present) - request.consents


def is_granted(table: Table, request: Request, moment: Moment) -> bool:
    if awaited(table, request, moment):
        return False
    # Nobody gets their way just by asking while all the others are away.
    nobody_else = request.kind == "finish" and set(table.people) <= {request.seat}
    return nobody_else or bool(request.consents - {request.visitor})


def grant(table: Table, request: Request) -> list[Event]:
    if request.kind == "finish":
        return [events.Finished()]
    # Someone else may have taken the name while the host thought it over.
    others = {name_key(seat.name) for n, seat in enumerate(table.seats) if n != request.seat}
    name = table.name(request.seat) if name_key(request.name) in others else request.name
    return [events.SeatGiven(request.seat, Seat(name, request.visitor))]
