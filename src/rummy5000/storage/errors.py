"""What can go wrong in storage, in words that a player may be shown."""

import sqlite3

from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from rummy5000.protocol.refusal import NotSaved, StoreLost
from rummy5000.words import t


class StorageError(NotSaved):
    """The database could not do what was asked.

    A write that fails so was almost certainly not saved. The exception is a connection lost during
    the commit itself, which is why a command is retried under the same id.
    """


class FileGone(StorageError, StoreLost):
    """A SQLite file is no longer where it was opened."""


class NewerDatabase(StorageError):
    """The database was written by a later version of rummy5000."""


FULL = t("The server's disk is full, so nothing can be saved just now.")
UNWRITABLE = t("The server cannot write to its database just now.")
UNREACHABLE = t("The server cannot reach its database just now.")
BUSY = t("The server's database is too busy just now.")
DAMAGED = t("The database file is damaged, or is not a database.")
GONE = t("The server's database file has been moved or deleted, so nothing can be saved.")
FAILED = t("The server's database reported a fault.")

SQLITE_FAULTS = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: t("The server cannot write to its disk just now. It may be full."),
    sqlite3.SQLITE_READONLY: UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: UNWRITABLE,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
}
POSTGRES_FAULTS = {"53100": FULL, "25006": UNWRITABLE, "55P03": BUSY, "57014": BUSY}
POSTGRES_CONNECTION_CLASSES = ("08", "57")


def explain(error: Exception) -> StorageError:
    """Put a driver's error into words, leaving out the query and whatever it held."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(cause, SQLAlchemyError):
        return StorageError(FAILED)
    if isinstance(cause, sqlite3.Error):
        primary_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        return StorageError(SQLITE_FAULTS.get(primary_code, FAILED))
    state = getattr(cause, "sqlstate", None)
    if state in POSTGRES_FAULTS:
        return StorageError(POSTGRES_FAULTS[state])
    if state is None or state.startswith(POSTGRES_CONNECTION_CLASSES):
        return StorageError(UNREACHABLE)
    return StorageError(FAILED)


def cause_of(error: Exception) -> str:
    """The driver's first line. Later ones may quote a row, and so someone's cards."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(cause, SQLAlchemyError):
        return type(cause).__name__
    return str(cause).partition("\n")[0]
