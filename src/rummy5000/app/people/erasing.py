"""Erase a person. A game that others share is theirs too, so it stays, with a stranger in the seat.

The stranger has one id everywhere, and so is one person in the standings. A log's past is
rewritten, and a last event tells whoever holds it in memory to read it again. If somebody
scores or moves meanwhile, that append fails, and the log is rewritten afresh.
"""

import asyncio
import itertools
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from rummy5000.app.application import Application
from rummy5000.app.games.registry import Tables
from rummy5000.app.games.summary import PAD, TABLE
from rummy5000.app.games.table_log import due_at
from rummy5000.app.rooms import changes
from rummy5000.app.rooms.model import Room
from rummy5000.app.rooms.store import Rooms
from rummy5000.app.scorepads.store import read_pad
from rummy5000.ports.logs import Json, id_from, mentions, new_id, watched_by
from rummy5000.ports.people import Person
from rummy5000.scorepad.changes import Rewritten
from rummy5000.scorepad.view import summary_of
from rummy5000.table.decide.seating import without
from rummy5000.table.fold.entries import fold
from rummy5000.table.holders import listed_by
from rummy5000.table.model import events
from rummy5000.table.model.events import Entry, read_entry, write_entry
from rummy5000.table.model.names import ERASED_NAME, ERASED_PREFIX, is_taken
from rummy5000.table.model.setup import Seat
from rummy5000.table.model.state import Table
from rummy5000.table.summary import write_summary

NAME_KEYS = ("name", "carried", "carried_dealer")


class Erasure:
    def __init__(self, app: Application, me: Person) -> None:
        self._app, self._store, self._me = app, app.host.store, me
        self._stranger = ERASED_PREFIX + id_from(me.id)

    async def run(self) -> None:
        """If this breaks off, doing it again goes on from there."""
        store, ids = self._store, self._me.ids
        rooms = await self._app[Rooms].mentioning(self._me)
        for room in rooms.values():
            await self._leave_room_pads(room)
        lists = [name(visitor) for name in (str, mentions, watched_by) for visitor in ids]
        # A table keeps the names of its carried totals, even once their scorepad is deleted.
        as_member = (m for room in rooms.values() for m in room.everyone if m.visitor in ids)
        names = {self._me.name, *(member.name for member in as_member)} - {""}
        for log in await store.logs.of_visitor(lists):
            shared = log.kind in (TABLE, PAD) and await store.personal_data.is_shared(log.id, ids)
            if shared and log.kind == TABLE:
                await self._leave_table(log.id, names)
            elif shared:
                await self._leave_pad(log.id)
            if log.id not in rooms:
                await store.personal_data.leave(log.id, lists)
        for room_id in rooms:
            await self._app[Rooms].change(room_id, self._without_me)
        await store.personal_data.erase_rows(ids)

    def _without_me(self, room: Room) -> Room:
        for visitor in self._me.ids:
            room = changes.forget(room, visitor, self._stranger)
        return room

    async def _leave_room_pads(self, room: Room) -> None:
        numbers = {member.number for member in room.everyone if member.visitor in self._me.ids}
        after = self._without_me(room)
        keeper = after.numbered_member(after.keeper).visitor if after.members else None
        for pad_id, ties in room.pads.items():
            seats = [seat for seat, number in enumerate(ties) if number in numbers]
            await self._leave_pad(pad_id, seats, keeper)

    async def _leave_pad(
        self, pad_id: str, tied: Collection[int] = (), heir: str | None = None
    ) -> None:
        """Their seats get another name. If they kept the score, someone else now does."""
        logs, ids = self._store.logs, self._me.ids
        while log := await logs.info(pad_id):
            if not (stored := await logs.read(pad_id, 0, log.version)):
                return
            visitors = stored[0].get("visitors", ())
            others = (v for v in visitors if v and v not in ids and not v.startswith(ERASED_PREFIX))
            heir = heir or next(others, None)
            if heir and log.owner in ids:
                await logs.hand_on(pad_id, heir)
            seats = {*tied, *(seat for seat, each in enumerate(visitors) if each in ids)}
            if not seats:
                return
            lineups = [event["names"] for event in stored if "names" in event]
            if table_id := (await asyncio.to_thread(read_pad, stored)).table:
                await self._leave_table(table_id, {names[s] for names in lineups for s in seats})
            aliases = dict(zip(seats, free_aliases(itertools.chain(*lineups)), strict=False))
            for names in lineups:
                names[:] = [aliases.get(seat, name) for seat, name in enumerate(names)]
            stored[0]["visitors"] = [self._stranger if each in ids else each for each in visitors]
            summary = summary_of(await asyncio.to_thread(read_pad, stored))
            last = [Rewritten(id=new_id()).model_dump(mode="json")]
            if await logs.append(
                pad_id, log.version, last, summary=summary, past=stored, at=log.updated_at
            ):
                return

    async def _leave_table(self, table_id: str, carried: Collection[str] = ()) -> None:
        """`carried` are their names elsewhere, as on the scorepad that the game came from."""
        logs, ports = self._store.logs, self._app[Tables].ports(table_id)
        while log := await logs.info(table_id):
            stored = await logs.read(table_id, 0, log.version)
            rewritten = await asyncio.to_thread(self._rewritten, stored, carried, ports.clock())
            if rewritten is None:
                return
            past, entry, table = rewritten
            if await logs.append(
                table_id,
                log.version,
                [write_entry(entry)],
                summary=write_summary(table),
                due_at=due_at(table, ports),  # their stand-in may have a turn to play
                past=past,
                at=log.updated_at,
            ):
                if log.owner in self._me.ids and table.owner in table.reachable:
                    await logs.hand_on(table_id, table.owner)
                await self._store.personal_data.drop_notices(table_id)
                return

    def _rewritten(
        self, stored: list[Json], carried: Collection[str], now: int
    ) -> tuple[list[Json], Entry, Table] | None:
        """The past without them, the entry that says so, and the table then. None if it is so."""
        table, names, ids = traces_of(self._me.ids, stored)
        seats = [n for n, seat in enumerate(table.seats) if seat.visitor in self._me.ids]
        holders = [*table.seats, *(each.holder for each in table.former)]
        # A name that someone else now has is theirs.
        theirs = {seat.name for seat in holders if seat.visitor not in self._me.ids}
        free = free_aliases(seat.name for seat in holders)
        aliases = {table.names[seat]: alias for seat, alias in zip(seats, free, strict=False)}
        first = next(iter(aliases.values()), None) or next(free)
        aliases = dict.fromkeys({*names, *carried} - theirs, first) | aliases
        disguise = dict.fromkeys({*self._me.ids, *(ids - listed_by(table))}, self._stranger)
        past = disguised(stored, ids=disguise, names=aliases)
        if past == stored:
            return None
        renamed = tuple((seat, aliases[table.names[seat]]) for seat in seats)
        gone: list[events.Event] = [events.Erased(renamed, self._stranger)]
        if table.phase == "lobby" and seats:
            gone.append(without(table, seats))
        entry = Entry(now, tuple(gone))
        return past, entry, fold([*map(read_entry, past), entry])


def free_aliases(taken: Iterable[str]) -> Iterator[str]:
    names = list(taken)
    numbered = (f"{ERASED_NAME} {number}" for number in itertools.count(1))
    return (name for name in numbered if not is_taken(name, names))


def traces_of(visitors: Collection[str], stored: list[Json]) -> tuple[Table, set[str], set[str]]:
    """The table, each name that they sat or asked under, and the ids whose seats they took back."""
    table = None
    names, earlier = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for entry in map(read_entry, stored):
        for event in entry.events:
            match event:
                case events.SeatGiven(seat, Seat(visitor=str(new))) if table:
                    if old := table.seats[seat].visitor:
                        names[new] |= names[old]
                        earlier[new] |= {old, *earlier[old]}
                case events.Requested("take_seat", asker, _, name):
                    names[asker].add(name)
        table = fold([entry], table)
        for each in table.seats:
            names[each.visitor or ""].add(each.name)
    assert table is not None
    theirs = {name for visitor in visitors for name in names[visitor]}
    return table, theirs, {old for visitor in visitors for old in earlier[visitor]}


def disguised(value: Any, key: str = "", *, ids: dict[str, str], names: dict[str, str]) -> Any:
    """Stored events, with these ids and names put in wherever the old ones were."""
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
