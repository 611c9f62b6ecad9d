"""The steps of clearing up after a log. Each does nothing if the log has changed meanwhile."""

from sqlalchemy import Connection, select

from rummy5000.ports.logs import LogInfo
from rummy5000.ports.news import Missed
from rummy5000.storage.database import Database
from rummy5000.storage.logs import archives
from rummy5000.storage.logs.logs import hold, info_of
from rummy5000.storage.logs.news import News
from rummy5000.storage.schema import events, logs, receipts


class Tidying:
    def __init__(self, database: Database, news: News) -> None:
        self._database = database
        self._news = news

    async def due(self, now: float, limit: int) -> list[LogInfo]:
        """A log is due when it is made, when it is finished, and when `put_off` says."""
        query = select(logs).where(logs.c.tidy_at <= now).order_by(logs.c.tidy_at).limit(limit)
        return await self._database.read(lambda c: [info_of(row) for row in c.execute(query)])

    async def put_off(self, log: LogInfo, until: float | None) -> None:
        # A game in play changes all the time, but only finishing it makes a difference here.
        unchanged = logs.update().filter_by(id=log.id, finished=log.finished)
        await self._database.write(lambda c: c.execute(unchanged.values(tidy_at=until)), log.id)

    async def archive(self, log: LogInfo) -> None:
        def packed(connection: Connection) -> bytes | None:
            if connection.execute(select(events).filter_by(log_id=log.id).limit(1)).first() is None:
                return None
            return archives.pack(archives.find_events(connection, log.id, 0, log.version))

        body = await self._database.read(packed)
        if body is None:
            return

        def work(connection: Connection) -> None:
            if hold(connection, log):
                archives.keep_archive(connection, log.id, log.version, body)

        await self._database.write(work, log.id)

    async def clear_receipts(self, log: LogInfo) -> None:
        def work(connection: Connection) -> None:
            if hold(connection, log):
                connection.execute(receipts.delete().filter_by(log_id=log.id))

        await self._database.write(work, log.id)

    async def delete(self, log: LogInfo) -> None:
        def work(connection: Connection) -> None:
            if connection.execute(logs.delete().filter_by(id=log.id, version=log.version)).rowcount:
                self._news.tell_others(connection, {log.id: None})

        await self._database.write(work, log.id)
        self._news.tell(log.id, Missed())
