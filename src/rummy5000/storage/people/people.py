"""Who a browser is. There are no accounts: a browser holds a secret, whose hash is its id.

So someone who only looks leaves nothing behind. A row of `devices` says that a browser belongs to
the person whose first id it names; any other browser is a person by itself.
"""

import json
import time
from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, bindparam, func, select

from rummy5000.ports.people import Person
from rummy5000.storage import keys
from rummy5000.storage.database.database import Database
from rummy5000.storage.schema import device_links, devices, members, visitors

IDS_AT_ONCE = 5000
FIRST_ID = select(devices.c.visitor_id).where(devices.c.secret_hash == bindparam("browser"))
FIND_BROWSERS = (
    select(devices.c.visitor_id, devices.c.secret_hash)
    .where(
        devices.c.visitor_id
        == func.coalesce(FIRST_ID.correlate(None).scalar_subquery(), bindparam("browser"))
    )
    .order_by(devices.c.created_at, devices.c.secret_hash)
)
FIND_NAMES = select(visitors).where(visitors.c.id.in_(bindparam("ids", expanding=True)))


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def identify(self, secret: str) -> Person:
        return await self.behind(keys.digest(secret))

    async def behind(self, visitor: str) -> Person:
        """The person who has this id."""
        return await self._database.read(lambda c: find_person(c, visitor))

    async def person_ids(self, visitor_ids: Iterable[str]) -> dict[str, str]:
        """`Person.id` for each of these, unless that is the same."""
        ids, found = list(visitor_ids), dict[str, str]()

        def work(connection: Connection) -> None:
            for start in range(0, len(ids), IDS_AT_ONCE):
                wanted = devices.c.secret_hash.in_(ids[start : start + IDS_AT_ONCE])
                rows = connection.execute(select(devices).where(wanted))
                found.update((row.secret_hash, row.visitor_id) for row in rows)

        await self._database.read(work)
        return found

    async def join(self, *visitor_ids: str) -> None:
        """Make one person of those who have these ids. The first keeps theirs."""
        await self._database.write(lambda c: join_people(c, visitor_ids))

    async def group(self, *people: Sequence[str]) -> None:
        """Make one person of each list of ids."""

        def work(connection: Connection) -> None:
            for ids in people:
                group_browsers(connection, ids)

        await self._database.write(work)

    async def rename(self, visitor: str, name: str) -> None:
        named = {"name": keys.encode(name)}

        def work(connection: Connection) -> None:
            first = connection.scalar(FIRST_ID, {"browser": visitor}) or visitor
            connection.execute(self._database.upsert(visitors, {"id": first}, named))

        await self._database.write(work, visitor)

    async def named(self, most: int) -> dict[str, str]:
        """The names of those who have played most lately, by id."""
        played = select(func.max(members.c.listed_at)).where(members.c.visitor_id == visitors.c.id)
        query = select(visitors).where(visitors.c.id.not_in(select(devices.c.secret_hash)))
        query = query.order_by(func.coalesce(played.scalar_subquery(), 0).desc()).limit(most)
        rows = await self._database.read(lambda c: c.execute(query).all())
        return {row.id: json.loads(row.name) for row in rows}

    async def save_link(self, visitor: str, token: str, expires_at: float) -> None:
        """It cancels this browser's earlier link."""
        link = {"token_hash": keys.digest(token), "expires_at": expires_at}
        upsert = self._database.upsert(device_links, {"visitor_id": visitor}, link)
        await self._database.write(lambda c: c.execute(upsert), visitor)

    async def behind_link(self, token: str, now: float, spend: bool) -> Person | None:
        link = device_links.c
        live = link.token_hash == keys.digest(token), link.expires_at > now
        if spend:
            spent = device_links.delete().where(*live).returning(link.visitor_id)
            visitor = await self._database.write(lambda c: c.scalar(spent))
        else:
            query = select(link.visitor_id).where(*live)
            visitor = await self._database.read(lambda c: c.scalar(query))
        return await self.behind(visitor) if visitor else None


def ids_of(connection: Connection, visitor: str) -> tuple[str, ...]:
    rows = connection.execute(FIND_BROWSERS, {"browser": visitor}).all()
    return (rows[0].visitor_id, *(row.secret_hash for row in rows)) if rows else (visitor,)


def find_person(connection: Connection, visitor: str) -> Person:
    ids = ids_of(connection, visitor)
    names = {row.id: json.loads(row.name) for row in connection.execute(FIND_NAMES, {"ids": ids})}
    return Person(ids, visitor, next((names[each] for each in ids if each in names), ""))


def join_people(connection: Connection, visitor_ids: Sequence[str]) -> None:
    if connection.dialect.name == "postgresql":  # another server may be joining one of them
        connection.exec_driver_sql("LOCK TABLE devices IN EXCLUSIVE MODE")
    ids = (each for visitor in visitor_ids for each in ids_of(connection, visitor))
    group_browsers(connection, [*dict.fromkeys(ids)])


def group_browsers(connection: Connection, ids: Sequence[str]) -> None:
    first, *others = ids
    connection.execute(devices.delete().where(devices.c.secret_hash.in_(ids)))
    # A browser that was linked to one of them a moment ago comes along.
    connection.execute(
        devices.update().where(devices.c.visitor_id.in_(others)).values(visitor_id=first)
    )
    for each in others:
        row = {"secret_hash": each, "visitor_id": first, "created_at": time.time()}
        connection.execute(devices.insert().values(row))
