"""Carries a page's requests and open lines to the application, and its answers back."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass, field, replace

from rummy5000.app.application import Application
from rummy5000.app.exchange import Request
from rummy5000.protocol.messages import NOT_FOUND, TRY_AGAIN


@dataclass(frozen=True)
class PortLine:
    """In place of a WebSocket or an event stream. Posting a number closes it with that code."""

    post: Callable[[str | int], None]
    heard: asyncio.Queue[str] = field(default_factory=asyncio.Queue)

    async def accept(self) -> None:
        pass

    async def receive(self) -> bytes:
        return (await self.heard.get()).encode(errors="replace")

    async def send(self, text: str) -> None:
        self.post(text)

    async def close(self, code: int) -> None:
        self.post(code)


async def serve(app: Application, request: Request, line: PortLine) -> None:
    """Until it is cancelled, as when the page goes. An event is posted as its name and its JSON."""
    is_socket = request.path.endswith("/ws")
    answer = await app.answer(request if is_socket else replace(request, method="GET"), line)
    if answer.events:
        async with aclosing(answer.events):
            async for name, data in answer.events:
                line.post(f"{name} {data}")
    elif answer.status >= 400:
        line.post(NOT_FOUND if answer.status == 404 else TRY_AGAIN)
