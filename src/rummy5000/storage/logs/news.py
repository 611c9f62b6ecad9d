"""Tell whoever is following a log that it has changed, in this process and in the others.

Each log has a channel in PostgreSQL, named by its id. A server that follows a log listens there and
says hello, and any other that listens answers. Until it hears another, it is alone with the log and
sends no news of it. So a table whose seats are all on one server costs the others nothing.
"""

import asyncio
import json
import logging
import secrets
from collections.abc import Callable, Mapping
from typing import Any

from sqlalchemy import Connection, text

from rummy5000.ports.news import Changed, Missed, Notice, Signal
from rummy5000.storage.database.database import Database
from rummy5000.storage.errors import StorageError
from rummy5000.storage.keys import encode
from rummy5000.storage.logs.listener import RETRY_SECONDS, Listener

NOTIFY = text("SELECT pg_notify(note ->> 0, note ->> 1) FROM json_array_elements(:notes) AS note")
HELLO = "hello"

logger = logging.getLogger(__name__)


# As it is sent: the number, and perhaps its event.
Version = int | list[Any]


class News:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._server = secrets.token_hex(4)
        self._followers: dict[str, list[Callable[[Notice], None]]] = {}
        self._alone_with: set[str] = set()
        self._listener: Listener | None = None

    def start(self) -> None:
        if self._database.is_shared:
            self._listener = Listener(self._database.reader, self._followers, self)

    def stop(self) -> None:
        if self._listener:
            self._listener.stop()
            self._listener = None

    def subscribe(self, log_id: str, follower: Callable[[Notice], None]) -> Callable[[], None]:
        """Call `follower` on the event loop with each notice. Returns the way to stop."""
        self._followers.setdefault(log_id, []).append(follower)
        if self._listener:
            self._listener.wake()

        def unsubscribe() -> None:
            followers = self._followers.get(log_id, [])
            if follower in followers:
                followers.remove(follower)
            if not followers:
                self._followers.pop(log_id, None)

        return unsubscribe

    def tell(self, log_id: str, notice: Notice) -> None:
        for follower in list(self._followers.get(log_id, ())):
            try:
                follower(notice)
            except Exception:
                logger.exception("a follower failed")

    def tell_all_missed(self) -> None:
        for log_id in list(self._followers):
            self.tell(log_id, Missed())

    def signal(self, log_id: str, payload: dict[str, Any]) -> None:
        """Send a few kilobytes at most to the log's followers on other servers, if it can go."""
        if self._may_be_followed_elsewhere(log_id):
            self._send(log_id, payload, again=False)

    def announce(self, log_id: str, payload: dict[str, Any]) -> None:
        """A signal for the followers on this server too."""
        self.tell(log_id, Signal(payload))
        self.signal(log_id, payload)

    def tell_others(self, connection: Connection, versions: Mapping[str, Version | None]) -> None:
        """Part of a write, so that other servers hear of it exactly when it commits."""
        if news := [each for each in versions.items() if self._may_be_followed_elsewhere(each[0])]:
            self._notify(connection, news)

    def joined(self, channel: str) -> None:
        self._alone_with.add(channel)
        self._send(channel, HELLO, again=True)
        self.tell(channel, Missed())

    def heard(self, channel: str, message: str) -> None:
        server, content = json.loads(message)
        if server == self._server:
            return
        if content == HELLO or channel in self._alone_with:
            self._alone_with.discard(channel)
            # This is committed after any write that was kept quiet, and has the other read it.
            self._send(channel, None, again=True)
        self.tell(channel, notice_of(content))

    def left(self, channel: str) -> None:
        self._alone_with.discard(channel)

    def cut_off(self) -> None:
        logger.warning("not hearing from other servers; trying again")
        self._alone_with.clear()
        self.tell_all_missed()  # each table now finds out for itself, and can tell its players

    def _may_be_followed_elsewhere(self, log_id: str) -> bool:
        is_alone = log_id in self._alone_with and log_id in self._followers
        return self._database.is_shared and not is_alone

    def _send(self, log_id: str, content: object, again: bool) -> None:
        """In a write of its own. If that fails, it is tried `again` for as long as it matters."""

        def settle(failure: BaseException | None) -> None:
            if failure and again and self._listener and log_id in self._followers:
                loop = asyncio.get_running_loop()
                loop.call_later(RETRY_SECONDS, self._send, log_id, content, again)

        try:
            sent = self._database.write_in_batch(self._notify, (log_id, content), "")
            sent.add_done_callback(lambda sent: settle(sent.exception()))
        except StorageError as failure:
            settle(failure)

    def _notify(self, connection: Connection, news: list[tuple[str, Any]]) -> list[None]:
        notes = [(log_id, encode([self._server, content])) for log_id, content in news]
        connection.execute(NOTIFY, {"notes": encode(notes)})
        return [None] * len(news)


def notice_of(content: object) -> Notice:
    match content:
        case int(version):
            return Changed(version)
        case [int(version), dict(event)]:
            return Changed(version, event)
        case dict(payload):
            return Signal(payload)
    return Missed()
