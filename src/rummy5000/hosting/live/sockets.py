"""A table's side of one socket: when there is something to send, and when to hang up."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from rummy5000.protocol.messages import TRY_AGAIN
from rummy5000.table.ports import Registry
from rummy5000.table.session.conversation import Conversation
from rummy5000.table.session.reader import Reader
from rummy5000.table.session.session import Session
from rummy5000.words import Language


class Line(Protocol):
    """A socket that can be written to with no waiting, while its client keeps up."""

    def is_clear(self) -> bool: ...

    def send_texts(self, texts: list[str]) -> None: ...


class Connection:
    """`dropped` gets a close code when the table wants the socket closed.

    What is owed goes straight down a clear `line`. Otherwise it is left for `next_messages`.
    """

    def __init__(
        self,
        session: Session,
        registry: Registry,
        visitor: str,
        language: Language,
        legal: bool,
        may_create: Callable[[], bool],
    ) -> None:
        self._session = session
        self._clock = session.ports.clock
        self._loop = asyncio.get_running_loop()
        self._owed = asyncio.Event()
        self._owed.set()
        self._sending = False
        self._flush_is_due = False
        self.line: Line | None = None
        self.dropped: asyncio.Future[int] = self._loop.create_future()
        self.heard_at = self._clock()
        self.reader = Reader(visitor, language, self._wake, self.drop, legal)
        self._conversation = Conversation(session, self.reader, registry, may_create)

    async def hear(self, data: bytes, within_limit: bool) -> bool:
        """Says whether the message was a command."""
        self.heard_at = self._clock()
        return await self._conversation.hear(data, within_limit)

    async def next_messages(self) -> list[str]:
        """Wait until something may be owed, and return it."""
        self._sending = False
        await self._owed.wait()
        self._owed.clear()
        self._sending = True
        return self._take()

    def drop(self, close_code: int) -> None:
        if not self.dropped.done():
            self.dropped.set_result(close_code)

    def _wake(self) -> None:
        """Not at once, so that a state and the answer that follows it leave together."""
        if not self._flush_is_due:
            self._flush_is_due = True
            self._loop.call_soon(self._flush)

    def _flush(self) -> None:
        self._flush_is_due = False
        if self.line and not self._sending and self.line.is_clear():
            try:
                self.line.send_texts(self._take())
            except Exception:
                self.drop(TRY_AGAIN)
                raise
        else:
            self._owed.set()

    def _take(self) -> list[str]:
        return [] if self.dropped.done() else self.reader.take(self._session.scene(), self._clock())
