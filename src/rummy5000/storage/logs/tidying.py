"""The steps of clearing up after a log. Each does nothing if the log has changed meanwhile."""

from collections.abc import Callable

from sqlalchemy import Connection, select

from rummy5000.ports.logs import LogInfo
from rummy5000.storage.database.database import Database
from rummy5000.storage.logs import archives
from rummy5000.storage.logs.logs import Logs
from rummy5000.storage.schema import events, logs, receipts


class Tidying:
    def __init__(self, database: Database, all_logs: Logs) -> None:
        self._database = database
        self._logs = all_logs

    async def due(self, now: float, limit: int) -> list[LogInfo]:
        """A log is due when it is made, when it is finished, and when `put_off` says."""
        query = select(logs).where(logs.c.tidy_at <= now).order_by(logs.c.tidy_at).limit(limit)
        return await self._logs.listed(query)

    async def put_off(self, log: LogInfo, until: float | None) -> None:
        # A game in play changes all the time, but only finishing it makes a difference here.
        unchanged = logs.update().filter_by(id=log.id, finished=log.finished)
        await self._database.write(lambda c: c.execute(unchanged.values(tidy_at=until)), log.id)

    async def archive(self, log: LogInfo) -> None:
        def packed(connection: Connection) -> bytes | None:
            if connection.execute(select(events).filter_by(log_id=log.id).limit(1)).first() is None:
                return None
            return archives.pack(archives.find_events(connection, log.id, 0, log.version))

        if body := await self._database.read(packed):
            await self._holding(log, lambda c: archives.keep_archive(c, log.id, log.version, body))

    async def clear_receipts(self, log: LogInfo) -> None:
        await self._holding(log, lambda c: c.execute(receipts.delete().filter_by(log_id=log.id)))

    async def delete(self, log: LogInfo) -> None:
        await self._logs.delete_if(log.id, logs.c.version == log.version)

    async def _holding(self, log: LogInfo, work: Callable[[Connection], object]) -> None:
        lock = select(logs.c.id).filter_by(id=log.id, version=log.version).with_for_update()
        await self._database.write(lambda c: c.scalar(lock) and work(c), log.id)
