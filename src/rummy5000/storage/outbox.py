"""What is to be sent to a visitor, saved in the transaction that gives the reason for it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Delete, select

from rummy5000.ports.logs import Outgoing, new_id
from rummy5000.storage import keys
from rummy5000.storage.database.database import Database
from rummy5000.storage.schema import outbox


def add_to_outbox(connection: Connection, messages: Sequence[Outgoing]) -> None:
    for message in messages:
        row = {"visitor_id": message.visitor_id, "payload": keys.encode(message.payload)}
        insert = outbox.insert().values(id=new_id(), due_at=message.due_at, attempts=0, **row)
        connection.execute(insert)


def notices_of(log_id: str) -> Delete:
    """What waits to be sent holds its table's names, and so must not outlast them."""
    return outbox.delete().where(outbox.c.payload.contains(log_id))


@dataclass(frozen=True, slots=True)
class Claimed(Outgoing):
    """A message that one server is sending. `attempts` counts this one."""

    id: str
    attempts: int


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def claim(self, now: float, limit: int, seconds: float) -> list[Claimed]:
        """Messages that are due, which no other server will take for that many seconds."""
        is_due = outbox.c.due_at <= now
        query = select(outbox.c.id).where(is_due).order_by(outbox.c.due_at).limit(limit)
        ids = await self._database.read(lambda c: c.scalars(query).all())
        if not ids:
            return []
        claim = (
            outbox.update()
            .where(outbox.c.id.in_(ids), is_due)
            .values(due_at=now + seconds, attempts=outbox.c.attempts + 1)
            .returning(outbox)
        )
        rows = await self._database.write(lambda c: c.execute(claim).all())
        return [
            Claimed(row.visitor_id, json.loads(row.payload), now, row.id, row.attempts)
            for row in rows
        ]

    async def put_off(self, message: Claimed, until: float) -> None:
        update = outbox.update().filter_by(id=message.id).values(due_at=until)
        await self._database.write(lambda c: c.execute(update), message.id)

    async def remove(self, message: Claimed, instead: Sequence[dict[str, Any]] = ()) -> None:
        """`instead` are payloads for the same visitor, which take its place."""
        others = [Outgoing(message.visitor_id, payload, message.due_at) for payload in instead]

        def work(connection: Connection) -> None:
            if connection.execute(outbox.delete().filter_by(id=message.id)).rowcount:
                add_to_outbox(connection, others)

        await self._database.write(work, message.id)
