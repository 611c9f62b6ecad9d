"""Carries Starlette's requests and sockets to the application, and its answers back."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, AsyncIterator
from dataclasses import replace

from starlette import responses
from starlette.datastructures import UploadFile
from starlette.requests import HTTPConnection
from starlette.requests import Request as HttpRequest
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from rummy5000.app.application import Application
from rummy5000.app.exchange import Refused, Request, Response
from rummy5000.protocol.messages import TRY_AGAIN
from rummy5000.server.host import host_of
from rummy5000.server.requests.identity import secret_of, set_secret
from rummy5000.server.requests.language import language_of, remember_choice
from rummy5000.server.requests.limits import client_of
from rummy5000.storage import keys

CLOSING_SECONDS = 2
FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")


def application_of(connection: HTTPConnection) -> Application:
    application: Application = connection.app.state.application
    return application


def request_from(connection: HTTPConnection) -> Request:
    host, scope = host_of(connection), connection.scope
    return Request(
        scope.get("method", "LINE"),
        scope["path"],
        connection.url.query,
        language_of(connection),
        wants_page="text/html" in connection.headers.get("accept", ""),
        base_url=host.base_url(connection),
        secret=secret_of(connection),
        client=client_of(connection),
        at_computer=host.at_computer(connection),
        port=scope["server"][1] if scope.get("server") else host.settings.port,
    )


async def with_body(request: Request, http: HttpRequest) -> Request:
    if not http.headers.get("content-type", "").startswith(FORMS):
        return request if request.method == "GET" else replace(request, body=await http.body())
    async with http.form() as form:
        fields = [(name, each) for name, each in form.multi_items() if isinstance(each, str)]
        file = form.get("file")
        body = await file.read() if isinstance(file, UploadFile) else b""
    return replace(request, form=fields, body=body)


async def answer(http: HttpRequest) -> responses.Response:
    request = await with_body(request_from(http), http)
    return response_for(http, await application_of(http).answer(request))


def refusal_for(connection: HTTPConnection, refused: Refused) -> responses.Response:
    """It asks nothing of a request that may be malformed, and gives out no cookie."""
    wants_page = "text/html" in connection.headers.get("accept", "")
    request = Request("GET", "", language=language_of(connection), wants_page=wants_page)
    return response_for(connection, application_of(connection).refusal(request, refused))


def response_for(connection: HTTPConnection, answer: Response) -> responses.Response:
    if answer.forget:
        set_secret(connection, keys.new_secret())
    if answer.events:
        headers = {"X-Accel-Buffering": "no"}
        return responses.StreamingResponse(framed(answer.events), 200, headers, "text/event-stream")
    if answer.chunks:
        return responses.StreamingResponse(answer.chunks, answer.status, answer.headers)
    response = responses.Response(answer.body, answer.status, answer.headers)
    if "text/html" in answer.headers.get("Content-Type", ""):
        remember_choice(connection, response)
    return response


async def framed(events: AsyncGenerator[tuple[str, str], None]) -> AsyncIterator[str]:
    async with contextlib.aclosing(events):
        async for name, data in events:
            yield f"event: {name}\ndata: {data}\n\n"


class SocketLine:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket

    async def accept(self) -> None:
        await self._socket.accept()

    async def receive(self) -> bytes | None:
        frame = await self._socket.receive()
        if frame["type"] != "websocket.receive":
            return None
        return frame.get("bytes") or (frame.get("text") or "").encode()

    async def send(self, text: str) -> None:
        if self._is_open():
            with contextlib.suppress(WebSocketDisconnect):  # `receive` is about to say so
                await self._socket.send_text(text)

    async def close(self, code: int) -> None:
        if self._is_open():
            with contextlib.suppress(WebSocketDisconnect, TimeoutError):
                await asyncio.wait_for(self._socket.close(code), CLOSING_SECONDS)

    def _is_open(self) -> bool:
        return (
            self._socket.client_state is self._socket.application_state is WebSocketState.CONNECTED
        )


async def converse(socket: WebSocket) -> None:
    line = SocketLine(socket)
    answer = await application_of(socket).answer(request_from(socket), line)
    if socket.application_state is WebSocketState.CONNECTING:
        await socket.send_denial_response(response_for(socket, answer))
    elif answer.status >= 400:
        await line.close(TRY_AGAIN)
