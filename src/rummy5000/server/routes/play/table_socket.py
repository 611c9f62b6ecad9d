"""A table's WebSocket. docs/protocol.md describes what travels over it."""

import asyncio
import contextlib
import time
from functools import partial

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from starlette.websockets import WebSocketState

from rummy5000.hosting.live.registry import NoTable
from rummy5000.hosting.live.sockets import Connection
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.requests.language import language_of
from rummy5000.server.requests.limits import client_of
from rummy5000.server.routes.play.tables import CurrentTables
from rummy5000.server.site import CurrentSite, Site

CLOSING_SECONDS = 2

router = APIRouter()


@router.websocket("/t/{table_id}/ws")
async def table_socket(
    socket: WebSocket,
    table_id: str,
    site: CurrentSite,
    tables: CurrentTables,
    visitor: CurrentVisitor,
    legal: bool = False,
) -> None:
    # Accepted first, because a browser cannot read why a handshake failed.
    await socket.accept()
    language = language_of(socket)
    may_create = partial(site.limits.creations.allows, client_of(socket))
    try:
        async with tables.connect(table_id, visitor.id, language, legal, may_create) as connection:
            close_code = await converse(socket, connection, site)
    except NoTable as missing:
        close_code = missing.close_code
    if close_code and socket.client_state is socket.application_state is WebSocketState.CONNECTED:
        with contextlib.suppress(WebSocketDisconnect, TimeoutError):
            await asyncio.wait_for(socket.close(close_code), CLOSING_SECONDS)


async def converse(socket: WebSocket, connection: Connection, site: Site) -> int | None:
    """Until either side has had enough. If it was the table, returns its close code."""
    dropped = connection.dropped
    listening = asyncio.create_task(listen(socket, connection, site))
    speaking = asyncio.create_task(speak(socket, connection))
    try:
        await asyncio.wait((listening, speaking, dropped), return_when=asyncio.FIRST_COMPLETED)
    finally:
        listening.cancel()
        speaking.cancel()
    for task in (listening, speaking):
        if task.done():
            task.result()
    return dropped.result() if dropped.done() else None


async def listen(socket: WebSocket, connection: Connection, site: Site) -> None:
    while (frame := await socket.receive())["type"] == "websocket.receive":
        if connection.dropped.done():
            return
        began = time.perf_counter()
        data = frame.get("bytes") or (frame.get("text") or "").encode()
        within_limit = site.limits.commands.allows(connection.reader.visitor)
        if await connection.hear(data, within_limit):
            site.metrics.command_seconds.observe(time.perf_counter() - began)


async def speak(socket: WebSocket, connection: Connection) -> None:
    with contextlib.suppress(WebSocketDisconnect):
        while True:
            for text in await connection.next_messages():
                await socket.send_text(text)
