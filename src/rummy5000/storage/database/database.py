"""Wait for SQL off the event loop, and never for long. Writes are committed in groups."""

import asyncio
import contextlib
import itertools
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Executable, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from rummy5000.ports.logs import Json
from rummy5000.storage import engines
from rummy5000.storage.database.backends import Postgres, Sqlite
from rummy5000.storage.database.threads import Threads, settle
from rummy5000.storage.errors import BUSY, StorageError, cause_of, explain

T = TypeVar("T")
Item = TypeVar("Item")

DEADLINE_SECONDS = 6.0
# After a missed deadline, calls fail at once for this long. Otherwise each command that was waiting
# its turn would now wait out a deadline of its own.
RESPITE_SECONDS = 0.3
LARGEST_GROUP = 200
LONGEST_QUEUE = 10_000
# In an outage every table keeps trying, and a line for each try would fill the log.
QUIET_SECONDS = 5

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class Write:
    batch: Callable[[Connection, list[Any]], Sequence[Any]]
    item: Any
    key: str
    outcome: asyncio.Future[Any]
    when_saved: Callable[[Any, Any], None] | None

    def is_wanted(self) -> bool:
        """Not once its author has been told that it failed."""
        return not self.outcome.done() or self.outcome.cancelled()


class Database:
    """Writes that arrive during one commit share the next, and so share its wait for the disk."""

    def __init__(self, url: URL) -> None:
        self.url = url
        path = engines.sqlite_path(url)
        self.is_shared = path is None
        connect = engines.connect_sqlite if path else engines.connect_postgres
        self.reader = connect(url, writing=False)
        self.writer = connect(url, writing=True)
        self.faults = 0
        self._reading = Threads(engines.READERS, "database-reader")
        self._writing = Threads(1, "database-writer")
        self.backend = (
            Sqlite(path, self.writer, self._writing)
            if path
            else Postgres(self.reader, self.writer, self._writing)
        )
        self._driver_error: type[Exception] = self.writer.dialect.loaded_dbapi.Error
        self._quiet_until = self._respite_until = 0.0
        self._queue: list[Write] = []
        self._draining: asyncio.Task[None] | None = None

    @property
    def backlog(self) -> int:
        return len(self._queue)

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An INSERT that can say what to do on a conflict."""
        return postgresql.insert(table) if self.is_shared else sqlite.insert(table)

    def upsert(self, table: Table, key: Json, values: Json, where: Any = None) -> Executable:
        """Add the row with this key, or else change its values if it meets `where`."""
        insert, keys = self.insert(table).values(**key, **values), list(table.primary_key)
        return insert.on_conflict_do_update(index_elements=keys, set_=values, where=where)

    async def read(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            try:
                self.backend.verify()
                with self.reader.connect() as connection:
                    return work(connection)
            except Exception as error:
                raise self.report(error) from None

        self._refuse_in_respite()
        outcome = self._reading.run(run)
        self._set_deadline(outcome, self._reading)
        return await outcome

    def write(self, work: Callable[[Connection], T], key: str = "") -> asyncio.Future[T]:
        """Queue `work`; the future is done once it is on disk.

        `key` names the row that it locks. Every server takes its locks in key order, so two groups
        cannot deadlock.
        """
        return self.write_in_batch(run_each, work, key)

    def write_in_batch(
        self,
        batch: Callable[[Connection, list[Item]], Sequence[T]],
        item: Item,
        key: str,
        when_saved: Callable[[Item, T], None] | None = None,
    ) -> asyncio.Future[T]:
        """`batch` gets many items at once. `when_saved` is called even if nobody still waits."""
        self._refuse_in_respite()
        if len(self._queue) >= LONGEST_QUEUE:
            raise StorageError(BUSY)
        loop = asyncio.get_running_loop()
        outcome: asyncio.Future[T] = loop.create_future()
        self._set_deadline(outcome, self._writing)
        self._queue.append(Write(batch, item, key, outcome, when_saved))
        if self._draining is None or self._draining.done():
            self._draining = loop.create_task(self._drain())
        return outcome

    async def scrub(self) -> None:
        """Leave no copy of what has been deleted, as soon as that can be done."""
        self.backend.holds_erased = True
        await self.read(self.backend.tend)

    def report(self, error: Exception) -> Exception:
        """Count and log a fault of the database's, and put it into words. Others pass through."""
        if not isinstance(error, SQLAlchemyError | StorageError | self._driver_error):
            return error
        self.faults += 1
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + QUIET_SECONDS
            logger.error("database fault", extra={"cause": cause_of(error), "faults": self.faults})
        return error if isinstance(error, StorageError) else explain(error)

    async def close(self) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(DEADLINE_SECONDS):
                if self._draining:
                    await self._draining
                await self._writing.run(self.disconnect)

    def disconnect(self) -> None:
        # SQLite folds its `-wal` file into the database only when the last connection closes.
        self._reading.stop(patience=0 if self.is_shared else DEADLINE_SECONDS / 2)
        self._writing.stop()
        self.backend.close()
        self.reader.dispose()
        self.writer.dispose()

    def _refuse_in_respite(self) -> None:
        if time.monotonic() < self._respite_until:
            raise StorageError(self.backend.silence)

    def _set_deadline(self, outcome: asyncio.Future[Any], threads: Threads) -> None:
        def give_up() -> None:
            now = time.monotonic()
            self._respite_until = now + RESPITE_SECONDS
            if now - threads.answered_at > DEADLINE_SECONDS / 2:  # stuck, and not just behind
                self.backend.hang_up()
            settle(outcome, None, self.report(StorageError(self.backend.silence)))

        timer = outcome.get_loop().call_later(DEADLINE_SECONDS, give_up)
        outcome.add_done_callback(lambda _: timer.cancel())

    async def _drain(self) -> None:
        while self._queue:
            group, self._queue = self._queue[:LARGEST_GROUP], self._queue[LARGEST_GROUP:]
            await self._settle(sorted(group, key=attrgetter("key")))

    async def _settle(self, group: list[Write]) -> None:
        try:
            saved = await self._commit(group)
        except Exception as error:
            if len(group) > 1 and not self._is_outage(error):
                # The fault is one write's own, and must not take its neighbours with it.
                for write in group:
                    await self._settle([write])
            else:
                failure = self.report(error)
                for write in group:
                    settle(write.outcome, None, failure)
        else:
            for write, result in saved:
                settle(write.outcome, result)
                if write.when_saved:
                    write.when_saved(write.item, result)

    async def _commit(self, group: list[Write]) -> list[tuple[Write, Any]]:
        def transaction(connection: Connection) -> list[tuple[Write, Any]]:
            saved: list[tuple[Write, Any]] = []
            wanted = filter(Write.is_wanted, group)
            for batch, neighbours in itertools.groupby(wanted, attrgetter("batch")):
                writes = list(neighbours)
                results = batch(connection, [write.item for write in writes])
                saved += zip(writes, results, strict=True)
            return saved

        return await self.backend.commit(transaction, lambda: any(map(Write.is_wanted, group)))

    def _is_outage(self, error: Exception) -> bool:
        driver = self.writer.dialect.loaded_dbapi
        cause = error.orig if isinstance(error, DBAPIError) else error
        return isinstance(cause, StorageError | driver.OperationalError | driver.InterfaceError)


def run_each(connection: Connection, works: list[Callable[[Connection], T]]) -> list[T]:
    return [work(connection) for work in works]
