"""Know whether the database is working, without waiting for a move to fail."""

import asyncio
import time

from sqlalchemy import Connection

from rummy5000.ports.logs import new_id
from rummy5000.storage.database.database import Database
from rummy5000.storage.errors import StorageError
from rummy5000.storage.logs.news import News
from rummy5000.storage.schema import events, logs

WATCH_SECONDS = 2.0
CHECK_SECONDS = 4.0


class Health:
    def __init__(self, database: Database, news: News) -> None:
        self._database = database
        self._news = news
        self._trial: asyncio.Future[None] | None = None

    async def check(self) -> None:
        """Raise `StorageError` unless a real write works. Checks that overlap share one."""
        database = self._database
        try:
            database.backend.check_room()
        except StorageError as error:
            raise database.report(error) from None
        if self._trial is None or self._trial.done():
            self._trial = database.write(write_and_remove_a_log)
            self._trial.add_done_callback(lambda trial: trial.exception())
        done, _ = await asyncio.wait([self._trial], timeout=CHECK_SECONDS)
        if not done:
            raise database.report(StorageError(database.backend.silence))
        done.pop().result()

    async def watch(self) -> None:
        """When the database goes or comes back, each table looks, and so can tell its players."""
        was_well = True
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            try:
                await self._database.read(self._database.backend.tend)
                is_well = True
            except StorageError:
                is_well = False
            if is_well != was_well:
                self._news.tell_all_missed()
            was_well = is_well


def write_and_remove_a_log(connection: Connection) -> None:
    log_id, now = new_id(), time.time()
    row = {"id": log_id, "kind": "trial", "owner": "", "version": 1, "finished": True}
    connection.execute(
        logs.insert(), {**row, "summary": "{}", "created_at": now, "updated_at": now}
    )
    connection.execute(events.insert(), {"log_id": log_id, "version": 1, "body": "{}"})
    connection.execute(logs.delete().filter_by(id=log_id))
