"""Limits on a connection, which uvicorn has no options for.

These two protocols stand in front of whichever ones uvicorn chooses, and use nothing of them but
`asyncio.Protocol`'s methods. ASGI alone would not do: it shows neither a request that has yet to
arrive whole, nor what waits to be sent.
"""

import asyncio
import contextlib
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Any, cast

import httptools
import uvicorn

HEAD_BYTES = 64 * 1024
UNREAD_BYTES = 256 * 1024
# A request has this long to arrive, and as long again for each such piece of its body.
REQUEST_SECONDS, BODY_PIECE_BYTES = 20, 128 * 1024
LINGER_SECONDS = 2

TOO_LARGE = f"The request's address and headers are too large. The limit is {HEAD_BYTES >> 10} KB."
TOO_SLOW = "The request took too long to arrive."


def add_bounds(config: uvicorn.Config) -> None:
    config.load()
    for name, bounded in ("http_protocol_class", BoundedHttp), ("ws_protocol_class", BoundedSocket):
        setattr(config, name, partial(bounded, getattr(config, name)))


class Bounded(asyncio.Protocol):
    """Passes everything on to the protocol that `inner` makes."""

    def __init__(self, inner: Callable[..., asyncio.Protocol], **arguments: Any) -> None:
        self._protocol = inner(**arguments)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._protocol.connection_made(transport)

    def connection_lost(self, error: Exception | None) -> None:
        self._protocol.connection_lost(error)

    def pause_writing(self) -> None:
        self._protocol.pause_writing()

    def resume_writing(self) -> None:
        self._protocol.resume_writing()


class BoundedSocket(Bounded):
    """uvicorn holds our messages back from a client that does not read, but not its pongs."""

    def data_received(self, data: bytes) -> None:
        if self._transport.get_write_buffer_size() > UNREAD_BYTES:
            self._transport.abort()
        else:
            self._protocol.data_received(data)


class BoundedHttp(Bounded):
    """Follows each request with a parser of its own, which calls the `on_` methods."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._parser = httptools.HttpRequestParser(self)
        # Bytes that may yet come before a head ends or the body goes on, so trailers count too.
        self._room = HEAD_BYTES
        self._body_bytes = 0
        self._timer: asyncio.TimerHandle | None = None
        self._start_timer()

    def connection_lost(self, error: Exception | None) -> None:
        self._stop_timer()
        del self._parser  # it refers back to this, and only a full collection would free the two
        super().connection_lost(error)

    def data_received(self, data: bytes) -> None:
        transport = self._transport
        while data and self._room:
            piece, data = data[: self._room], data[self._room :]
            self._room -= len(piece)
            self._start_timer()
            # uvicorn meets the same fault or upgrade, and sees to it.
            with contextlib.suppress(httptools.HttpParserError, httptools.HttpParserUpgrade):
                self._parser.feed_data(piece)
            self._protocol.data_received(piece)
            if transport.is_closing() or transport.get_protocol() is not self:
                return
            if not self._room:
                self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, TOO_LARGE)

    def on_message_begin(self) -> None:
        self._body_bytes = 0
        self._start_timer()

    def on_headers_complete(self) -> None:
        self._room = HEAD_BYTES

    def on_body(self, body: bytes) -> None:
        self._room = HEAD_BYTES
        self._body_bytes += len(body)
        if self._body_bytes >= BODY_PIECE_BYTES:
            self._stop_timer()
            self.on_message_begin()

    def on_message_complete(self) -> None:
        self._stop_timer()

    def _start_timer(self) -> None:
        self._timer = self._timer or asyncio.get_running_loop().call_later(
            REQUEST_SECONDS, self._refuse, HTTPStatus.REQUEST_TIMEOUT, TOO_SLOW
        )

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._stop_timer()
        self._room = 0
        if not self._transport.is_closing():
            self._transport.write(
                f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: text/plain\r\n"
                f"connection: close\r\ncontent-length: {len(reason)}\r\n\r\n{reason}".encode()
            )
        # Closing at once on a client that is still sending would lose it the answer.
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self._transport.abort)
