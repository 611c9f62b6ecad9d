"""A table's side of one socket: when there is something to send, and when to hang up."""

import asyncio
from collections.abc import Callable

from rummy5000.table.ports import Registry
from rummy5000.table.session.conversation import Conversation
from rummy5000.table.session.reader import Reader
from rummy5000.table.session.session import Session
from rummy5000.words import Language


class Connection:
    """`dropped` gets a close code when the table wants the socket closed."""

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
        self._owed = asyncio.Event()
        self._owed.set()
        self.dropped: asyncio.Future[int] = asyncio.Future()
        self.heard_at = self._clock()
        self.reader = Reader(visitor, language, self._owed.set, self.drop, legal)
        self._conversation = Conversation(session, self.reader, registry, may_create)

    async def hear(self, data: bytes, within_limit: bool) -> bool:
        """Says whether the message was a command."""
        self.heard_at = self._clock()
        return await self._conversation.hear(data, within_limit)

    async def next_messages(self) -> list[str]:
        """Wait until something may be owed, and return it."""
        await self._owed.wait()
        self._owed.clear()
        return [] if self.dropped.done() else self.reader.take(self._session.scene(), self._clock())

    def drop(self, close_code: int) -> None:
        if not self.dropped.done():
            self.dropped.set_result(close_code)
