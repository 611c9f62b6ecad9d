"""Tell whoever is following a log that it has changed, in this process and in the others."""

import asyncio
import contextlib
import json
import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, text

from rummy5000.storage.database import Database
from rummy5000.storage.errors import StorageError
from rummy5000.storage.keys import encode

CHANNEL = "rummy5000"
NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', :message)")
LISTEN_SECONDS = 0.25

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Changed:
    """The log has reached this version, by this process's hand or another's."""

    version: int


@dataclass(frozen=True, slots=True)
class Signal:
    """Word from another server that is not kept, such as who is present."""

    payload: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Missed:
    """Notices may have been lost, or the log deleted: read it again."""


Notice = Changed | Signal | Missed


class News:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._server = secrets.token_hex(4)
        self._followers: dict[str, list[Callable[[Notice], None]]] = {}
        self._hearing = True
        self._stopping = threading.Event()
        self._listener: threading.Thread | None = None

    def subscribe(self, log_id: str, follower: Callable[[Notice], None]) -> Callable[[], None]:
        """Call `follower` on the event loop with each notice. Returns the way to stop."""
        self._followers.setdefault(log_id, []).append(follower)

        def unsubscribe() -> None:
            followers = self._followers.get(log_id, [])
            if follower in followers:
                followers.remove(follower)
            if not followers:
                self._followers.pop(log_id, None)

        return unsubscribe

    def signal(self, log_id: str, payload: dict[str, Any]) -> None:
        """Send a few kilobytes at most to the log's followers on other servers, if it can go."""
        if self._database.is_shared:
            message = encode([self._server, log_id, payload])
            with contextlib.suppress(StorageError):
                sent = self._database.write(lambda c: c.execute(NOTIFY, {"message": message}))
                sent.add_done_callback(lambda sent: sent.exception())

    def tell_others(self, connection: Connection, log_id: str, version: int | None) -> None:
        """Part of a write, so that other servers hear of it exactly when it commits."""
        if self._database.is_shared:
            connection.execute(NOTIFY, {"message": encode([self._server, log_id, version])})

    def tell(self, log_id: str, notice: Notice) -> None:
        for follower in list(self._followers.get(log_id, ())):
            try:
                follower(notice)
            except Exception:
                logger.exception("a follower failed")

    def start(self) -> None:
        if self._database.is_shared:
            self._listener = threading.Thread(
                target=self._keep_listening,
                args=(asyncio.get_running_loop(),),
                name="database-listener",
                daemon=True,
            )
            self._listener.start()

    async def stop(self) -> None:
        self._stopping.set()
        if self._listener:
            await asyncio.to_thread(self._listener.join)

    def _keep_listening(self, loop: asyncio.AbstractEventLoop) -> None:
        # A thread, because psycopg's async connection cannot run on Windows' default event loop.
        import psycopg
        from sqlalchemy.exc import SQLAlchemyError

        while not self._stopping.is_set():
            try:
                self._listen(loop)
            except (psycopg.Error, SQLAlchemyError):
                if self._hearing:
                    self._hearing = False
                    logger.warning("not hearing from other servers; trying again")
                    # Each table now finds out for itself, and can tell its players.
                    loop.call_soon_threadsafe(self._tell_all_missed)
                self._stopping.wait(1)

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        pooled = self._database.reader.raw_connection()
        connection: Any = pooled.driver_connection
        pooled.detach()
        with contextlib.closing(connection):
            connection.autocommit = True
            connection.execute(f"LISTEN {CHANNEL}")
            self._hearing = True
            loop.call_soon_threadsafe(self._tell_all_missed)
            while not self._stopping.is_set():
                for notification in connection.notifies(timeout=LISTEN_SECONDS):
                    server, log_id, content = json.loads(notification.payload)
                    if server != self._server:
                        loop.call_soon_threadsafe(self.tell, log_id, notice_of(content))

    def _tell_all_missed(self) -> None:
        for log_id in list(self._followers):
            self.tell(log_id, Missed())


def notice_of(content: int | dict[str, Any] | None) -> Notice:
    if content is None:
        return Missed()
    return Changed(content) if isinstance(content, int) else Signal(content)
