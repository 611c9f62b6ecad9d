"""Wait for SQL off the event loop: reads on a few threads, writes on one, committed in groups."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError, SQLAlchemyError

from rummy5000.storage import engines
from rummy5000.storage.errors import BUSY, StorageError, explain

T = TypeVar("T")

LARGEST_GROUP = 200
LONGEST_QUEUE = 10_000
# In an outage every table keeps trying, and a line for each try would fill the log.
QUIET_SECONDS = 5

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Write:
    work: Callable[[Connection], Any]
    key: str
    outcome: asyncio.Future[Any]


class Database:
    """Writes that arrive during one commit share the next, and so share its wait for the disk."""

    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_shared = engines.sqlite_path(url) is None
        self.reader = engines.connect(url, writing=False)
        self.writer = engines.connect(url, writing=True)
        self.faults = 0
        self._quiet_until = 0.0
        self._reading = ThreadPoolExecutor(engines.READERS, "database-reader")
        self._writing = ThreadPoolExecutor(1, "database-writer")
        self._queue: list[Write] = []
        self._draining: asyncio.Task[None] | None = None

    @property
    def backlog(self) -> int:
        return len(self._queue)

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An INSERT that can say what to do on a conflict."""
        return postgresql.insert(table) if self.is_shared else sqlite.insert(table)

    async def read(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self.reader.connect() as connection:
                return work(connection)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._reading, run)
        except SQLAlchemyError as error:
            raise self._report(error) from None

    def write(self, work: Callable[[Connection], T], key: str = "") -> asyncio.Future[T]:
        """Queue `work`; the future is done once it is on disk.

        `key` names the row that it locks. Every server takes its locks in key order, so two groups
        cannot deadlock.
        """
        if len(self._queue) >= LONGEST_QUEUE:
            raise StorageError(BUSY)
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(Write(work, key, outcome))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return outcome

    async def close(self) -> None:
        if self._draining:
            await self._draining
        await asyncio.to_thread(self.disconnect)

    def disconnect(self) -> None:
        self._reading.shutdown()
        self._writing.shutdown()
        self.reader.dispose()
        self.writer.dispose()

    async def _drain(self) -> None:
        while self._queue:
            group, self._queue = self._queue[:LARGEST_GROUP], self._queue[LARGEST_GROUP:]
            await self._settle(sorted(group, key=lambda write: write.key))

    async def _settle(self, group: list[Write]) -> None:
        try:
            results = await self._commit(group)
        except Exception as error:
            if len(group) > 1 and not isinstance(error, OperationalError | InterfaceError):
                # The fault is one write's own, and must not take its neighbours with it.
                for write in group:
                    await self._settle([write])
                return
            failure = self._report(error) if isinstance(error, SQLAlchemyError) else error
            for write in group:
                if not write.outcome.done():
                    write.outcome.set_exception(failure)
        else:
            for write, result in zip(group, results, strict=True):
                if not write.outcome.done():
                    write.outcome.set_result(result)

    async def _commit(self, group: list[Write]) -> list[Any]:
        def run(connection: Connection) -> list[Any]:
            return [write.work(connection) for write in group]

        def run_whole() -> list[Any]:
            with self.writer.begin() as connection:
                return run(connection)

        if self.is_shared:
            return await self._on_writer(run_whole)
        # SQLite waits only for the lock and for the commit. The statements between are quick here,
        # but on a thread each would queue for the GIL behind a busy loop.
        with ExitStack() as opening:
            results = run(await self._on_writer(lambda: opening.enter_context(self.writer.begin())))
            transaction = opening.pop_all()
        await self._on_writer(transaction.close)
        return results

    def _on_writer(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._writing, work)

    def _report(self, error: SQLAlchemyError) -> StorageError:
        self.faults += 1
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + QUIET_SECONDS
            logger.error("database fault", extra={"cause": cause_of(error), "faults": self.faults})
        return explain(error)


def cause_of(error: SQLAlchemyError) -> str:
    """The driver's first line. Later ones may quote a row, and so someone's cards."""
    cause = error.orig if isinstance(error, DBAPIError) else type(error).__name__
    return str(cause).partition("\n")[0]
