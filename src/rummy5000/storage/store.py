"""One open database, and the things kept in it."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

from sqlalchemy.exc import SQLAlchemyError

from rummy5000.storage import engines
from rummy5000.storage.database.database import Database
from rummy5000.storage.errors import StorageError, cause_of
from rummy5000.storage.health import Health
from rummy5000.storage.logs.logs import Logs
from rummy5000.storage.logs.news import News
from rummy5000.storage.logs.tidying import Tidying
from rummy5000.storage.migrate import is_current, migrate
from rummy5000.storage.outbox import Outbox
from rummy5000.storage.people.people import People
from rummy5000.storage.people.personal_data import PersonalData
from rummy5000.storage.people.rule_sets import RuleSets
from rummy5000.storage.people.subscriptions import Subscriptions


class Store:
    """Opening creates or upgrades the database. Use it inside `async with`, on one event loop."""

    def __init__(self, location: str | Path, clock: Callable[[], float] = time.time) -> None:
        url = engines.database_url(location)
        self.database = Database(url)
        try:
            self._prepare()
        except (SQLAlchemyError, sqlite3.Error, OSError, StorageError) as error:
            self.database.disconnect()
            raise refusal(engines.describe(url), error) from None
        self._attach(clock)
        self.health = Health(self.database, self.news)

    def _attach(self, clock: Callable[[], float]) -> None:
        self.news = News(self.database)
        self.logs = Logs(self.database, self.news, clock)
        self.people = People(self.database)
        self.rule_sets = RuleSets(self.database)
        self.outbox = Outbox(self.database)
        self.subscriptions = Subscriptions(self.database)
        self.tidying = Tidying(self.database, self.logs)
        self.personal_data = PersonalData(self.database, self.logs)

    async def __aenter__(self) -> Self:
        self.news.start()
        self._watching = asyncio.create_task(self.health.watch())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._watching.cancel()
        self.news.stop()
        await self.database.close()

    def _prepare(self) -> None:
        if path := engines.sqlite_path(self.database.url):
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.is_file():
                # It will hold the decks in play, which other users of the computer must not read.
                os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600))
            # Look before the writer connects, since even that changes a SQLite file.
            with self.database.reader.connect() as connection:
                is_current(connection)
        migrate(self.database.writer)
        self.database.backend.open()


def refusal(name: str, error: Exception) -> StorageError:
    opening = f"Cannot open the database {name}."
    if isinstance(error, StorageError):
        return type(error)(f"{opening} {error}")
    if not isinstance(error, OSError):
        return StorageError(f"{opening} It reports: {cause_of(error)}.")
    return StorageError(f"{opening} Its folder cannot be written to: {error.strerror}.")
