"""Copy a SQLite database into an empty PostgreSQL one, whole and checked, or not at all."""

import contextlib
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Row, Table, text
from sqlalchemy.exc import SQLAlchemyError

from rummy5000.storage.engines import database_url, sqlite_path
from rummy5000.storage.errors import StorageError, cause_of
from rummy5000.storage.maintenance.one_server import sole_server
from rummy5000.storage.schema import metadata
from rummy5000.storage.store import Store

ROWS_AT_A_TIME = 2000


def transfer(source: str | Path, target: str) -> dict[str, int]:
    """Returns how many rows each table has. No server may use the file meanwhile."""
    path = sqlite_path(database_url(source))
    if path is None or sqlite_path(database_url(target)):
        raise StorageError("This copies from a SQLite file to a postgresql:// URL.")
    if not path.is_file():
        raise StorageError(f"There is no database at {path}.")
    with contextlib.ExitStack() as stack:
        stack.enter_context(sole_server(path))
        old = Store(path).database
        stack.callback(old.disconnect)
        new = Store(target).database
        stack.callback(new.disconnect)
        try:
            with old.reader.connect() as reading, new.writer.begin() as writing:
                require_empty(writing)
                return {t.name: copy_table(t, reading, writing) for t in metadata.sorted_tables}
        except SQLAlchemyError as error:
            raise StorageError(f"The copy failed, and was undone: {cause_of(error)}.") from None


def require_empty(connection: Connection) -> None:
    connection.execute(text("SET LOCAL statement_timeout = 0"))
    connection.execute(text(f"LOCK TABLE {', '.join(metadata.tables)}"))
    for table in metadata.sorted_tables:
        if connection.execute(table.select().limit(1)).first():
            raise StorageError("The PostgreSQL database is not empty, and was left as it is.")


def copy_table(table: Table, reading: Connection, writing: Connection) -> int:
    count = sent = 0
    for rows in batches(table, reading):
        writing.execute(table.insert(), [row._asdict() for row in rows])
        count, sent = count + len(rows), sent + checksum(rows)
    if sent != sum(map(checksum, batches(table, writing))):
        raise StorageError(f"The copy of {table.name} differs from the original, and was undone.")
    return count


def batches(table: Table, connection: Connection) -> Iterator[Sequence[Row[Any]]]:
    query = table.select().execution_options(yield_per=ROWS_AT_A_TIME)
    return connection.execute(query).partitions()


def checksum(rows: Iterable[Row[Any]]) -> int:
    """A sum, since the two databases give their rows in different orders."""
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)
