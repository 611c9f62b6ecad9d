"""The task that wakes one table's session: for its deadlines, its news and its heartbeat."""

import asyncio
from functools import partial

from rummy5000.hosting.live.presence import Presence
from rummy5000.hosting.live.sockets import Connection
from rummy5000.hosting.slow_games import table_log
from rummy5000.protocol.messages import GOING_AWAY, TRY_AGAIN
from rummy5000.storage import Changed, LogInfo, Missed, Notice, Signal, Store
from rummy5000.table.model.events import read_entry
from rummy5000.table.model.state import Table
from rummy5000.table.ports import Ports
from rummy5000.table.session.session import Session

# In milliseconds. The first is multiplied by the pace.
IDLE = 30_000
HEARTBEAT = 10_000
SILENCE = 35_000
RETRY = 1000


class Scheduler:
    def __init__(
        self, store: Store, ports: Ports, server: str, info: LogInfo, table: Table
    ) -> None:
        self._id = info.id
        self._news = store.news
        self._clock = ports.clock
        self._wake_event = asyncio.Event()
        self._connections: set[Connection] = set()
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = self._beat_at = self._idle_at = self._clock()
        signal = partial(store.news.signal, info.id)
        self.session = Session(
            table,
            table_log(store.logs, info.id, ports),
            ports,
            table_id=info.id,
            code=info.code,
            lock=asyncio.Lock(),
            wake=self._wake_event.set,
            relay=lambda gesture: signal({"gesture": gesture}),
        )
        self._presence = Presence(self.session, server, signal)

    def attach(self, connection: Connection) -> None:
        self._connections.add(connection)
        self.session.readers.add(connection.reader)
        self._presence.arrive(connection.reader.visitor)

    def detach(self, connection: Connection) -> None:
        self._connections.remove(connection)
        self.session.readers.remove(connection.reader)
        self._presence.depart(connection.reader.visitor)
        self._idle_at = self._clock() + round(IDLE * self.session.ports.pace)
        self._wake_event.set()

    async def run(self) -> None:
        """Until nobody on this server has been at the table for a while."""
        unsubscribe = self._news.subscribe(self._id, self._hear)
        try:
            self._hear(Missed())  # the log may have grown since it was loaded
            while self._connections or self._clock() < self._idle_at:
                self._wake_event.clear()
                self._beat()
                self._presence.expire()
                if not await self.session.attend():
                    await asyncio.sleep(RETRY / 1000)
                    continue
                await self._sleep_until(self._next_duty())
        finally:
            unsubscribe()
            self._stop_alarm()
            for connection in self._connections:
                connection.drop(GOING_AWAY)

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
        committer = self.session.committer
        match notice:
            case Changed(version, event):
                committer.hear(version, read_entry(event) if event else None)
            case Missed():
                committer.unsure = True
                self._presence.report(asking=True)
            case Signal({"gesture": gesture}):
                self.session.deliver(gesture)
            case Signal({"server": _} as report):
                self._presence.hear(report)
        self._wake_event.set()

    def _beat(self) -> None:
        """Each table keeps its own beat, so that a full server never pings everyone at once."""
        now = self._clock()
        if now < self._beat_at + HEARTBEAT:
            return
        self._beat_at = now
        self._presence.report()
        for connection in self._connections:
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
