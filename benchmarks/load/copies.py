"""Fill a SQLite database with copies of one table, far faster than they could be played."""

import contextlib
import sqlite3
from pathlib import Path

from rummy5000.ports.logs import new_id
from rummy5000.storage import schema

# Each copy has members of its own, as on a public site.
OWN_VALUES = {
    "id": "copies.id",
    "log_id": "copies.id",
    "code": "NULL",
    "tidy_at": "NULL",
    "visitor_id": "copies.id || visitor_id",
}


def copy_table(database: Path, table: str, count: int, *, same_members: bool = False) -> list[str]:
    """Copy every row that the table has, under new ids, and return those."""
    ids = [new_id() for _ in range(count)]
    own = OWN_VALUES | ({"visitor_id": "visitor_id"} if same_members else {})
    with contextlib.closing(sqlite3.connect(database)) as connection:
        # With no journal the copies are written once, not twice. A server turns it on again.
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("CREATE TEMP TABLE copies (id TEXT PRIMARY KEY) WITHOUT ROWID")
        connection.executemany("INSERT INTO copies VALUES (?)", zip(ids))
        for rows in (
            schema.logs,
            schema.events,
            schema.archives,
            schema.receipts,
            schema.snapshots,
            schema.members,
        ):
            names = rows.columns.keys()
            key = "log_id" if "log_id" in names else "id"
            values = ", ".join(own.get(name, name) for name in names)
            connection.execute(
                f"INSERT INTO {rows.name} ({', '.join(names)}) SELECT {values} "
                f"FROM copies CROSS JOIN {rows.name} WHERE {rows.name}.{key} = ?",
                (table,),
            )
        connection.commit()
    return ids
