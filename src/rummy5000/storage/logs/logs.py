"""Versioned, append-only logs of JSON events. A table is one, and so is a scorepad.

A log's version is the number of its events. An append names the version that it follows, and that
alone settles who wrote first, within a process or between servers.
"""

import asyncio
import contextlib
import json
from collections.abc import Callable, Collection, Sequence
from itertools import compress
from typing import Any, Unpack

from sqlalchemy import ColumnElement, Connection, Row, Select, bindparam, select

from rummy5000.ports.logs import (
    LAST_VERSION,
    BesideFirst,
    BesideLater,
    Json,
    Loaded,
    LogInfo,
    OneOrMore,
    Page,
    is_id,
    new_id,
    several,
)
from rummy5000.ports.news import Changed, Missed, Notice, Signal
from rummy5000.storage import keys, schema
from rummy5000.storage.database.database import Database
from rummy5000.storage.keys import encode
from rummy5000.storage.logs import members
from rummy5000.storage.logs.appends import Append, save_in_postgres, save_in_sqlite
from rummy5000.storage.logs.archives import find_events, keep_archive, pack
from rummy5000.storage.logs.news import News, Version
from rummy5000.storage.outbox import add_to_outbox, notices_of
from rummy5000.storage.schema import logs, receipts, snapshots

# Built once: making a statement costs more than running it.
FIND_RECEIPT = select(receipts).filter_by(log_id=bindparam("log"), command=bindparam("command"))
CHANGE_LOG = logs.update().where(logs.c.id == bindparam("log"))
LONGEST_SENT = 1000


class Logs:
    def __init__(self, database: Database, news: News, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._database = database
        self._news = news
        self._save = save_in_postgres if database.is_shared else save_in_sqlite
        self.appends = 0

    async def create(
        self, kind: str, owner: str, events: Sequence[Json] = (), **beside: Unpack[BesideFirst]
    ) -> LogInfo:
        """Start a log, which its owner joins. If one has the id already, that is returned."""
        log_id, now = beside.get("log_id") or new_id(), self._clock()
        event_rows = [
            {"log_id": log_id, "version": version, "body": encode(event)}
            for version, event in enumerate(events, 1)
        ]
        insert = (
            self._database.insert(logs)
            .values(id=log_id, kind=kind, owner=owner, version=len(events))
            .values(
                finished=beside.get("finished", False), summary=encode(beside.get("summary", {}))
            )
            .values(created_at=now, updated_at=now, due_at=beside.get("due_at"), tidy_at=now)
            .on_conflict_do_nothing()
            .returning(logs)
        )

        def work(connection: Connection) -> LogInfo:
            row = None
            while row is None:  # until the code is one that nobody has
                code = keys.new_code() if beside.get("short_code") else None
                row = connection.execute(insert.values(code=code)).first()
                if row is None and (earlier := find_info(connection, logs.c.id == log_id)):
                    return earlier
            if event_rows:
                connection.execute(schema.events.insert(), event_rows)
            members.add_members(connection, log_id, {owner, *beside.get("join", ())})
            add_to_outbox(connection, beside.get("outbox", ()))
            return info_of(row)

        return await self._database.write(work, log_id)

    async def append(
        self, log_id: str, expected: int, events: Sequence[Json], **beside: Unpack[BesideLater]
    ) -> bool:
        """Add events after version `expected`, all or none, and return once they are on disk.

        It returns False, and saves nothing, if the log is at another version, is gone, or has seen
        the command.
        """
        if not events:
            raise ValueError("An append needs at least one event.")
        now, version = beside.get("at") or self._clock(), expected + len(events)
        finished, summary = beside.get("finished"), beside.get("summary")
        archive = await asyncio.to_thread(pack, past) if (past := beside.get("past")) else None
        changes: Json = {"due_at": beside["due_at"]} if "due_at" in beside else {}
        if finished is not None:
            changes["finished"] = finished
        if finished:
            changes |= {"code": None, "tidy_at": now}

        def write_the_rest(connection: Connection) -> None:
            if changes:
                connection.execute(CHANGE_LOG, {"log": log_id, **changes})
            if archive:
                keep_archive(connection, log_id, expected, archive)
                connection.execute(snapshots.delete().filter_by(log_id=log_id))
            if "snapshot" in beside:
                latest = {"version": version, "body": encode(beside["snapshot"])}
                connection.execute(self._database.upsert(snapshots, {"log_id": log_id}, latest))
            if finished is not None:
                members.mark_finished(connection, log_id, finished)
            members.remove_members(connection, log_id, beside.get("leave", ()))
            members.add_members(connection, log_id, beside.get("join", ()))
            add_to_outbox(connection, beside.get("outbox", ()))

        command = keys.digest(command_id) if (command_id := beside.get("command_id")) else None
        bodies = [encode(event) for event in events]
        summary_json = None if summary is None else encode(summary)
        sent = events[-1] if beside.get("public") and len(bodies[-1]) <= LONGEST_SENT else None
        append = Append(log_id, expected, bodies, command, summary_json, now, write_the_rest, sent)
        return await self._database.write_in_batch(self._append, append, log_id, self._announce)

    def _append(self, connection: Connection, appends: list[Append]) -> list[bool]:
        saved = self._save(connection, appends)
        versions: dict[str, Version] = {}
        for append in compress(appends, saved):
            version, event = append.version, append.public
            versions[append.log_id] = [version, event] if event else version
            append.then(connection)
        self._news.tell_others(connection, versions)
        return saved

    def _announce(self, append: Append, saved: bool) -> None:
        if saved:
            self.appends += 1
            self._news.tell(append.log_id, Changed(append.version))

    async def holds(self, log_id: str, command_id: str) -> bool:
        receipt = {"log": log_id, "command": keys.digest(command_id)}
        return await self._database.read(lambda c: c.scalar(FIND_RECEIPT, receipt) is not None)

    async def info(self, log_id: str) -> LogInfo | None:
        if not is_id(log_id):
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

        return await self._database.read(work) if is_id(log_id) else None

    async def read(self, log_id: str, after: int = 0, until: int = LAST_VERSION) -> list[Json]:
        """The events with versions from `after + 1` to `until`."""
        if not is_id(log_id):
            return []
        return await self._database.read(lambda c: find_events(c, log_id, after, until))

    async def wait(self, log_id: str, after: int, timeout: float) -> None:
        """Return when the log has passed version `after` or is gone, or when the time is up."""
        changed = asyncio.Event()

        def follow(notice: Notice) -> None:
            if not isinstance(notice, Signal):
                changed.set()

        unsubscribe = self._news.subscribe(log_id, follow)
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(timeout):
                    while (info := await self.info(log_id)) and info.version <= after:
                        await changed.wait()
                        changed.clear()
        finally:
            unsubscribe()

    async def of_visitor(
        self, visitors: OneOrMore, kind: OneOrMore | None = None, **page: Unpack[Page]
    ) -> list[LogInfo]:
        """The logs on any of these lists, the most recently changed first."""
        return await self.listed(members.page_of_logs(visitors, kind, page))

    async def listed(self, query: Select[Any]) -> list[LogInfo]:
        return await self._database.read(lambda c: [info_of(row) for row in c.execute(query)])

    async def count(
        self, visitors: OneOrMore, kind: OneOrMore | None = None, *, finished: bool | None = None
    ) -> int:
        query = members.count_of_logs(visitors, kind, finished)
        return await self._database.read(lambda c: c.execute(query).scalar_one())

    async def due(self, now: float, limit: int) -> list[LogInfo]:
        """The logs whose `due_at` has come, the longest overdue first."""
        query = select(logs).where(logs.c.due_at <= now).order_by(logs.c.due_at).limit(limit)
        return await self.listed(query)

    async def set_due(self, log_id: str, version: int, due_at: float | None) -> None:
        """Change `due_at` with no event, unless the log has moved on from `version`."""
        update = logs.update().filter_by(id=log_id, version=version).values(due_at=due_at)
        await self._database.write(lambda c: c.execute(update), log_id)

    async def bring_forward(self, now: float) -> None:
        """Make due now whatever was put off by a clock that was ahead."""
        ahead = logs.update().where(logs.c.due_at.is_not(None), logs.c.updated_at > now)
        await self._database.write(lambda c: c.execute(ahead.values(due_at=now)))

    async def touch(self, log_id: str) -> None:
        touched = {"log": log_id, "updated_at": self._clock()}
        await self._database.write(lambda c: c.execute(CHANGE_LOG, touched), log_id)

    async def is_member(self, log_id: str, visitors: OneOrMore) -> bool:
        query = select(schema.members).filter_by(log_id=log_id).where(*members.matching(visitors))
        return is_id(log_id) and bool(await self._database.read(lambda c: c.scalar(query)))

    async def set_member(self, log_id: str, member: str, belongs: bool) -> None:
        """Put a log on someone's list, or take it off, with no event."""
        change = members.add_members if belongs else members.remove_members
        await self._database.write(lambda c: change(c, log_id, [member]), log_id)

    async def hand_on(self, log_id: str, owner: str) -> None:
        """Give a log a new owner. The old one keeps it on their list."""

        def work(connection: Connection) -> None:
            connection.execute(CHANGE_LOG, {"log": log_id, "owner": owner})
            members.add_members(connection, log_id, [owner])

        await self._database.write(work, log_id)

    async def delete(self, log_id: str, owner: OneOrMore) -> bool:
        """Remove a log for good, if it is this owner's."""
        return is_id(log_id) and await self.delete_if(log_id, logs.c.owner.in_(several(owner)))

    async def delete_if(
        self, log_id: str, condition: ColumnElement[bool], leaving: Collection[str] = ()
    ) -> bool:
        """The log is first taken off the lists in `leaving`, whether or not it is then deleted."""

        def work(connection: Connection) -> bool:
            members.remove_members(connection, log_id, leaving)
            found = connection.execute(logs.delete().filter_by(id=log_id).where(condition)).rowcount
            if found:
                connection.execute(notices_of(log_id))
                self._news.tell_others(connection, {log_id: None})
            return bool(found)

        if deleted := await self._database.write(work, log_id):
            self._news.tell(log_id, Missed())
        return deleted


def info_of(row: Row[Any]) -> LogInfo:
    fields: Json = {**row._asdict(), "summary": json.loads(row.summary)}
    del fields["tidy_at"]
    return LogInfo(**fields)


def find_info(connection: Connection, condition: ColumnElement[bool]) -> LogInfo | None:
    row = connection.execute(select(logs).where(condition)).first()
    return info_of(row) if row else None
