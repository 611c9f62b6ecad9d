"""All the tables of one server: making them, finding them, and serving their sockets."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from rummy5000.hosting.client import GOING_AWAY, NOT_FOUND, REMOVED, clock
from rummy5000.hosting.conversation import Conversation
from rummy5000.hosting.live import SHUFFLER, LiveTable, Room
from rummy5000.hosting.table_logs import KIND, KINDS, Ledger
from rummy5000.records.game_file import GameRecord
from rummy5000.storage import StorageError, Store
from rummy5000.table.decide import dealing, practice
from rummy5000.table.fold.entries import fold
from rummy5000.table.model import events
from rummy5000.table.model.events import Entry
from rummy5000.table.model.setup import Setup
from rummy5000.table.model.state import Moment, Table
from rummy5000.table.summary import Summary, read_summary
from rummy5000.table.tutor import Tutor
from rummy5000.workers import Pool


class NoTable(LookupError):
    """No such table, or none that this visitor may know of. `close_code` is for a socket."""

    def __init__(self, close_code: int = NOT_FOUND) -> None:
        super().__init__("There is no table here. Check that the whole link was copied.")
        self.close_code = close_code


@dataclass(frozen=True, slots=True)
class Door:
    """What anyone who may open a table's page can know of it."""

    id: str
    code: str | None
    friends: bool


class Tables:
    """Use it inside `async with`. `decks` are dealt first at any table that brings none."""

    def __init__(
        self, store: Store, pool: Pool, tutor: Tutor, pace: float, decks: Sequence[Sequence[str]]
    ) -> None:
        self._logs = store.logs
        self._visitors = store.visitors
        self._ledger = Ledger(store.logs)
        self._room = Room(self._ledger, store.news, pool, pace, tutor)
        self._decks = decks
        self._live: dict[str, LiveTable] = {}
        self._running: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    @property
    def in_memory(self) -> int:
        return len(self._live)

    async def create(self, owner: str, setup: Setup) -> str:
        """Open a table at which `owner` has a seat, and return its id. Raises `Refusal`."""
        if not setup.decks:
            setup = replace(setup, decks=tuple(tuple(deck) for deck in self._decks))
        entries = [Entry(clock(), (events.Opened(owner, setup),))]
        table = fold(entries)
        table.require_seat(owner)
        if not setup.with_friends:
            moment = Moment(clock(), table.visitors, SHUFFLER)
            entries.append(Entry(moment.now, tuple(dealing.start(table, moment))))
            entries += practice.lead_up(fold(entries), moment.now)
        return (await self._ledger.create(entries)).id

    async def delete(self, table_id: str, owner: str) -> None:
        await self._logs.delete(table_id, owner)

    async def remember_name(self, visitor: str, name: str) -> None:
        """To offer at their next table. Nothing is lost if it cannot be saved."""
        with contextlib.suppress(StorageError):
            await self._visitors.rename(visitor, name)

    async def summaries(self, visitor: str) -> list[Summary]:
        """A visitor's tables, the latest played first. Exercises are left out."""
        found = await self._logs.of_visitor(visitor, KIND)
        return [read_summary(info, visitor) for info in found]

    async def by_code(self, typed: str) -> str | None:
        info = await self._logs.by_code(typed)
        return info.id if info and info.kind == KIND else None

    async def door(self, table_id: str, visitor: str) -> Door:
        info = await self._logs.info(table_id)
        if info is None or info.kind not in KINDS:
            raise NoTable
        summary = info.summary
        if not summary["friends"] and visitor not in summary["visitors"]:
            raise NoTable
        return Door(info.id, info.code, summary["friends"])

    async def table_for(self, table_id: str, visitor: str) -> tuple[Table, int]:
        """The whole table, hidden cards and all, and the seat that this visitor holds at it."""
        if live := self._live.get(table_id):
            await live.catch_up()
            table = live.table
        elif loaded := await self._ledger.load(table_id):
            _, table = loaded
        else:
            raise NoTable
        seat = table.seat_of(visitor)
        if seat is None:
            raise NoTable
        return table, seat

    async def record(self, table_id: str, visitor: str) -> tuple[GameRecord, int]:
        """The finished rounds, never the one in play, and the seat of the visitor who asks."""
        table, seat = await self.table_for(table_id, visitor)
        return await self._ledger.record(table_id, table), seat

    @contextlib.asynccontextmanager
    async def connect(
        self, table_id: str, visitor: str, legal: bool, may_create: Callable[[], bool]
    ) -> AsyncIterator[Conversation]:
        """Be at a table for the length of the block. A rematch asks `may_create` first."""
        live = self._live.get(table_id)
        if live is None:
            loaded = await self._ledger.load(table_id)
            if loaded is None:
                raise NoTable
            info, table = loaded
            live = self._live.get(table_id) or LiveTable(self._room, table_id, info.code, table)
        if not live.table.admits(visitor):
            raise NoTable(REMOVED if visitor in live.table.banned else NOT_FOUND)
        client = live.attach(visitor, legal)
        if table_id not in self._live:
            self._live[table_id] = live
            task = asyncio.create_task(self._keep(live))
            self._running.add(task)
            task.add_done_callback(self._running.discard)
        try:
            yield Conversation(self, live, client, may_create)
        finally:
            live.detach(client)

    async def _keep(self, live: LiveTable) -> None:
        try:
            await live.run()
        finally:
            del self._live[live.id]
            for client in live.clients:
                client.drop(GOING_AWAY)
