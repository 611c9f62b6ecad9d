"""Who a browser is. There are no accounts: a device holds a secret, and we hold its hash.

A visitor's id comes from the hash of their first secret, so someone who only looks (or a chat
app's link preview) leaves nothing behind. Further devices are recorded as they are linked.
"""

import json
import time
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, bindparam, select

from rummy5000.storage import keys
from rummy5000.storage.database import Database
from rummy5000.storage.schema import device_links, devices, visitors

LINK_SECONDS = 15 * 60

FIND_DEVICE = select(devices.c.visitor_id).where(devices.c.secret_hash == bindparam("hash"))
FIND_NAME = select(visitors.c.name).where(visitors.c.id == bindparam("id"))


@dataclass(frozen=True, slots=True)
class Visitor:
    """The id opens nothing by itself. The name is the last one they gave, or empty."""

    id: str
    name: str


class Visitors:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def identify(self, secret: str) -> Visitor:
        secret_hash = keys.digest(secret)

        def work(connection: Connection) -> Visitor:
            linked = connection.scalar(FIND_DEVICE, {"hash": secret_hash})
            return find_visitor(connection, linked or secret_hash)

        return await self._database.read(work)

    async def rename(self, visitor_id: str, name: str) -> None:
        named = {"name": keys.encode(name)}
        insert = self._database.insert(visitors).values(id=visitor_id, **named)
        upsert = insert.on_conflict_do_update(index_elements=["id"], set_=named)
        await self._database.write(lambda c: c.execute(upsert), visitor_id)

    async def make_link(self, visitor_id: str) -> str:
        """A token that makes one more device this visitor. It cancels any earlier token."""
        token = keys.new_id()
        link = {"token_hash": keys.digest(token), "expires_at": time.time() + LINK_SECONDS}
        insert = self._database.insert(device_links).values(visitor_id=visitor_id, **link)
        upsert = insert.on_conflict_do_update(index_elements=["visitor_id"], set_=link)
        await self._database.write(lambda c: c.execute(upsert), visitor_id)
        return token

    async def behind_link(self, token: str) -> Visitor | None:
        """Whose link this is, without using it up."""

        def work(connection: Connection) -> Visitor | None:
            visitor_id = connection.scalar(select(device_links.c.visitor_id).where(is_live(token)))
            return find_visitor(connection, visitor_id) if visitor_id else None

        return await self._database.read(work)

    async def use_link(self, token: str) -> str | None:
        """Spend a link, and return the new device's own secret."""
        secret = keys.new_secret()

        def work(connection: Connection) -> str | None:
            spend = device_links.delete().where(is_live(token))
            visitor_id = connection.scalar(spend.returning(device_links.c.visitor_id))
            if visitor_id is None:
                return None
            device = {"secret_hash": keys.digest(secret), "visitor_id": visitor_id}
            connection.execute(devices.insert().values(created_at=time.time(), **device))
            return secret

        return await self._database.write(work)


def is_live(token: str) -> ColumnElement[bool]:
    matches = device_links.c.token_hash == keys.digest(token)
    return matches & (device_links.c.expires_at > time.time())


def find_visitor(connection: Connection, visitor_id: str) -> Visitor:
    name = connection.scalar(FIND_NAME, {"id": visitor_id})
    return Visitor(visitor_id, json.loads(name) if name else "")
