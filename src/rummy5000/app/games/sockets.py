"""A table's side of one socket: what it hears, when there is something to send, and hanging up."""

import asyncio
import time
from functools import partial

from rummy5000.app.exchange import Line, Request, first_to_end
from rummy5000.app.host import Host
from rummy5000.table.ports import Registry
from rummy5000.table.session.conversation import Conversation
from rummy5000.table.session.reader import Reader
from rummy5000.table.session.session import Session


class Connection:
    def __init__(self, session: Session, request: Request, visitor: str, legal: bool) -> None:
        self._session = session
        self._client = request.client
        self._clock = session.ports.clock
        self._owed = asyncio.Event()
        self._owed.set()
        self._dropped: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self.heard_at = self._clock()
        self.reader = Reader(visitor, request.language, self._owed.set, self.drop, legal)

    def drop(self, close_code: int) -> None:
        if not self._dropped.done():
            self._dropped.set_result(close_code)

    async def converse(self, line: Line, host: Host, registry: Registry) -> int | None:
        """Until either side has had enough. If it was the table, returns its close code."""
        await first_to_end(self._listen(line, host, registry), self._speak(line), self._dropped)
        return None if self._dropped.cancelled() else self._dropped.result()

    async def _listen(self, line: Line, host: Host, registry: Registry) -> None:
        may_create = partial(host.limits.allows, "creations", self._client)
        conversation = Conversation(self._session, self.reader, registry, may_create)
        while (data := await line.receive()) is not None and not self._dropped.done():
            began, self.heard_at = time.perf_counter(), self._clock()
            within_limit = host.limits.allows("commands", self.reader.visitor)
            if await conversation.hear(data, within_limit):
                host.count_command(time.perf_counter() - began)

    async def _speak(self, line: Line) -> None:
        while await self._owed.wait() and not self._dropped.done():
            self._owed.clear()
            for text in self.reader.take(self._session.scene(), self._clock()):
                await line.send(text)
