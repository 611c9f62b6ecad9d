"""Erase a visitor. A game that others played is theirs too, so it stays, without this name."""

import asyncio
import contextlib
import itertools
from collections import defaultdict
from functools import partial
from typing import Any

from rummy5000.app.application import Application
from rummy5000.app.games.summary import TABLE
from rummy5000.app.games.table_log import load_table
from rummy5000.app.host import Host
from rummy5000.app.rooms import changes
from rummy5000.app.rooms.store import Rooms
from rummy5000.ports.logs import Conflict, mentions, new_id
from rummy5000.ports.people import Person
from rummy5000.table.fold.entries import fold
from rummy5000.table.holders import listed_by
from rummy5000.table.model import events
from rummy5000.table.model.events import Entry, read_entry, write_entry
from rummy5000.table.model.names import is_taken
from rummy5000.table.model.setup import Seat
from rummy5000.table.summary import write_summary

# It is stored as a name, so it has to read well in every language.
ALIAS = "Anon {number}"
NAME_KEYS = ("name", "carried", "carried_dealer")


async def erase(app: Application, me: Person) -> None:
    """If this breaks off, doing it again goes on from there."""
    store = app.host.store
    for visitor in me.ids:
        for room_id in await app[Rooms].mentioning(me):
            await app[Rooms].change(
                room_id, partial(changes.forget, visitor=visitor, erased=new_id())
            )
        for log in await store.logs.of_visitor(visitor):
            if log.kind == TABLE and await store.personal_data.is_shared(log.id, me.ids):
                await leave_no_name(app.host, log.id, visitor)
            await store.personal_data.leave(log.id, visitor)
        for log in await store.logs.of_visitor(mentions(visitor)):
            await leave_no_name(app.host, log.id, visitor)
            await store.personal_data.leave(log.id, mentions(visitor))
    await store.personal_data.erase_rows(me.ids)


async def leave_no_name(host: Host, table_id: str, visitor: str) -> None:
    """The past is rewritten for whoever loads the table. An event tells those who have it open."""
    store, stranger = host.store, new_id()
    while loaded := await load_table(store.logs, table_id):
        info, table = loaded
        stored = await store.logs.read(table_id, until=info.version)
        seats = table.seats_of(visitor)
        places = [n for n, each in enumerate(table.former) if each.holder.visitor == visitor]
        earlier, devices = await asyncio.to_thread(traces_of, visitor, stored)
        if not earlier:
            return
        numbered = (ALIAS.format(number=number) for number in itertools.count(1))
        free = (name for name in numbered if not is_taken(name, table.names))
        aliases = dict(zip(seats, free, strict=False))
        former = dict(zip(places, free, strict=False))
        staying = tuple(seat for seat in range(len(table.seats)) if seat not in seats)

        first_alias = [*aliases.values(), *former.values(), next(free)][0]
        others = {each.holder.name for n, each in enumerate(table.former) if n not in places}
        names = dict.fromkeys(earlier - set(table.names) - others, first_alias)
        names |= {table.names[seat]: alias for seat, alias in aliases.items()}
        ids = {old: new_id() for old in devices - listed_by(table)} | {visitor: stranger}
        edit = partial(disguised, ids=ids, names=names)
        past = await store.personal_data.edited(info, edit)

        gone: list[events.Event] = [
            events.Erased(tuple(aliases.items()), stranger, tuple(former.items()))
        ]
        if table.phase == "lobby":
            gone.append(events.Arranged(staying))
        entry = Entry(round(host.now() * 1000), tuple(gone))
        after = fold([entry], table)
        with contextlib.suppress(Conflict):  # somebody moved, so look again
            await store.logs.append(
                table_id,
                info.version,
                [write_entry(entry)],
                summary=write_summary(after),
                leave=[visitor],
                past=past,
                # Their stand-in may have a turn to play. Waking a table works out when it is due.
                due_at=entry.time / 1000 if after.mode.notifies else None,
            )
            return


def traces_of(visitor: str, stored: list[dict[str, Any]]) -> tuple[set[str], set[str]]:
    """Every name under which they have sat or asked to, and the ids of their earlier devices."""
    table = None
    names, devices = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for entry in map(read_entry, stored):
        for event in entry.events:
            match event:
                case events.SeatGiven(seat, Seat(visitor=str(new))) if table:
                    if old := table.seats[seat].visitor:
                        names[new] |= names[old]
                        devices[new] |= {old, *devices[old]}
                case events.Requested("take_seat", asker, _, name):
                    names[asker].add(name)
        table = fold([entry], table)
        for each in table.seats:
            names[each.visitor or ""].add(each.name)
    return names[visitor], devices[visitor]


def disguised(value: Any, key: str = "", *, ids: dict[str, str], names: dict[str, str]) -> Any:
    """A stored event, with these ids and names put in wherever the old ones were."""
    match value:
        case {"type": "said", "visitor": author} if author in ids:
            return {**value, "visitor": ids[author], "text": ""}
        case dict():
            return {key: disguised(item, key, ids=ids, names=names) for key, item in value.items()}
        case list():
            return [disguised(item, key, ids=ids, names=names) for item in value]
        case str():
            return (names if key in NAME_KEYS else ids).get(value, value)
    return value
