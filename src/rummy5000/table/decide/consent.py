"""What needs the table's agreement: giving someone a seat, and finishing early.

Silence is no consent: whoever was asked is awaited, until the question lapses.
"""

from collections.abc import Sequence
from dataclasses import replace

from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.model import events
from rummy5000.table.model.events import Event
from rummy5000.table.model.names import clean_name, is_taken
from rummy5000.table.model.setup import Seat
from rummy5000.table.model.state import Moment, Request, Table
from rummy5000.words import t

MAX_REQUESTS = 8


def request_seat(
    table: Table, visitor: str, command: commands.RequestSeat, moment: Moment
) -> list[Event]:
    table.require_unfinished()
    seat = table.require_occupant(command.seat)
    if visitor in table.visitors:
        raise Refusal("not_allowed", t("You have a seat already."))
    if any(request.visitor == visitor for request in table.requests):
        raise Refusal("not_now", t("You have asked already. The table has yet to answer."))
    if len(table.requests) >= MAX_REQUESTS:
        raise Refusal("not_now", t("Too many people are asking at once. Try again shortly."))
    if seat.bot:
        name = clean_name(command.name, (other.name for other in table.seats if other != seat))
        return [events.Requested("take_seat", visitor, command.seat, name, command.program)]
    table.require_seats_can_go()
    if not table.is_away(command.seat, moment):
        reason = t("{name} is here, so that seat is taken.", name=table.name(command.seat))
        raise Refusal("not_allowed", reason)
    return put_to_table(
        table, events.Requested("reclaim", visitor, command.seat, seat.name), moment
    )


def request_finish(table: Table, visitor: str, moment: Moment) -> list[Event]:
    seat = table.require_seat(visitor)
    table.require_unfinished()
    if table.phase == "lobby":
        raise Refusal("not_now", t("The game has not begun."))
    for request in table.requests:
        if request.kind == "finish":
            return consent(request, visitor)
    asked = events.Requested("finish", visitor, seat, table.seats[seat].name)
    return [*put_to_table(table, asked, moment), events.Consented(table.version + 1, visitor)]


def put_to_table(table: Table, request: events.Requested, moment: Moment) -> list[Event]:
    return [
        request,
        events.Asked(table.version + 1, tuple(sorted(table.visitors & moment.present))),
    ]


def asked_now(table: Table, request: Request, moment: Moment) -> frozenset[str]:
    """Whoever comes while a question is open is asked too. Someone removed no longer counts."""
    programs = {seat.visitor for seat in table.seats if seat.program}
    return (table.visitors - programs) & (request.asked | moment.present)


def ask_newcomers(table: Table, moment: Moment) -> list[Event]:
    return [
        events.Asked(request.id, tuple(sorted(asked)))
        for request in table.requests
        if request.kind != "take_seat"
        and not (asked := asked_now(table, request, moment)) <= request.asked
    ]


def lapses_at(table: Table, request: Request, moment: Moment) -> int:
    """A yes to finishing is for those totals, on that day. A seat can wait until someone comes."""
    time = table.mode.time_to_answer  # people's own time, so a server's pace does not scale it
    if request.kind != "finish":
        return max(request.time, moment.awake_since) + time
    return request.time + (time if request.rounds == len(table.scores) else 0)


def has_lapsed(table: Table, request: Request, moment: Moment) -> bool:
    return request.visitor not in moment.present or moment.now >= lapses_at(table, request, moment)


def vote(table: Table, visitor: str, command: commands.Vote, moment: Moment) -> list[Event]:
    request = next((asked for asked in table.requests if asked.id == command.request), None)
    if request is None:
        raise Refusal("stale", t("That question has been settled."))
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
    return asked_now(table, request, moment) - request.consents


def is_granted(table: Table, request: Request, moment: Moment) -> bool:
    if awaited(table, request, moment) or has_lapsed(table, request, moment):
        return False
    # Nobody gets their way just by asking while all the others are away.
    own = set(table.seats_of(request.visitor))
    own |= {number for number, seat in enumerate(table.seats) if seat.program}
    nobody_else = request.kind == "finish" and set(table.people) <= own
    return nobody_else or bool(request.consents - {request.visitor})


def grant(table: Table, request: Request) -> list[Event]:
    if request.kind == "finish":
        return [events.Finished()]
    lost = table.seats[request.seat].visitor
    if table.is_shared(lost):
        return to_new_device(table, lost, request.visitor)
    # Someone else may have taken the name while the host thought it over.
    others = table.names
    holder = others.pop(request.seat)
    name = holder if is_taken(request.name, others) else request.name
    return [events.SeatGiven(request.seat, Seat(name, request.visitor, program=request.program))]


def to_new_device(table: Table, lost: str | None, visitor: str) -> list[Event]:
    """It takes the place of the old one, for all who shared that."""
    return [
        events.SeatGiven(number, replace(table.seats[number], visitor=visitor, stand_in=False))
        for number in table.seats_of(lost)
    ]


def come_back(table: Table, visitor: str, browsers: Sequence[str]) -> list[Event]:
    """A family room has agreed that `browsers` are all this visitor, so the table is not asked."""
    if table.over or table.is_full or visitor in table.visitors or not table.admits(visitor):
        return []
    return to_new_device(table, next((b for b in browsers if b in table.visitors), None), visitor)
