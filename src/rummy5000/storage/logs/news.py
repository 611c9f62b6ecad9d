"""Tell whoever is following a log that it has changed, in this process and in the others."""

import asyncio
import contextlib
import json
import logging
import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, text

from rummy5000.storage.database import Database
from rummy5000.storage.errors import StorageError
from rummy5000.storage.keys import encode

CHANNEL = "rummy5000"
NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', :message)")
# PostgreSQL takes a message of under 8,000 bytes.
MESSAGE_BYTES = 7900
LISTEN_SECONDS = 0.25

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Changed:
    """The log has reached this version, by this process's hand or another's.

    Another server may send the `event` of that version along, which saves reading it.
    """

    version: int
    event: dict[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Signal:
    """Word from another server that is not kept, such as who is present."""

    payload: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Missed:
    """Notices may have been lost, or the log deleted: read it again."""


Notice = Changed | Signal | Missed
# As it is sent: the number, and perhaps its event.
Version = int | list[Any]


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
            with contextlib.suppress(StorageError):
                sent = self._database.write_in_batch(self._notify, (log_id, payload), "")
                sent.add_done_callback(lambda sent: sent.exception())

    def tell_others(self, connection: Connection, versions: Mapping[str, Version | None]) -> None:
        """Part of a write, so that other servers hear of it exactly when it commits."""
        if self._database.is_shared:
            self._notify(connection, list(versions.items()))

    def _notify(self, connection: Connection, notices: list[tuple[str, Any]]) -> list[None]:
        """In as few messages as will hold them."""
        head, messages = encode(self._server), list[str]()
        for notice in map(encode, notices):
            if not messages or len(messages[-1]) + len(notice) > MESSAGE_BYTES:
                messages.append(head)
            messages[-1] += f",{notice}"
        for message in messages:
            connection.execute(NOTIFY, {"message": f"[{message}]"})
        return [None] * len(notices)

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
            # It may be waiting to connect, and then ends by itself.
            await asyncio.to_thread(self._listener.join, 4 * LISTEN_SECONDS)

    def _keep_listening(self, loop: asyncio.AbstractEventLoop) -> None:
        # A thread, because psycopg's async connection cannot run on Windows' default event loop.
        import psycopg
        from sqlalchemy.exc import SQLAlchemyError

        while not self._stopping.is_set():
            try:
                self._listen(loop)
            except (psycopg.Error, SQLAlchemyError):
                if self._hearing and not self._stopping.is_set():
                    self._hearing = False
                    logger.warning("not hearing from other servers; trying again")
                    # Each table now finds out for itself, and can tell its players.
                    loop.call_soon_threadsafe(self.tell_all_missed)
                self._stopping.wait(1)

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        pooled = self._database.reader.raw_connection()
        connection: Any = pooled.driver_connection
        pooled.detach()
        with contextlib.closing(connection):
            connection.autocommit = True
            connection.execute(f"LISTEN {CHANNEL}")
            if self._stopping.is_set():
                return
            self._hearing = True
            loop.call_soon_threadsafe(self.tell_all_missed)
            while not self._stopping.is_set():
                for notification in connection.notifies(timeout=LISTEN_SECONDS):
                    server, *notices = json.loads(notification.payload)
                    if server != self._server:
                        loop.call_soon_threadsafe(self._tell_each, notices)

    def _tell_each(self, notices: list[tuple[str, Any]]) -> None:
        for log_id, content in notices:
            self.tell(log_id, notice_of(content))

    def tell_all_missed(self) -> None:
        for log_id in list(self._followers):
            self.tell(log_id, Missed())


def notice_of(content: Version | dict[str, Any] | None) -> Notice:
    if content is None:
        return Missed()
    if isinstance(content, list):
        return Changed(*content)
    return Changed(content) if isinstance(content, int) else Signal(content)
