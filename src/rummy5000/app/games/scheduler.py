"""The task that wakes one table's session: for its deadlines, its news and its heartbeat."""

import asyncio
import contextlib
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from rummy5000.app.games.presence import Presence
from rummy5000.app.games.sockets import Connection
from rummy5000.ports.logs import Json, LogInfo
from rummy5000.ports.news import Changed, Missed, Notice, Signal
from rummy5000.protocol.messages import GOING_AWAY, TRY_AGAIN
from rummy5000.protocol.refusal import NotSaved
from rummy5000.table.model.events import read_entry
from rummy5000.table.model.state import Table
from rummy5000.table.session.session import Session

if TYPE_CHECKING:
    from rummy5000.app.games.registry import Tables

# In milliseconds. The first is multiplied by the pace.
IDLE = 30_000
HEARTBEAT = 10_000
SILENCE = 35_000
RETRY = 1000


class Scheduler:
    def __init__(self, tables: "Tables", info: LogInfo, table: Table) -> None:
        ports = tables.ports(info.id)
        self._tables = tables
        self._id = info.id
        self._news = tables.host.shared and tables.host.shared.news
        self._shown_end: set[str] = set()
        self._clock = ports.clock
        self._wake_event = asyncio.Event()
        self._connections: set[Connection] = set()
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = self._beat_at = self._idle_at = self._clock()
        signal: Callable[[Json], None] = (
            partial(self._news.signal, info.id) if self._news else lambda _: None
        )
        self.session = Session(
            table,
            tables.log(info.id, ports),
            ports,
            table_id=info.id,
            code=info.code,
            lock=asyncio.Lock(),
            wake=self._wake_event.set,
            relay=lambda gesture: signal({"gesture": gesture}),
        )
        self._presence = Presence(self.session, tables.server, signal)

    def attach(self, connection: Connection) -> None:
        self._connections.add(connection)
        self.session.readers.add(connection.reader)
        self._presence.arrive(connection.reader.visitor)
        self._wake_event.set()

    def detach(self, connection: Connection) -> None:
        self._connections.remove(connection)
        self.session.readers.remove(connection.reader)
        self._presence.depart(connection.reader.visitor)
        self._idle_at = self._clock() + round(IDLE * self.session.ports.pace)
        self._wake_event.set()

    async def run(self) -> None:
        """Until nobody on this server has been at the table for a while."""
        unsubscribe = self._news.subscribe(self._id, self._hear) if self._news else lambda: None
        try:
            self._hear(Missed())  # the log may have grown since it was loaded
            while self._connections or self._clock() < self._idle_at:
                await asyncio.sleep(0)  # a move is answered before the next bot starts to think
                self._wake_event.clear()
                self._beat()
                self._presence.expire()
                if not await self.session.attend():
                    await asyncio.sleep(RETRY / 1000)
                    continue
                if self.session.table.over and self._news:
                    await self._note_who_has_seen()
                await self._sleep_until(self._next_duty())
        finally:
            unsubscribe()
            self._stop_alarm()
            for connection in self._connections:
                connection.drop(GOING_AWAY)

    async def _note_who_has_seen(self) -> None:
        for visitor in {each.reader.visitor for each in self._connections} - self._shown_end:
            with contextlib.suppress(NotSaved):
                await self._tables.unwatch(self._id, visitor)
                self._shown_end.add(visitor)

    async def _sleep_until(self, time: int) -> None:
        """Or until something wakes the table."""
        # An alarm that comes too early does no harm, so most moves need not set a new one.
        if self._alarm is None or time < self._alarm_at:
            self._stop_alarm()
            seconds = (time - self._clock()) / 1000
            self._alarm = asyncio.get_running_loop().call_later(seconds, self._ring)
            self._alarm_at = time
        await self._wake_event.wait()

    def _ring(self) -> None:
        self._alarm = None
        self._wake_event.set()

    def _stop_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    def _hear(self, notice: Notice) -> None:
        match notice:
            case Changed(version, event):
                self.session.hear(version, read_entry(event) if event else None)
            case Missed():
                self.session.unsure = True
                self._presence.report(asking=True)
            case Signal({"gesture": gesture}):
                self.session.deliver(gesture)
            case Signal({"reconnect": visitors}):
                for connection in self._connections:
                    if connection.reader.visitor in visitors:
                        connection.drop(TRY_AGAIN)
            case Signal({"server": _} as report):
                self._presence.hear(report)
        self._wake_event.set()

    def _beat(self) -> None:
        """Each table keeps its own beat, so that a full server never pings everyone at once."""
        now = self._clock()
        if self._beat_at <= now < self._beat_at + HEARTBEAT:
            return
        self._beat_at = now
        self._presence.report()
        # Only a network can lose a line without a word.
        for connection in self._connections if self._news else ():
            if now - connection.heard_at > SILENCE:
                connection.drop(TRY_AGAIN)
            else:
                connection.reader.mention({"type": "ping"})

    def _next_duty(self) -> int:
        times = [self._beat_at + HEARTBEAT, *self._presence.expiries()]
        if not self._connections:
            times.append(self._idle_at)
        elif deadline := self.session.next_deadline():
            times.append(deadline.ends)
        return min(times)
