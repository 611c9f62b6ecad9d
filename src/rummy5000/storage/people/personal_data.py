"""All that is kept about one visitor, to hand over or to erase.

A row is theirs if its `visitor_id` or `owner` says so, which covers any table added later.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Column, Connection, Table, select

from rummy5000.storage import schema
from rummy5000.storage.database.database import Database
from rummy5000.storage.logs.logs import Logs
from rummy5000.storage.outbox import notices_of
from rummy5000.storage.schema import logs
from rummy5000.table.model.names import ERASED_PREFIX

# Being on another kind of list, such as a room's, makes a game nobody's.
MEMBER = schema.members.c.visitor_id
IS_PERSON = ~MEMBER.contains(":") & ~MEMBER.startswith(ERASED_PREFIX)


def personal_columns() -> Iterator[tuple[Table, Column[str]]]:
    """Logs are left out, since several people may share one."""
    yield schema.visitors, schema.visitors.c.id
    for table in schema.metadata.sorted_tables:
        for name in ("visitor_id", "owner"):
            if name in table.c and table not in (logs, schema.members):
                yield table, table.c[name]


class PersonalData:
    def __init__(self, database: Database, all_logs: Logs) -> None:
        self._database = database
        self._logs = all_logs

    async def rows(self, ids: Sequence[str]) -> dict[str, list[dict[str, Any]]]:
        """By table, less the hashes of secrets."""

        def work(connection: Connection) -> dict[str, list[dict[str, Any]]]:
            found = {}
            for table, column in personal_columns():
                shown = select(*(c for c in table.c if not c.name.endswith("_hash")))
                rows = connection.execute(shown.where(column.in_(ids))).mappings()
                found[table.name] = [{key: decoded(row[key]) for key in row} for row in rows]
            return found

        return await self._database.read(work)

    async def erase_rows(self, ids: Sequence[str]) -> None:
        def work(connection: Connection) -> None:
            for table, column in personal_columns():
                connection.execute(table.delete().where(column.in_(ids)))
            connection.execute(logs.update().where(logs.c.owner.in_(ids)).values(owner=""))

        await self._database.write(work)
        await self._database.scrub()

    async def is_shared(self, log_id: str, ids: Sequence[str]) -> bool:
        others = schema.members.select().filter_by(log_id=log_id).where(IS_PERSON)
        others = others.where(MEMBER.not_in(ids))
        return await self._database.read(lambda c: c.execute(others).first() is not None)

    async def leave(self, log_id: str, lists: Sequence[str]) -> None:
        """Take a log off these lists, and delete it if it is then nobody's."""
        anybody = select(schema.members).filter_by(log_id=log_id).where(IS_PERSON).exists()
        await self._logs.delete_if(log_id, ~anybody, leaving=lists)

    async def drop_notices(self, table_id: str) -> None:
        await self._database.write(lambda c: c.execute(notices_of(table_id)), table_id)


def decoded(value: object) -> object:
    """What a person typed is stored as JSON text."""
    return json.loads(value) if isinstance(value, str) and value[:1] in ('"', "{", "[") else value
