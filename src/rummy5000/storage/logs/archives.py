"""A log's events: the early ones compressed together once the game is over, the rest as rows."""

import json
import zlib
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, bindparam, select

from rummy5000.storage.keys import encode
from rummy5000.storage.schema import archives, events

FIND_ARCHIVE = select(archives.c.body).where(
    archives.c.log_id == bindparam("log"), archives.c.version > bindparam("after")
)
FIND_ROWS = (
    select(events.c.body)
    .where(
        events.c.log_id == bindparam("log"),
        events.c.version > bindparam("after"),
        events.c.version <= bindparam("until"),
    )
    .order_by(events.c.version)
)


def find_events(connection: Connection, log_id: str, after: int, until: int) -> list[Any]:
    span = {"log": log_id, "after": after, "until": until}
    archive = connection.scalar(FIND_ARCHIVE, span)
    # A line at a time, so that a long log does not keep the event loop from the interpreter.
    archived = zlib.decompress(archive).splitlines()[after:until] if archive else []
    return [json.loads(body) for body in (*archived, *connection.scalars(FIND_ROWS, span).all())]


def pack(stored: Iterable[Any]) -> bytes:
    """A line of JSON for each event."""
    return zlib.compress("\n".join(map(encode, stored)).encode())


def keep_archive(connection: Connection, log_id: str, version: int, body: bytes) -> None:
    connection.execute(archives.delete().filter_by(log_id=log_id))
    connection.execute(archives.insert().values(log_id=log_id, version=version, body=body))
    connection.execute(
        events.delete().where(events.c.log_id == log_id, events.c.version <= version)
    )
