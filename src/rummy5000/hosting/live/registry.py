"""All the tables of one server: making them, finding them, and serving their sockets."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from rummy5000.hosting.live.scheduler import Scheduler
from rummy5000.hosting.live.sockets import Connection
from rummy5000.hosting.live.thinker import PoolThinker
from rummy5000.hosting.push.notices import rematch_invitations
from rummy5000.hosting.slow_games import due_at, keep_waking, table_log
from rummy5000.hosting.table_logs import KIND, KINDS, create_table, load_table
from rummy5000.protocol.messages import NOT_FOUND, REMOVED
from rummy5000.records.game_file import GameRecord
from rummy5000.storage import LogInfo, StorageError, Store
from rummy5000.table.decide.consent import come_back
from rummy5000.table.fold.entries import fold
from rummy5000.table.holders import as_known_to
from rummy5000.table.model.events import read_entry
from rummy5000.table.model.setup import Setup
from rummy5000.table.model.state import Table
from rummy5000.table.opening import opening_entries
from rummy5000.table.ports import Ports
from rummy5000.table.record import game_record
from rummy5000.table.session.session import Session
from rummy5000.table.summary import Summary, read_summary
from rummy5000.table.tutor import Tutor
from rummy5000.words import ExplainedError, Language, t
from rummy5000.workers import Pool

SHUFFLER = secrets.SystemRandom()


def clock() -> int:
    return round(time.time() * 1000)


def seated_at(tables: list[LogInfo], visitor: str) -> list[Summary]:
    return [read_summary(info, visitor) for info in tables if visitor in info.summary["visitors"]]


class NoTable(ExplainedError, LookupError):
    """No such table, or none that this visitor may know of. `close_code` is for a socket."""

    def __init__(self, close_code: int = NOT_FOUND) -> None:
        super().__init__(t("There is no table here. Check that the whole link was copied."))
        self.close_code = close_code


@dataclass(frozen=True, slots=True)
class TableInfo:
    """What anyone who may open a table's page can know of it."""

    id: str
    code: str | None
    friends: bool


class Tables:
    """Use it inside `async with`. `decks` are dealt first at any table that brings none."""

    def __init__(
        self, store: Store, pool: Pool, tutor: Tutor, pace: float, decks: Sequence[Sequence[str]]
    ) -> None:
        self._store = store
        self._logs = store.logs
        self._ports = Ports(clock, PoolThinker(pool), SHUFFLER, tutor, pace)
        self._server = secrets.token_hex(8)
        self._decks = decks
        self._live: dict[str, Scheduler] = {}
        self._running: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        self._running.add(asyncio.create_task(keep_waking(self._logs, self._ports)))
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    @property
    def in_memory(self) -> int:
        return len(self._live)

    async def create(self, owner: str, setup: Setup, table_id: str | None = None) -> str:
        """Open a table at which `owner` has a seat, and return its id. Raises `Refusal`."""
        if not setup.decks:
            setup = replace(setup, decks=tuple(tuple(deck) for deck in self._decks))
        entries = opening_entries(owner, setup, self._ports)
        table = fold(entries)
        due = due_at(table, self._ports)
        made = await create_table(self._logs, entries, due_at=due, log_id=table_id)
        if invitations := rematch_invitations(made.id, table):
            await self._store.outbox.add(invitations)
        return made.id

    async def delete(self, table_id: str, owner: str) -> None:
        await self._logs.delete(table_id, owner)

    async def bring_seat(self, table_id: str, visitor: str, browsers: Sequence[str]) -> None:
        """Give the visitor the seat that another of their `browsers` holds."""
        if loaded := await load_table(self._logs, table_id):
            session = Session(loaded[1], table_log(self._logs, table_id, self._ports), self._ports)
            await session.committer.commit(lambda table, _: come_back(table, visitor, browsers))

    async def remember_name(self, visitor: str, name: str) -> None:
        """To offer at their next table. Nothing is lost if it cannot be saved."""
        with contextlib.suppress(StorageError):
            await self._store.visitors.rename(visitor, name)

    async def summaries(self, visitor: str, offset: int = 0) -> list[Summary]:
        """A visitor's tables, the latest played first. Exercises are left out."""
        return seated_at(await self._logs.of_visitor(visitor, KIND, offset=offset), visitor)

    async def page(self, visitor: str, limit: int, offset: int) -> tuple[list[Summary], bool]:
        """Also says whether more follow. A table that they have left makes its page shorter."""
        found = await self._logs.of_visitor(visitor, KIND, limit=limit + 1, offset=offset)
        return seated_at(found[:limit], visitor), len(found) > limit

    async def by_code(self, typed: str) -> str | None:
        info = await self._logs.by_code(typed)
        return info.id if info and info.kind == KIND else None

    async def info(self, table_id: str, visitor: str) -> TableInfo:
        info = await self._logs.info(table_id)
        if info is None or info.kind not in KINDS:
            raise NoTable
        summary = info.summary
        if not summary["friends"] and visitor not in summary["visitors"]:
            raise NoTable
        return TableInfo(info.id, info.code, summary["friends"])

    async def table_for(self, table_id: str, visitor: str) -> tuple[Table, int]:
        """The whole table, hidden cards and all, and the seat that this visitor holds at it."""
        if live := self._live.get(table_id):
            await live.session.committer.catch_up()
            table = live.session.table
        elif loaded := await load_table(self._logs, table_id):
            _, table = loaded
        else:
            raise NoTable
        table = as_known_to(table, visitor)
        seat = table.seat_of(visitor)
        if seat is None:
            raise NoTable
        return table, seat

    async def record(self, table_id: str, visitor: str) -> tuple[GameRecord, int]:
        """The finished rounds, never the one in play, and the seat of the visitor who asks."""
        table, seat = await self.table_for(table_id, visitor)
        stored = await self._logs.read(table_id, until=table.version)
        return await asyncio.to_thread(game_record, table, map(read_entry, stored)), seat

    @contextlib.asynccontextmanager
    async def connect(
        self,
        table_id: str,
        visitor: str,
        language: Language,
        legal: bool,
        may_create: Callable[[], bool],
    ) -> AsyncIterator[Connection]:
        """Be at a table for the length of the block. A rematch asks `may_create` first."""
        live = self._live.get(table_id)
        if live is None:
            loaded = await load_table(self._logs, table_id)
            if loaded is None:
                raise NoTable
            # Another socket may have loaded it meanwhile.
            live = self._live.get(table_id)
            live = live or Scheduler(self._store, self._ports, self._server, *loaded)
        table = live.session.table
        if not table.admits(visitor):
            raise NoTable(REMOVED if visitor in table.banned else NOT_FOUND)
        connection = Connection(live.session, self, visitor, language, legal, may_create)
        live.attach(connection)
        if table_id not in self._live:
            self._live[table_id] = live
            task = asyncio.create_task(self._run(table_id))
            self._running.add(task)
            task.add_done_callback(self._running.discard)
        try:
            yield connection
        finally:
            live.detach(connection)

    async def _run(self, table_id: str) -> None:
        try:
            await self._live[table_id].run()
        finally:
            del self._live[table_id]
