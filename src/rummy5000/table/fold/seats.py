"""The part of the fold in which people come and go, ask and answer."""

from dataclasses import replace
from typing import Any

from rummy5000.engine.players import name_key
from rummy5000.table.fold import rounds, slow
from rummy5000.table.fold.feed import note
from rummy5000.table.holders import former_after_giving
from rummy5000.table.model import events
from rummy5000.table.model.names import YOU, shown_name
from rummy5000.table.model.setup import Seat
from rummy5000.table.model.state import Request, Table
from rummy5000.words import Text, t


def note_on(table: Table, seat: int, by_name: Text, to_you: Text) -> Table:
    """Someone who plays alone may be called "You", which takes another verb."""
    return note(table, to_you if table.seats[seat].name == YOU else by_name)


def offer_deal(table: Table, seat: int) -> Table:
    """Whoever sits under the name of a scorepad's next dealer deals, unless one has been chosen."""
    dealer = table.setup.carried_dealer
    if dealer is None or table.first_dealer is not None or table.phase != "lobby":
        return table
    theirs = name_key(dealer) == name_key(table.seats[seat].name)
    return replace(table, first_dealer=seat) if theirs else table


def seated(table: Table, seat: Seat) -> Table:
    requests = tuple(asked for asked in table.requests if asked.visitor != seat.visitor)
    table = replace(table, seats=(*table.seats, seat), requests=requests)
    table = offer_deal(table, len(table.seats) - 1)
    return note(table, t("{name} joined.", name=shown_name(seat.name)))


def renamed(table: Table, seat: int, name: str) -> Table:
    text = t("{name} is now called {new}.", name=table.name(seat), new=shown_name(name))
    table = note_on(table, seat, text, t("You are now called {new}.", new=name))
    return offer_deal(with_seat(table, seat, replace(table.seats[seat], name=name)), seat)


def host_taken(table: Table, seat: int, for_good: bool) -> Table:
    if for_good and (visitor := table.seats[seat].visitor):
        requests = tuple(asked for asked in table.requests if asked.kind != "host")
        table = replace(table, owner=visitor, acting_host=None, requests=requests)
        return note(table, t("{name} is now the host.", name=table.name(seat)))
    text = t("{name} acts as host while the host is away.", name=table.name(seat))
    return note(replace(table, acting_host=table.seats[seat].visitor), text)


def rematched(table: Table, rematch: str, seat: int) -> Table:
    text = t("{name} set up a rematch.", name=table.name(seat))
    return note_on(replace(table, rematch=rematch), seat, text, t("You set up a rematch."))


def with_seat(table: Table, number: int, seat: Seat) -> Table:
    return replace(table, seats=(*table.seats[:number], seat, *table.seats[number + 1 :]))


def arranged(table: Table, order: tuple[int, ...]) -> Table:
    for number in range(len(table.seats)):
        if number not in order:
            table = note(table, t("{name} left.", name=table.name(number)))
    dealer = table.first_dealer
    table = replace(
        table,
        seats=tuple(table.seats[number] for number in order),
        first_dealer=order.index(dealer) if dealer in order else None,
        requests=(),  # they name seats by number
    )
    return table if table.acting_host in table.visitors else replace(table, acting_host=None)


def stood_in(table: Table, seat: int, on: bool) -> Table:
    table = with_seat(table, seat, replace(table.seats[seat], stand_in=on))
    if on:
        text = t("A bot is standing in for {name}.", name=table.name(seat))
        return note_on(table, seat, text, t("A bot is standing in for you."))
    text = t("{name} took the seat back.", name=table.name(seat))
    return note_on(rounds.fresh_turn(table, seat), seat, text, t("You took the seat back."))


def seat_given(table: Table, seat: int, to: Seat) -> Table:
    before, holder, name = table.seats[seat], table.name(seat), shown_name(to.name)
    table = replace(
        with_seat(table, seat, to),
        former=former_after_giving(table, seat, to),
        owner=to.visitor if to.visitor and before.visitor == table.owner else table.owner,
        acting_host=None if table.seat_of(table.acting_host or "") == seat else table.acting_host,
        requests=tuple(
            asked for asked in table.requests if asked.seat != seat and asked.visitor != to.visitor
        ),
    )
    table = rounds.fresh_turn(table, seat)
    if before.visitor and to.visitor:
        table = slow.carried_over(table, before.visitor, to.visitor)
        table = replace(table, reclaimed=(*table.reclaimed, (before.visitor, to.visitor)))
        return note(table, t("{name} is back, on another device.", name=name))
    return note(table, t("{name} took over {holder}’s seat.", name=name, holder=holder))


def erased(table: Table, event: events.Erased) -> Table:
    """A bot plays on in their seats, and another person is the host if this one was."""
    gone, former = event.visitor, list(table.former)
    for place, alias in event.former:
        former[place] = replace(former[place], holder=replace(former[place].holder, name=alias))
    for number, alias in event.names:
        stranger = replace(table.seats[number], name=alias, stand_in=True)
        table = rounds.fresh_turn(with_seat(table, number, stranger), number)
    table = replace(table, former=tuple(former), erased=table.erased | {gone})
    heirs = sorted(
        (s for s in table.seats if s.visitor in table.reachable), key=lambda s: s.stand_in
    )
    took_part = event.names or event.former
    table = replace(
        table,
        owner=(heirs[0].visitor or gone) if heirs and table.owner == gone else table.owner,
        acting_host=None if took_part else table.acting_host,
        banned=table.banned - {gone},
        requests=tuple(r for r in table.requests if not took_part and r.visitor != gone),
        unread_sheets=tuple(unread for unread in table.unread_sheets if unread[0] != gone),
    )
    return note(table, t("A player has erased their data."))


def requested(table: Table, event: events.Requested) -> Table:
    """Everyone counts as asked until an `Asked` says who was, which an older log never does."""
    about = event.kind, event.visitor, event.seat, event.name
    request = Request(
        table.version,
        *about,
        table.changed_at,
        len(table.scores),
        table.visitors,
        program=event.program,
    )
    return replace(table, requests=(*table.requests, request))


def find_request(table: Table, request_id: int) -> Request:
    (request,) = (request for request in table.requests if request.id == request_id)
    return request


def with_request(table: Table, request_id: int, **changes: Any) -> Table:
    requests = tuple(
        replace(request, **changes) if request.id == request_id else request
        for request in table.requests
    )
    return replace(table, requests=requests)


def without(table: Table, settled: Request) -> Table:
    return replace(table, requests=tuple(other for other in table.requests if other != settled))


def consented(table: Table, event: events.Consented) -> Table:
    consents = find_request(table, event.request).consents | {event.visitor}
    return with_request(table, event.request, consents=consents)


def lapsed(table: Table, request_id: int) -> Table:
    request = find_request(table, request_id)
    if request.kind == "finish":
        text = t("The question of finishing early has lapsed, so the game goes on.")
    elif request.kind in ("move", "host"):
        text = t("The question has lapsed, so the game goes on as it was.")
    else:
        text = t("The request for {holder}’s seat has lapsed.", holder=table.name(request.seat))
    return note(without(table, request), text)


def declined(table: Table, event: events.Declined) -> Table:
    request = find_request(table, event.request)
    table = without(table, request)
    voter = table.seat_of(event.visitor)
    if voter is None or event.visitor == request.visitor:
        return table
    name, holder = table.name(voter), table.name(request.seat)
    if request.kind in ("finish", "move", "host"):
        return note(table, t("{name} would rather play on.", name=name))
    return note(table, t("{name} said no to giving up {holder}’s seat.", name=name, holder=holder))
