"""A table in memory, for as long as someone on this server is at it.

Every change takes one road: decide, append, and only then show. Other servers may hold the same
table, and an append that loses to one of theirs is decided afresh.
"""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rummy5000.engine.errors import IllegalMove
from rummy5000.hosting.client import NOT_FOUND, REMOVED, TRY_AGAIN, Client, clock
from rummy5000.hosting.presence import Presence
from rummy5000.hosting.table_logs import Ledger
from rummy5000.hosting.thinking import think
from rummy5000.protocol.refusal import Refusal
from rummy5000.storage import Changed, Conflict, Missed, News, Notice, Signal, StorageError
from rummy5000.table import timing
from rummy5000.table.model.events import Entry, Event
from rummy5000.table.model.state import Moment, Table
from rummy5000.table.present.scene import Scene
from rummy5000.table.present.sections import Json
from rummy5000.table.tutor import Tutor
from rummy5000.workers import Pool

# In milliseconds. The first two are multiplied by the pace.
LINGER = 4000
IDLE = 30_000
HEARTBEAT = 10_000
SILENCE = 35_000
RETRY = 1000
# A signal between servers holds a few kilobytes.
MAX_SIGNALLED = 100

SHUFFLER = secrets.SystemRandom()
FAULT = "The server ran into a fault of its own."

logger = logging.getLogger(__name__)

Decision = Callable[[Table, Moment], Sequence[Event]]


@dataclass(frozen=True)
class Room:
    """What all the tables on one server share."""

    ledger: Ledger
    news: News
    pool: Pool
    pace: float
    tutor: Tutor
    server: str = field(default_factory=lambda: secrets.token_hex(8))


class LiveTable:
    def __init__(self, room: Room, table_id: str, code: str | None, table: Table) -> None:
        self.id = table_id
        self.table = table
        self.clients: set[Client] = set()
        self.nudged_at = 0
        self.room = room
        self._code = code
        self._lock = asyncio.Lock()
        self._stirred = asyncio.Event()
        self._scene: Scene | None = None
        self._scene_is_stale = False
        self._trouble: str | None = None
        self._thought: dict[int, tuple[str, ...]] = {}
        self._presence = Presence()
        self._present: frozenset[str] = frozenset()
        self._signalled: frozenset[str] | None = None
        self._awake_since = self._beat_at = self._left_at = clock()
        self._latest = table.version
        self._unsure = True  # the log may have grown between loading it and following its news

    def moment(self) -> Moment:
        return Moment(clock(), self._present, SHUFFLER, self._awake_since, self.room.pace)

    def scene(self) -> Scene:
        if self._scene is None or self._scene_is_stale:
            tutor, before = self.room.tutor, self._scene
            self._scene = Scene(
                self.table, self.moment(), self.id, self._code, self._trouble, tutor, before
            )
            self._scene_is_stale = False
        return self._scene

    def attach(self, visitor: str, legal: bool) -> Client:
        client = Client(visitor, self.scene, legal)
        self.clients.add(client)
        self._presence.arrive(visitor)
        self._count_heads()
        return client

    def detach(self, client: Client) -> None:
        self.clients.remove(client)
        self._left_at = clock()
        self._presence.depart(client.visitor, self._left_at + round(LINGER * self.room.pace))
        self._stirred.set()

    async def change(self, decision: Decision, command_id: str | None = None) -> None:
        """Return once the decision's events are saved, now or under the same id before."""
        async with self._lock:
            while True:
                try:
                    events = decision(self.table, self.moment())
                except (Refusal, IllegalMove):
                    if await self.catch_up():
                        continue
                    if command_id and await self.room.ledger.logs.receipt(self.id, command_id):
                        await self.catch_up()
                        return
                    raise
                if not events or await self._append(Entry(clock(), tuple(events)), command_id):
                    return

    async def catch_up(self) -> bool:
        """Read what other servers have appended. Says whether there was anything."""
        before = self.table
        after = await self.room.ledger.catch_up(self.id, before)
        self._adopt(after)
        return self.table is not before

    def announce(self, message: Json, to: str | None = None) -> None:
        """Pass on something that is not saved, to one visitor or to all, on every server."""
        self.room.news.signal(self.id, {"say": message, "to": to})
        self._say(message, to)

    async def run(self) -> None:
        """Keep up with the log, the deadlines and the heartbeat, until the table is idle."""
        unsubscribe = self.room.news.subscribe(self.id, self._hear)
        try:
            self._signal_presence(asking=True)
            while self.clients or clock() < self._idle_at():
                self._stirred.clear()
                self._beat()
                self._count_heads()
                if not await self._attend():
                    await asyncio.sleep(RETRY / 1000)
                    continue
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout((self._next_duty() - clock()) / 1000):
                        await self._stirred.wait()
        finally:
            unsubscribe()

    async def _append(self, entry: Entry, command_id: str | None) -> bool:
        try:
            after = await self.room.ledger.append(self.id, self.table, entry, command_id)
        except Conflict:
            if await self.catch_up() or await self._still_exists():
                return False
            raise Refusal("not_now", "This table no longer exists.") from None
        except StorageError:
            self._unsure = True  # a commit whose answer was lost may have gone through
            self._stirred.set()
            raise
        if after is None:
            await self.catch_up()
        else:
            self._adopt(after)
        return True

    async def _still_exists(self) -> bool:
        if await self.room.ledger.logs.info(self.id):
            return True
        for client in self.clients:
            client.drop(NOT_FOUND)
        return False

    def _adopt(self, table: Table) -> None:
        if table.version <= self.table.version:
            return
        self.table, self._trouble = table, None
        for client in self.clients:
            if not table.admits(client.visitor):
                client.drop(REMOVED)
        self._show()

    def _show(self) -> None:
        self._scene_is_stale = True
        self._stirred.set()
        for client in self.clients:
            client.wake()

    def _say(self, message: Json, to: str | None) -> None:
        for client in self.clients:
            if to in (None, client.visitor):
                client.mention(message)

    def _hear(self, notice: Notice) -> None:
        match notice:
            case Changed(version):
                self._latest = max(self._latest, version)
            case Missed():
                self._unsure = True
                self._signal_presence(asking=True)
            case Signal({"say": message, "to": to}):
                self._say(message, to)
            case Signal({"server": server, "here": visitors, "asking": asking, "awake": awake}):
                self._presence.hear(server, visitors, until=clock() + SILENCE)
                self._count_heads()
                # The table was not empty after all, so its countdowns are the other server's.
                if awake < self._awake_since and self.table.visitors.intersection(visitors):
                    self._awake_since = awake
                    self._show()
                if asking:
                    self._signal_presence()
        self._stirred.set()

    def _signal_presence(self, asking: bool = False) -> None:
        self._signalled = self._presence.here
        seated = self.table.visitors
        here = sorted(self._signalled, key=lambda visitor: visitor not in seated)[:MAX_SIGNALLED]
        word = {"server": self.room.server, "here": here, "awake": self._awake_since}
        self.room.news.signal(self.id, {**word, "asking": asking})

    def _count_heads(self) -> None:
        now = clock()
        self._presence.expire(now)
        if self._signalled not in (None, self._presence.here):
            self._signal_presence()
        present = self._presence.everywhere
        if present != self._present:
            if not self._present & self.table.visitors:
                self._awake_since = now
            self._present = present
            self._show()

    def _beat(self) -> None:
        """Each table keeps its own beat, so that a full server never pings everyone at once."""
        now = clock()
        if now < self._beat_at + HEARTBEAT:
            return
        self._beat_at = now
        self._signal_presence()
        for client in self.clients:
            if now - client.heard_at > SILENCE:
                client.drop(TRY_AGAIN)
            else:
                client.mention({"type": "ping"})

    def _idle_at(self) -> int:
        return self._left_at + round(IDLE * self.room.pace)

    def _next_duty(self) -> int:
        times = [self._beat_at + HEARTBEAT, *self._presence.expiries()]
        if not self.clients:
            times.append(self._idle_at())
        elif deadline := timing.next_deadline(self.table, self.moment()):
            times.append(deadline.ends)
        return min(times)

    async def _attend(self) -> bool:
        """Do what is due. If that fails, tell the players, and say so: it will be tried again."""
        try:
            await self._read_news()
            await self._fire()
        except Exception as error:
            if not isinstance(error, StorageError) and self._trouble is None:
                logger.exception("a table cannot go on")
            cause = str(error) if isinstance(error, StorageError) else FAULT
            self._set_trouble(f"{cause} The game is safe, and will go on as soon as it can.")
            return False
        self._set_trouble(None)
        return True

    def _set_trouble(self, trouble: str | None) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self._show()

    async def _read_news(self) -> None:
        if self._latest > self.table.version:
            async with self._lock:  # usually our own append, which is about to be adopted
                if self._latest > self.table.version:
                    await self.catch_up()
        if self._unsure:
            self._unsure = False
            try:
                if not await self.catch_up():
                    await self._still_exists()
            except StorageError:
                self._unsure = True
                raise

    async def _fire(self) -> None:
        table = self.table
        due = timing.next_deadline(table, self.moment())
        if not self.clients or due is None:
            return
        # A bot thinks during its pause, so that the expert's turn is no longer than another's.
        if due.task == "bot_turn" and table.position not in self._thought:
            self._thought = {table.position: await think(table, self.room.pool)}
        if due.ends > clock():
            return
        moves = self._thought.pop(table.position, ())

        def decision(now: Table, moment: Moment) -> Sequence[Event]:
            # While the bot thought, or the append lost, someone else may have seen to it.
            still = timing.next_deadline(now, moment)
            if still is None or still.task != due.task or now.position != table.position:
                return ()
            return timing.fire(now, due.task, moment, moves) if still.ends <= moment.now else ()

        await self.change(decision)
