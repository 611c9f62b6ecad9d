"""Where a database is, and how to connect to each kind.

An engine is for the one writer, or for the readers, whose transactions each see one moment.
"""

import sqlite3
import time
from pathlib import Path
from typing import Any, cast

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from rummy5000.extras import missing_extra
from rummy5000.storage.errors import StorageError

READERS = 4
PATIENCE_SECONDS = 10

# A database that has silently gone must be noticed in seconds, not in TCP's quarter of an hour.
POSTGRES_OPTIONS: dict[str, Any] = {
    "connect_timeout": PATIENCE_SECONDS,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 2,
    "tcp_user_timeout": PATIENCE_SECONDS * 1000,
    "application_name": "rummy5000",
    "client_encoding": "utf8",
}


def database_url(location: str | Path) -> URL:
    """Read a file's path, a `sqlite:///` URL or a `postgresql://` URL."""
    if isinstance(location, Path) or "://" not in location:
        return sqlite_url(location)
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        # The text is not repeated, since it may hold a password.
        raise StorageError("The database URL cannot be read.") from None
    backend = url.get_backend_name()
    if backend in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if backend == "sqlite":
        return sqlite_url(url.database or "")
    raise StorageError(
        f"A {backend} database is not supported. Give a file's path or a postgresql:// URL."
    )


def sqlite_url(path: str | Path) -> URL:
    if path in ("", ":memory:"):
        raise StorageError("A SQLite database needs a file's path.")
    return URL.create("sqlite", database=str(Path(path).expanduser().absolute()))


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database) if url.drivername == "sqlite" and url.database else None


def describe(url: URL) -> str:
    """Name a database without its password, which may also hide among the URL's options."""
    bare = URL.create("postgresql", host=url.host, port=url.port, database=url.database)
    return str(sqlite_path(url) or bare)


def driver_of(connection: Connection) -> sqlite3.Connection:
    """For SQL that runs so often that SQLAlchemy's share of the time counts."""
    return cast(sqlite3.Connection, connection.connection.dbapi_connection)


def connect_sqlite(url: URL, writing: bool) -> Engine:
    engine = create_engine(
        url,
        hide_parameters=True,
        connect_args={"timeout": PATIENCE_SECONDS, "isolation_level": None},
    )

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        # A saved move survives a power cut. On macOS a plain fsync stops at the drive's cache.
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")
        if writing:
            use_write_ahead_log(connection)
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")  # what is erased leaves the file

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        driver_of(connection).execute("BEGIN IMMEDIATE" if writing else "BEGIN")

    return engine


def use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for the lock that this needs, which a backup may be holding.
    give_up = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.02)


def connect_postgres(url: URL, writing: bool) -> Engine:
    try:
        engine = create_engine(
            url,
            hide_parameters=True,
            pool_pre_ping=True,
            isolation_level="READ COMMITTED" if writing else "REPEATABLE READ",
            connect_args={k: v for k, v in POSTGRES_OPTIONS.items() if k not in url.query},
        )
    except ImportError:
        raise StorageError(missing_extra("PostgreSQL", "psycopg", "postgres")) from None

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        connection.execute(f"SET statement_timeout = '{PATIENCE_SECONDS}s'")
        # A server that freezes in mid-write must not keep its tables locked against the others.
        connection.execute(f"SET idle_in_transaction_session_timeout = '{3 * PATIENCE_SECONDS}s'")
        # A plan that was kept from when the tables were small would scan them once they are large.
        connection.execute("SET enable_seqscan = off")
        connection.execute("SET jit = off")
        connection.commit()

    return engine
