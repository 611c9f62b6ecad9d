"""The browsers that have asked for notifications, and the key that this server signs them with."""

import json
import time
from collections.abc import Callable
from dataclasses import asdict

from sqlalchemy import ColumnElement, Connection, select

from rummy5000.ports.people import Subscription
from rummy5000.storage import keys
from rummy5000.storage.database.database import Database
from rummy5000.storage.people.people import ids_of
from rummy5000.storage.schema import server_keys, subscriptions

# For one browser's id. Past this, the one that has gone longest unused is dropped.
MOST_DEVICES = 10
PUSH_KEY = "push"


class Subscriptions:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, visitor_id: str, subscription: Subscription) -> None:
        """A browser belongs to whoever subscribed with it last."""
        row = {
            "visitor_id": visitor_id,
            "body": keys.encode(asdict(subscription)),
            "updated_at": time.time(),
        }
        key = {"id": keys.digest(subscription.endpoint)}
        latest = select(subscriptions.c.id).filter_by(visitor_id=visitor_id)
        too_old = latest.order_by(subscriptions.c.updated_at.desc()).offset(MOST_DEVICES)

        def work(connection: Connection) -> None:
            connection.execute(self._database.upsert(subscriptions, key, row))
            connection.execute(subscriptions.delete().where(subscriptions.c.id.in_(too_old)))

        await self._database.write(work, visitor_id)

    async def remove(self, visitor_id: str, endpoint: str) -> None:
        delete = subscriptions.delete().filter_by(id=keys.digest(endpoint))
        await self._database.write(
            lambda c: c.execute(delete.where(of_person(c, visitor_id))), visitor_id
        )

    async def of_visitor(self, visitor_id: str) -> dict[str, Subscription]:
        """Those of all the person's browsers."""
        rows = await self._database.read(
            lambda c: c.execute(select(subscriptions).where(of_person(c, visitor_id))).all()
        )
        return {row.id: Subscription(**json.loads(row.body)) for row in rows}

    async def server_key(self, make: Callable[[], str]) -> str:
        """Made on first use. Of servers that try at once, all get the first one's."""
        query = select(server_keys.c.secret).filter_by(name=PUSH_KEY)
        if not (key := await self._database.read(lambda c: c.scalar(query))):
            insert = self._database.insert(server_keys).values(name=PUSH_KEY, secret=make())
            await self._database.write(lambda c: c.execute(insert.on_conflict_do_nothing()))
            key = await self._database.read(lambda c: c.scalar(query))
        return str(key)


def of_person(connection: Connection, visitor_id: str) -> ColumnElement[bool]:
    return subscriptions.c.visitor_id.in_(ids_of(connection, visitor_id))
