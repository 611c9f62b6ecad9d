"""Who sits where, and what the host decides."""

from dataclasses import fields, replace

from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.decide.consent import propose
from rummy5000.table.decide.turns import QUICK_LEVEL
from rummy5000.table.decide.waiting import is_overdue
from rummy5000.table.model import events
from rummy5000.table.model.events import Event
from rummy5000.table.model.names import clean_name, free_bot_name, shown_name, spellings
from rummy5000.table.model.setup import (
    Seat,
    Settings,
    check_room,
    choose_rules,
    name_rules,
    seat_bots,
    seat_companions,
)
from rummy5000.table.model.state import Moment, Table
from rummy5000.words import t

# In milliseconds.
STANDSTILL = 3 * 24 * 3_600_000
SETTINGS = {field.name for field in fields(Settings)}


def join(table: Table, visitor: str, command: commands.Join) -> list[Event]:
    named = command.seat
    seat = table.seat_of(visitor) if named is None else table.require_own(visitor, named)
    name = clean_name(command.name, (other for n, other in enumerate(table.names) if n != seat))
    if seat is not None:
        return [] if name == table.seats[seat].name else [events.Renamed(seat, name)]
    if table.phase != "lobby":
        raise Refusal("not_now", t("The game has begun. You can watch, or ask for a bot’s seat."))
    check_room(table.seats)
    return [events.Seated(Seat(name, visitor))]


def add_person(table: Table, visitor: str, command: commands.AddPerson) -> list[Event]:
    table.require_seat(visitor)
    table.require_lobby()
    return [events.Seated(seat_companions(table.seats, visitor, [command.name])[-1])]


def leave(table: Table, visitor: str) -> list[Event]:
    table.require_seat(visitor)
    table.require_lobby()
    if visitor == table.owner:
        raise Refusal("not_allowed", t("The table is yours, so you keep your seat."))
    return [without(table, table.seats_of(visitor))]


def without(table: Table, gone: list[int]) -> events.Arranged:
    return events.Arranged(tuple(seat for seat in range(len(table.seats)) if seat not in gone))


def add_bot(table: Table, visitor: str, command: commands.AddBot, moment: Moment) -> list[Event]:
    table.require_host(visitor, moment)
    table.require_lobby()
    return [events.Seated(seat_bots(table.seats, [command.level])[-1])]


def remove(table: Table, visitor: str, command: commands.Remove, moment: Moment) -> list[Event]:
    """A companion goes alone. Anyone else takes their companions along, and cannot come back."""
    own = command.seat in table.seats_of(visitor) and table.seats[command.seat].companion
    if not own:
        table.require_host(visitor, moment)
    table.require_unfinished()
    seat = table.require_occupant(command.seat)
    if command.name not in spellings(seat.name):
        raise Refusal("stale", t("The seats have changed since then."))
    if seat.visitor in (visitor, table.owner) and not seat.companion:
        raise Refusal("not_allowed", t("The host cannot be removed."))
    banned = None if seat.companion else seat.visitor
    gone, ban = table.seats_of(banned) or [command.seat], [events.Banned(banned)] if banned else []
    if table.phase == "lobby":
        return [without(table, gone), *ban]
    if seat.bot:
        raise Refusal("not_now", t("The game has begun, so that bot’s seat must stay."))
    names, given = table.names, list[Event]()
    for number in gone:
        name = free_bot_name(names)
        given.append(events.SeatGiven(number, Seat(name, bot=QUICK_LEVEL)))
        names[number] = name
    return [*given, *ban]


def arrange(table: Table, visitor: str, command: commands.Arrange, moment: Moment) -> list[Event]:
    table.require_host(visitor, moment)
    table.require_lobby()
    if sorted(command.order) != list(range(len(table.seats))):
        raise Refusal("stale", t("The new order must name each seat once."))
    return [events.Arranged(command.order)]


def configure(
    table: Table, visitor: str, command: commands.Configure, moment: Moment
) -> list[Event]:
    table.require_host(visitor, moment)
    sent = command.model_fields_set
    if "calls" in sent and command.calls == "race" and table.has_shared_device:
        raise Refusal("not_allowed", t("People who share a device cannot race for a call."))
    if command.slow:
        table.require_game()
    settings = replace(table.settings, **command.model_dump(include=sent & SETTINGS))
    rules, name, first_dealer = table.rules, table.rules_name, table.first_dealer
    if "first_dealer" in sent:
        table.require_lobby()
        first_dealer = command.first_dealer
        if first_dealer is not None:
            table.require_occupant(first_dealer)
    if sent & {"preset", "rules"}:
        table.require_lobby()
        rules, name = choose_rules(command.preset, command.rules or {}), ""
    if "name" in sent:
        table.require_lobby()
        name = name_rules(command.name)
    before = events.Configured(table.settings, table.rules, table.first_dealer, table.rules_name)
    after = events.Configured(settings, rules, first_dealer, name)
    return [] if after == before else [after]


def stand_in(table: Table, visitor: str, command: commands.StandIn, moment: Moment) -> list[Event]:
    table.require_seat(visitor)
    table.require_unfinished()
    seat = table.require_occupant(command.seat)
    if seat.bot:
        raise Refusal("not_allowed", t("{name} is a bot already.", name=seat.name))
    if seat.visitor != visitor and not (command.on and is_overdue(table, command.seat, moment)):
        table.require_host(visitor, moment)
        if command.on:
            table.require_seats_can_go()
        if command.on and not table.is_away(command.seat, moment):
            reason = t("{name} is here, and plays their own cards.", name=shown_name(seat.name))
            raise Refusal("not_allowed", reason)
    return [] if seat.stand_in == command.on else [events.StoodIn(command.seat, command.on)]


def may_act_as_host(table: Table, visitor: str, moment: Moment) -> bool:
    """The host is away or on a break that this visitor is not, or a slow game has stood still."""
    if visitor not in table.visitors or table.over:
        return False
    return is_host_away(table, visitor, moment) or (
        table.mode.keeps_seats
        and visitor != table.owner
        and all(request.kind != "host" for request in table.requests)
        and moment.now >= moment.plus_uptime(table.moved_at or table.changed_at, STANDSTILL)
    )


def is_host_away(table: Table, visitor: str, moment: Moment) -> bool:
    host = table.host(moment)
    on_break = table.is_playing(visitor, moment) and not table.is_playing(host, moment)
    return host not in moment.present or on_break


def act_as_host(table: Table, visitor: str, moment: Moment) -> list[Event]:
    seat = table.require_seat(visitor)
    table.require_unfinished()
    if not may_act_as_host(table, visitor, moment):
        slow = t("In a slow game you can ask to be host once nobody has moved for three days.")
        raise Refusal("not_now", slow if table.mode.keeps_seats else t("The host is here."))
    if is_host_away(table, visitor, moment):
        return [events.HostTaken(seat)]
    return propose(table, visitor, "host", moment)
