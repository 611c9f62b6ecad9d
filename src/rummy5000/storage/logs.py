"""Versioned, append-only logs of JSON events. A table is one, and so is a scorepad.

A log's version is the number of its events. An append names the version that it follows, and that
alone settles who wrote first, within a process or between servers.
"""

import asyncio
import contextlib
import json
import time
from collections.abc import Iterable, Sequence
from types import EllipsisType
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, select

from rummy5000.storage import keys, members, schema
from rummy5000.storage.database import Database
from rummy5000.storage.keys import encode
from rummy5000.storage.news import Changed, Missed, News, Notice, Signal
from rummy5000.storage.outbox import Outgoing, add_to_outbox
from rummy5000.storage.schema import logs, receipts, snapshots
from rummy5000.stored_logs import Conflict, Json, Loaded, LogInfo, Receipt

# Built once: making a statement costs more than running it.
FIND_RECEIPT = select(receipts.c.version, receipts.c.answer).where(
    receipts.c.log_id == bindparam("log"), receipts.c.command == bindparam("command")
)
ADVANCE = logs.update().where(
    logs.c.id == bindparam("log"), logs.c.version == bindparam("expected"), ~FIND_RECEIPT.exists()
)
ADD_EVENTS = schema.events.insert()
ADD_RECEIPT = receipts.insert()
FIND_EVENTS = (
    select(schema.events.c.body)
    .where(
        schema.events.c.log_id == bindparam("log"),
        schema.events.c.version > bindparam("after"),
        schema.events.c.version <= bindparam("until"),
    )
    .order_by(schema.events.c.version)
)
LAST_VERSION = 2**31 - 1


class Logs:
    def __init__(self, database: Database, news: News) -> None:
        self._database = database
        self._news = news
        self.appends = 0

    async def create(
        self,
        kind: str,
        owner: str,
        events: Sequence[Json] = (),
        *,
        summary: Json | None = None,
        finished: bool = False,
        short_code: bool = False,
        join: Iterable[str] = (),
        due_at: float | None = None,
        outbox: Sequence[Outgoing] = (),
    ) -> LogInfo:
        """Start a log with an unguessable id. Its members are the owner and those in `join`."""
        log_id, now = keys.new_id(), time.time()
        event_rows = rows_of(log_id, 0, events)
        visitor_ids = {owner, *join}
        insert = (
            self._database.insert(logs)
            .values(id=log_id, kind=kind, owner=owner, version=len(events))
            .values(finished=finished, summary=encode(summary or {}))
            .values(created_at=now, updated_at=now, due_at=due_at, tidy_at=now)
            .on_conflict_do_nothing(index_elements=[logs.c.code])
            .returning(logs)
        )

        def work(connection: Connection) -> LogInfo:
            row = None
            while row is None:  # until the code is one that nobody has
                code = keys.new_code() if short_code else None
                row = connection.execute(insert.values(code=code)).first()
            if event_rows:
                connection.execute(ADD_EVENTS, event_rows)
            members.add_members(connection, log_id, visitor_ids)
            add_to_outbox(connection, outbox)
            return info_of(row)

        return await self._database.write(work, log_id)

    async def append(
        self,
        log_id: str,
        expected: int,
        events: Sequence[Json],
        *,
        command_id: str | None = None,
        answer: Json | None = None,
        summary: Json | None = None,
        snapshot: Json | None = None,
        finished: bool | None = None,
        join: Iterable[str] = (),
        leave: Iterable[str] = (),
        due_at: float | EllipsisType | None = ...,
        outbox: Sequence[Outgoing] = (),
    ) -> Receipt:
        """Add events after version `expected`, all or none, and return once they are on disk.

        A `command_id` that this log has seen gets its first receipt again, whatever the version.
        Otherwise a log at any other version raises `Conflict`. `summary`, `snapshot` (the state
        after these events), `finished` and `due_at` stay unless given. Finishing gives up the
        short code.
        """
        if not events:
            raise ValueError("An append needs at least one event.")
        version = expected + len(events)
        event_rows = rows_of(log_id, expected, events)
        command = None if command_id is None else keys.digest(command_id)
        receipt_row = {"log_id": log_id, "command": command, "version": version}
        receipt_row["answer"] = encode(answer)
        snapshot_body = None if snapshot is None else encode(snapshot)
        joining, leaving = set(join), set(leave)
        now = time.time()
        changes: Json = {"version": version, "updated_at": now}
        if due_at is not ...:
            changes["due_at"] = due_at
        if summary is not None:
            changes["summary"] = encode(summary)
        if finished is not None:
            changes["finished"] = finished
        if finished:
            changes |= {"code": None, "tidy_at": now}

        def work(connection: Connection) -> Receipt | None:
            advance = {"log": log_id, "expected": expected, "command": command, **changes}
            if not connection.execute(ADVANCE, advance).rowcount:
                return find_receipt(connection, log_id, command)
            connection.execute(ADD_EVENTS, event_rows)
            if command:
                connection.execute(ADD_RECEIPT, receipt_row)
            if snapshot_body:
                self._keep_snapshot(connection, log_id, version, snapshot_body)
            if finished is not None:
                members.mark_finished(connection, log_id, finished)
            members.remove_members(connection, log_id, leaving)
            members.add_members(connection, log_id, joining)
            connection.execute(members.MOVE_TO_FRONT, {"log": log_id, "now": now})
            add_to_outbox(connection, outbox)
            self._news.tell_others(connection, log_id, version)
            return Receipt(version, answer, repeated=False)

        def announce(saved: asyncio.Future[Receipt | None]) -> None:
            if not saved.exception() and (receipt := saved.result()) and not receipt.repeated:
                self.appends += 1
                self._news.tell(log_id, Changed(version))

        # Shielded, so that followers hear of the write even if its author has gone.
        saved = self._database.write(work, log_id)
        saved.add_done_callback(announce)
        receipt = await asyncio.shield(saved)
        if receipt is None:
            raise Conflict(f"The log is no longer at version {expected}.")
        return receipt

    async def receipt(self, log_id: str, command_id: str) -> Receipt | None:
        """The first answer to a command, if it was ever saved."""
        command = keys.digest(command_id)
        return await self._database.read(lambda c: find_receipt(c, log_id, command))

    async def info(self, log_id: str) -> LogInfo | None:
        if not keys.is_id(log_id):
            return None
        return await self._database.read(lambda c: find_info(c, logs.c.id == log_id))

    async def by_code(self, typed: str) -> LogInfo | None:
        code = keys.read_code(typed)
        if code is None:
            return None
        return await self._database.read(lambda c: find_info(c, logs.c.code == code))

    async def load(self, log_id: str) -> Loaded | None:
        def work(connection: Connection) -> Loaded | None:
            info = find_info(connection, logs.c.id == log_id)
            if info is None:
                return None
            kept = connection.execute(select(snapshots).where(snapshots.c.log_id == log_id)).first()
            snapshot, after = (json.loads(kept.body), kept.version) if kept else (None, 0)
            return Loaded(info, snapshot, find_events(connection, log_id, after, info.version))

        return await self._database.read(work) if keys.is_id(log_id) else None

    async def read(self, log_id: str, after: int = 0, until: int = LAST_VERSION) -> list[Json]:
        """The events with versions from `after + 1` to `until`."""
        if not keys.is_id(log_id):
            return []
        return await self._database.read(lambda c: find_events(c, log_id, after, until))

    async def wait(self, log_id: str, after: int, timeout: float) -> None:
        """Return when the log may have passed version `after`, or when the time is up."""
        changed = asyncio.Event()

        def follow(notice: Notice) -> None:
            if not isinstance(notice, Signal):
                changed.set()

        unsubscribe = self._news.subscribe(log_id, follow)
        try:
            info = await self.info(log_id)
            if info and info.version <= after:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), timeout)
        finally:
            unsubscribe()

    async def of_visitor(
        self,
        visitor_id: str,
        kind: members.Kinds = None,
        *,
        finished: bool | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[LogInfo]:
        """The logs that a visitor belongs to, the most recently changed first."""
        query = members.page_of_logs(members.matching(visitor_id, kind, finished), limit, offset)
        return await self._database.read(lambda c: [info_of(row) for row in c.execute(query)])

    async def count(
        self, visitor_id: str, kind: members.Kinds = None, *, finished: bool | None = None
    ) -> int:
        query = members.count_of_logs(members.matching(visitor_id, kind, finished))
        return await self._database.read(lambda c: c.execute(query).scalar_one())

    async def due(self, now: float, limit: int) -> list[LogInfo]:
        """The logs whose `due_at` has come, the longest overdue first."""
        query = select(logs).where(logs.c.due_at <= now).order_by(logs.c.due_at).limit(limit)
        return await self._database.read(lambda c: [info_of(row) for row in c.execute(query)])

    async def set_due(self, log_id: str, version: int, due_at: float | None) -> None:
        """Change `due_at` with no event, unless the log has moved on from `version`."""
        update = logs.update().filter_by(id=log_id, version=version).values(due_at=due_at)
        await self._database.write(lambda c: c.execute(update), log_id)

    async def is_member(self, log_id: str, visitor_id: str) -> bool:
        query = select(schema.members).filter_by(log_id=log_id, visitor_id=visitor_id)
        return keys.is_id(log_id) and await self._database.read(
            lambda c: c.execute(query).first() is not None
        )

    async def delete(self, log_id: str, owner: str) -> bool:
        """Remove a log for good, if it is this owner's."""

        def work(connection: Connection) -> bool:
            found = connection.execute(logs.delete().filter_by(id=log_id, owner=owner)).rowcount
            if found:
                self._news.tell_others(connection, log_id, None)
            return bool(found)

        deleted = keys.is_id(log_id) and await self._database.write(work, log_id)
        if deleted:
            self._news.tell(log_id, Missed())
        return deleted

    def _keep_snapshot(self, connection: Connection, log_id: str, version: int, body: str) -> None:
        latest = {"version": version, "body": body}
        insert = self._database.insert(snapshots).values(log_id=log_id, **latest)
        connection.execute(insert.on_conflict_do_update(index_elements=["log_id"], set_=latest))


def rows_of(log_id: str, after: int, events: Sequence[Json]) -> list[Json]:
    return [
        {"log_id": log_id, "version": version, "body": encode(event)}
        for version, event in enumerate(events, after + 1)
    ]


def info_of(row: Row[Any]) -> LogInfo:
    fields: Json = {**row._asdict(), "summary": json.loads(row.summary)}
    del fields["tidy_at"]
    return LogInfo(**fields)


def find_info(connection: Connection, condition: ColumnElement[bool]) -> LogInfo | None:
    row = connection.execute(select(logs).where(condition)).first()
    return info_of(row) if row else None


def find_events(connection: Connection, log_id: str, after: int, until: int) -> list[Json]:
    bodies = connection.scalars(FIND_EVENTS, {"log": log_id, "after": after, "until": until})
    return [json.loads(body) for body in bodies.all()]


def find_receipt(connection: Connection, log_id: str, command: str | None) -> Receipt | None:
    if command is None:
        return None
    row = connection.execute(FIND_RECEIPT, {"log": log_id, "command": command}).first()
    return Receipt(row.version, json.loads(row.answer), repeated=True) if row else None
