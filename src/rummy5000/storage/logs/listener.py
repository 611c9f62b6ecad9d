"""Hear PostgreSQL's notifications on a changing set of channels.

It is a thread, because psycopg's async connection cannot run on Windows' default event loop.
"""

import asyncio
import contextlib
import selectors
import socket
import threading
import time
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

if TYPE_CHECKING:
    from rummy5000.storage.logs.news import News

RETRY_SECONDS = 1
# Channels are left this seldom, since a follower often comes straight back.
LEAVE_EVERY_SECONDS = 30


class Listener:
    """`wanted` are the channels. Its owner changes it, and calls `wake` after adding one.

    `news` is called on the event loop, in the order in which things happened.
    """

    def __init__(self, engine: Engine, wanted: Collection[str], news: "News") -> None:
        self._engine = engine
        self._wanted = wanted
        self._news = news
        self._loop = asyncio.get_running_loop()
        self._bell, self._bell_push = socket.socketpair()
        self._bell_push.setblocking(False)
        self._stopping = threading.Event()
        self._is_cut_off = False
        threading.Thread(target=self._keep_listening, name="database-listener", daemon=True).start()

    def wake(self) -> None:
        with contextlib.suppress(OSError):  # it has rung enough already, or has stopped
            self._bell_push.send(b"!")

    def stop(self) -> None:
        self._stopping.set()
        self._bell_push.close()

    def _post(self, call: Callable[..., None], *arguments: str) -> None:
        with contextlib.suppress(RuntimeError):  # the loop closed while this waited to connect
            self._loop.call_soon_threadsafe(call, *arguments)

    def _keep_listening(self) -> None:
        while not self._stopping.is_set():
            try:
                pooled = self._engine.raw_connection()
                connection: Any = pooled.driver_connection
                pooled.detach()
                with contextlib.closing(connection), selectors.DefaultSelector() as selector:
                    self._listen(connection, selector)
            except (SQLAlchemyError, self._engine.dialect.loaded_dbapi.Error):
                if not self._is_cut_off and not self._stopping.is_set():
                    self._is_cut_off = True
                    self._post(self._news.cut_off)
                self._stopping.wait(RETRY_SECONDS)
        self._bell.close()

    def _listen(self, connection: Any, selector: selectors.BaseSelector) -> None:
        from psycopg.sql import SQL, Identifier

        def change(command: str, channels: set[str], tell: Callable[[str], None]) -> None:
            if channels:
                connection.execute(
                    SQL(";").join(SQL(command).format(Identifier(c)) for c in channels)
                )
            for channel in channels:
                self._post(tell, channel)

        connection.autocommit, self._is_cut_off = True, False
        selector.register(connection.fileno(), selectors.EVENT_READ)
        selector.register(self._bell, selectors.EVENT_READ)
        joined: set[str] = set()
        leave_at, woken = 0.0, True
        while not self._stopping.is_set():
            if woken:
                wanted = set(self._wanted)
                change("LISTEN {}", wanted - joined, self._news.joined)
                joined |= wanted
            if time.monotonic() >= leave_at:
                unwanted = joined - set(self._wanted)
                change("UNLISTEN {}", unwanted, self._news.left)
                joined -= unwanted
                leave_at = time.monotonic() + LEAVE_EVERY_SECONDS
            for notification in connection.notifies(timeout=0):
                self._post(self._news.heard, notification.channel, notification.payload)
            ready = selector.select(leave_at - time.monotonic())
            if woken := any(key.fileobj is self._bell for key, _ in ready):
                self._bell.recv(4096)
