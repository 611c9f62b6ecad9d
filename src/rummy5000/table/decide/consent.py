"""What needs the table's agreement: a seat, a new host, finishing early, moving to a scorepad.

Whoever was asked is awaited until the question lapses. Silence gives no seat and ends no game.
"""

from dataclasses import replace

from rummy5000.ports.logs import id_from
from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.protocol.state import RequestKind
from rummy5000.table.model import events
from rummy5000.table.model.events import Event
from rummy5000.table.model.names import clean_name, is_taken
from rummy5000.table.model.setup import Seat
from rummy5000.table.model.state import Moment, Request, Table
from rummy5000.words import t

MAX_REQUESTS = 8
# The questions that close the table.
CLOSING = ("finish", "move")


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


def request_closing(table: Table, visitor: str, kind: RequestKind, moment: Moment) -> list[Event]:
    table.require_seat(visitor)
    table.require_unfinished()
    if table.phase == "lobby":
        raise Refusal("not_now", t("The game has not begun."))
    return propose(table, visitor, kind, moment)


def propose(table: Table, visitor: str, kind: RequestKind, moment: Moment) -> list[Event]:
    """To propose what is before the table already is to agree to it."""
    for request in table.requests:
        if request.kind == kind:
            return consent(request, visitor)
    seat = table.require_seat(visitor)
    asked = events.Requested(kind, visitor, seat, table.seats[seat].name)
    return [*put_to_table(table, asked, moment), events.Consented(table.version + 1, visitor)]


def put_to_table(table: Table, request: events.Requested, moment: Moment) -> list[Event]:
    return [
        request,
        events.Asked(table.version + 1, tuple(sorted(table.visitors & moment.present))),
    ]


def asked_now(table: Table, request: Request, moment: Moment) -> frozenset[str]:
    """Whoever comes while a question is open is asked too. Someone removed no longer counts."""
    programs = {seat.visitor for seat in table.seats if seat.program}
    return (table.reachable - programs) & (request.asked | moment.present)


def ask_newcomers(table: Table, moment: Moment) -> list[Event]:
    return [
        events.Asked(request.id, tuple(sorted(asked)))
        for request in table.requests
        if request.kind != "take_seat"
        and not (asked := asked_now(table, request, moment)) <= request.asked
    ]


def lapses_at(table: Table, request: Request, moment: Moment) -> int:
    """A yes to closing is for those totals, on that day. A seat can wait until someone comes."""
    time = table.mode.time_to_answer  # people's own time, so a server's pace does not scale it
    if request.kind in ("take_seat", "reclaim"):
        return moment.plus_uptime(max(request.time, moment.awake_since), time)
    return request.time if is_outdated(table, request) else moment.plus_uptime(request.time, time)


def is_outdated(table: Table, request: Request) -> bool:
    if request.kind == "host":
        return table.moved_at > request.time or not table.mode.keeps_seats
    return request.rounds != len(table.scores)


def lapse(table: Table, request: Request) -> list[Event]:
    """A game that still stands after a week in which nobody said no gets its new host."""
    if request.kind == "host" and not is_outdated(table, request):
        return [events.HostTaken(request.seat, for_good=True)]
    return [events.Lapsed(request.id)]


def is_abandoned(request: Request, moment: Moment) -> bool:
    """A move is asked for on another page, so its asker is not yet back at the table."""
    return request.visitor not in moment.present and request.kind != "move"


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
    # A host who has gone cannot agree to be replaced, though one who is there can say no.
    excused = {table.owner} if request.kind == "host" else set()
    lapsed = is_abandoned(request, moment) or moment.now >= lapses_at(table, request, moment)
    if lapsed or awaited(table, request, moment) - excused:
        return False
    # Nobody gets their way just by asking while all the others are away.
    own = set(table.seats_of(request.visitor))
    own |= {number for number, seat in enumerate(table.seats) if seat.program}
    nobody_else = request.kind in CLOSING and set(table.people) <= own
    return nobody_else or bool(request.consents - {request.visitor})


def grant(table: Table, moment: Moment) -> list[Event]:
    request = next(asked for asked in table.requests if is_granted(table, asked, moment))
    if request.kind == "host":
        return [events.HostTaken(request.seat, for_good=True)]
    if request.kind == "move":
        return [events.Moved(id_from(moment.rng.getrandbits(128), moment.now), request.seat)]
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
