"""Where a running database differs by its kind: how to commit, and how to tell that it is well."""

import asyncio
import contextlib
import shutil
import socket
import sqlite3
import stat
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, event

from rummy5000.storage.database.threads import Threads
from rummy5000.storage.engines import driver_of
from rummy5000.storage.errors import (
    BUSY,
    FULL,
    GONE,
    UNREACHABLE,
    UNWRITABLE,
    FileGone,
    StorageError,
)

Transaction = Callable[[Connection], list[Any]]

LOCK_RETRY_SECONDS = 0.02
EMPTYING_MS = 200
LEAST_FREE_BYTES = 1024 * 1024


class Sqlite:
    """One connection writes. Only its commit waits for the disk, so only that needs a thread."""

    silence = BUSY
    holds_erased = False

    def __init__(self, path: Path, writer: Engine, thread: Threads) -> None:
        self._path = path
        self._writer = writer
        self._thread = thread
        self._connection: Connection | None = None
        self._inodes: dict[Path, int] = {}

    def open(self) -> None:
        self._connection = self._writer.connect()
        driver_of(self._connection).execute("PRAGMA busy_timeout = 0")  # it runs on the event loop
        real = self._path.resolve()
        self._inodes = {file: file.stat().st_ino for file in (real, Path(f"{real}-wal"))}

    async def commit(self, transaction: Transaction, is_wanted: Callable[[], bool]) -> list[Any]:
        connection = self._connection
        assert connection is not None
        self.verify()
        while not try_to_begin(connection):
            if not is_wanted():
                raise StorageError(BUSY)
            await asyncio.sleep(LOCK_RETRY_SECONDS)
        try:
            results = transaction(connection)
            await self._thread.run(connection.commit)
        except Exception:
            connection.rollback()
            driver_of(connection).rollback()  # SQLAlchemy does not, after a commit that failed
            raise
        self.verify()
        return results

    def verify(self) -> None:
        """SQLite goes on writing to a file that has been deleted, and all of that is then lost."""
        for file, inode in self._inodes.items():
            try:
                found = file.stat()
            except OSError:
                raise FileGone(GONE) from None
            if found.st_ino != inode:
                raise FileGone(GONE)

    def check_room(self) -> None:
        """Writes go on succeeding for a while after the disk fills or the file turns read-only."""
        self.verify()
        if not self._path.stat().st_mode & stat.S_IWUSR:
            raise StorageError(UNWRITABLE)
        if shutil.disk_usage(self._path.parent).free < LEAST_FREE_BYTES:
            raise StorageError(FULL)

    def tend(self, connection: Connection) -> None:
        """Move what the `-wal` file holds into the database, so that a copy of that is whole."""
        execute = driver_of(connection).execute
        if not self.holds_erased:
            execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            return
        # Emptying the file holds up every write, so it does not wait long for a slow reader.
        self.holds_erased = False
        [(patience,)] = execute("PRAGMA busy_timeout").fetchall()
        execute(f"PRAGMA busy_timeout = {EMPTYING_MS}")
        [(busy, _, _)] = execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        execute(f"PRAGMA busy_timeout = {patience}")
        self.holds_erased |= bool(busy)

    def hang_up(self) -> None:
        """A call that waits for a disk cannot be broken off."""

    def close(self) -> None:
        if self._connection:
            self._connection.close()


def try_to_begin(connection: Connection) -> bool:
    try:
        connection.begin()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


class Postgres:
    """Every statement waits for the network, so a whole transaction runs on the thread."""

    silence = UNREACHABLE
    holds_erased = False

    def __init__(self, reader: Engine, writer: Engine, thread: Threads) -> None:
        self._writer = writer
        self._thread = thread
        self._connections: weakref.WeakSet[Any] = weakref.WeakSet()
        for engine in (reader, writer):
            event.listen(
                engine, "connect", lambda made, _: self._connections.add(made), insert=True
            )

    def open(self) -> None:
        """The pools connect when they need to."""

    async def commit(self, transaction: Transaction, is_wanted: Callable[[], bool]) -> list[Any]:
        def run() -> list[Any]:
            with self._writer.begin() as connection:
                return transaction(connection)

        return await self._thread.run(run)

    def verify(self) -> None:
        """PostgreSQL reports its own faults."""

    def check_room(self) -> None:
        """Its disk is not ours to look at."""

    def tend(self, connection: Connection) -> None:
        connection.exec_driver_sql("SELECT 1")

    def hang_up(self) -> None:
        """Free the threads that wait on a frozen database, whose kernel still answers TCP."""
        for connection in list(self._connections):
            with (
                contextlib.suppress(OSError, connection.Error),
                socket.socket(fileno=socket.dup(connection.fileno())) as copy,
            ):
                copy.setblocking(False)  # a copy shares this setting, and libpq relies on it
                copy.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        """The pools hold every connection."""
