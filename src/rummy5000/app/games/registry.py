"""All the tables of one host: making them, finding them, and serving their sockets."""

import asyncio
import contextlib
import secrets
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from rummy5000.app.application import Application, Service
from rummy5000.app.exchange import Line, NotFound, Request, Response
from rummy5000.app.games.scheduler import Scheduler
from rummy5000.app.games.sockets import Connection
from rummy5000.app.games.summary import TABLE, Summary, summaries
from rummy5000.app.games.table_log import KINDS, TableLog, create_table, load_table
from rummy5000.app.games.uptime import Uptime
from rummy5000.app.rooms.store import Rooms
from rummy5000.learn.tutor import TUTOR
from rummy5000.ports.logs import LogInfo, new_id, watched_by
from rummy5000.ports.people import Person
from rummy5000.protocol.messages import NOT_FOUND, REMOVED
from rummy5000.protocol.refusal import NotSaved
from rummy5000.records.game_file import GameRecord
from rummy5000.table.decide import consent
from rummy5000.table.holders import as_known_to, listed_by
from rummy5000.table.model.events import read_entry
from rummy5000.table.model.setup import Setup
from rummy5000.table.model.state import Table
from rummy5000.table.opening import opening_entries
from rummy5000.table.ports import Ports
from rummy5000.table.record import game_record
from rummy5000.table.session.session import Session
from rummy5000.table.session.thinking import Decision
from rummy5000.words import ENGLISH, Language, t

NO_TABLE = t("There is no table here. Check that the whole link was copied.")
NOT_ON_DEVICE = t("That game is not on this device. It may have been deleted.")


class Tables(Service):
    def __init__(self, app: Application) -> None:
        super().__init__(app)
        self._missing = NO_TABLE if self.host.shared else NOT_ON_DEVICE
        # Names this server to the others.
        self.server = secrets.token_hex(8)
        self._live: dict[str, Scheduler] = {}

    @property
    def in_memory(self) -> int:
        return len(self._live)

    def ports(self, table_id: str) -> Ports:
        host = self.host
        clock, rng = lambda: round(host.now() * 1000), host.chance(table_id)
        think, outages = partial(host.run, lane="live"), self.app[Uptime].outages
        return Ports(clock, think, rng, TUTOR, host.pause_scale, host.think_ms, outages)

    def log(self, table_id: str, ports: Ports, language: Language = ENGLISH) -> TableLog:
        async def open_pad(table: Table) -> None:
            from rummy5000.app.scorepads import moving  # late, since it imports this module

            with contextlib.suppress(NotSaved):  # the table's link to the scorepad then offers it
                await moving.open_pad(self.app, table, table_id, language)

        return TableLog(self.logs, table_id, ports, open_pad)

    async def decide(
        self, table_id: str, table: Table, decision: Decision, language: Language = ENGLISH
    ) -> Table:
        """Change a table from outside its socket. What needs no other yes is granted at once."""
        ports = self.ports(table_id)
        session = Session(table, self.log(table_id, ports, language), ports)
        session.set_present(session.table.visitors)
        await session.commit(decision)
        if (due := session.next_deadline()) and due.task is consent.grant:
            await session.fire_due()
        return session.table

    async def unwatch(self, table_id: str, visitor: str) -> None:
        """Nothing here waits for them any longer."""
        if await self.logs.is_member(table_id, watched_by(visitor)):
            await self.host.store.logs.set_member(table_id, watched_by(visitor), False)

    async def open(self, request: Request, me: Person, setup: Setup) -> Response:
        """Make the table that a form asks for, and go to it."""
        self.host.limits.spend("creations", request.client)
        return request.redirect(f"/t/{await self.create(me.id, setup, request.new_id())}")

    async def create(
        self, owner: str, setup: Setup, table_id: str | None = None, invited: Collection[str] = ()
    ) -> str:
        """Open a table at which `owner` has a seat, unless there is one with this id already."""
        table_id = table_id or new_id()
        if not setup.decks:
            setup = replace(setup, decks=tuple(map(tuple, self.host.decks)))
        if setup.room and not await self.app[Rooms].has_member(setup.room, owner):
            setup = replace(setup, room=None)  # as when someone who was removed asks for a rematch
        ports = self.ports(table_id)
        entries = opening_entries(owner, setup, ports)
        await create_table(self.logs, table_id, entries, ports, invited)
        return table_id

    async def delete(self, table_id: str, owner: str) -> None:
        await self.logs.delete(table_id, owner)

    async def remember_name(self, visitor: str, name: str) -> None:
        """To offer at their next table. Nothing is lost if it cannot be saved."""
        with contextlib.suppress(NotSaved):
            await self.host.people.rename(visitor, name)

    async def played_by(
        self, me: Person, limit: int | None = None, offset: int = 0
    ) -> list[Summary]:
        """The latest played first. Exercises are left out."""
        return summaries(await self.logs.of_visitor(me.ids, TABLE, limit=limit, offset=offset))

    async def info(self, table_id: str, me: Person) -> LogInfo:
        """Of a table whose page this person may open."""
        log = await self.logs.info(table_id)
        if log and log.kind in KINDS and ((game := Summary.of(log)).friends or game.seats_of(me)):
            return log
        raise NotFound(self._missing)

    async def table_for(self, table_id: str, me: Person) -> tuple[Table, int]:
        """The table as this person last knew it, hidden cards and all, and their seat."""
        if live := self._live.get(table_id):
            await live.session.catch_up()
            table = live.session.table
        elif loaded := await load_table(self.logs, table_id):
            _, table = loaded
        else:
            raise NotFound(self._missing)
        visitor = me.id_in(table.visitors, listed_by(table))
        table = as_known_to(table, visitor)
        if (seat := table.seat_of(visitor)) is None:
            raise NotFound(self._missing)
        return table, seat

    async def record(self, table_id: str, me: Person) -> GameRecord:
        """The finished rounds, never the one in play."""
        table, _ = await self.table_for(table_id, me)
        stored = await self.logs.read(table_id, until=table.version)
        return await asyncio.to_thread(game_record, table, map(read_entry, stored))

    async def serve(
        self, table_id: str, me: Person, request: Request, line: Line, legal: bool
    ) -> int | None:
        """Be at a table until either side hangs up. If it was the table, returns its close code."""
        if (live := self._live.get(table_id)) is None:
            if self.host.shared:
                await self.app[Uptime].keep_up()
            if not (loaded := await load_table(self.logs, table_id)):
                return NOT_FOUND
            # Another socket may have loaded it meanwhile.
            live = self._live.get(table_id) or Scheduler(self, *loaded)
        table = live.session.table
        asking = [asked.visitor for asked in table.requests]
        visitor = me.id_in(table.visitors, table.banned, asking)
        if not table.admits(visitor):
            return REMOVED if visitor in table.banned else NOT_FOUND
        connection = Connection(live.session, request, visitor, legal)
        live.attach(connection)
        if table_id not in self._live:
            self._live[table_id] = live
            self.app.spawn(self._run(table_id))
        try:
            return await connection.converse(line, self.host, self)
        finally:
            live.detach(connection)

    async def _run(self, table_id: str) -> None:
        try:
            await self._live[table_id].run()
        finally:
            del self._live[table_id]
