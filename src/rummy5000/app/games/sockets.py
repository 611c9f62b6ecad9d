"""A table's side of one socket: what it hears, when there is something to send, and hanging up."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from rummy5000.app.exchange import Line
from rummy5000.app.host import Host
from rummy5000.table.ports import Registry
from rummy5000.table.session.conversation import Conversation
from rummy5000.table.session.reader import Reader
from rummy5000.table.session.session import Session
from rummy5000.words import Language


class Connection:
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
        self._dropped: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self.heard_at = self._clock()
        self.reader = Reader(visitor, language, self._owed.set, self.drop, legal)
        self._conversation = Conversation(session, self.reader, registry, may_create)

    def drop(self, close_code: int) -> None:
        if not self._dropped.done():
            self._dropped.set_result(close_code)

    async def converse(self, line: Line, host: Host) -> int | None:
        """Until either side has had enough. If it was the table, returns its close code."""
        tasks = [
            asyncio.create_task(each) for each in (self._listen(line, host), self._speak(line))
        ]
        ends: list[asyncio.Future[Any]] = [*tasks, self._dropped]
        try:
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        for task in tasks:
            if task.done():
                task.result()
        return self._dropped.result() if self._dropped.done() else None

    async def _listen(self, line: Line, host: Host) -> None:
        while (data := await line.receive()) is not None and not self._dropped.done():
            began, self.heard_at = time.perf_counter(), self._clock()
            within_limit = host.limits.allows("commands", self.reader.visitor)
            if await self._conversation.hear(data, within_limit):
                host.count_command(time.perf_counter() - began)

    async def _speak(self, line: Line) -> None:
        while await self._owed.wait() and not self._dropped.done():
            self._owed.clear()
            for text in self.reader.take(self._session.scene(), self._clock()):
                await line.send(text)
