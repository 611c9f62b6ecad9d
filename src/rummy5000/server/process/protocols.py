"""uvicorn's HTTP and WebSocket protocols, with the limits that they lack and a quicker way to send.

These lean on uvicorn's internals, which is why pyproject.toml gives its version an upper bound.
"""

import asyncio
import logging
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.protocol import State

from rummy5000.storage.database.crowd import Crowd

HEAD_BYTES = 64 * 1024
UNREAD_BYTES = 256 * 1024
LINGER_SECONDS = 2
CROWD_OF_SOCKETS, READ_SPACING_SECONDS = 100, 0.03
# The ASGI extension under which a socket offers itself as a `hosting.sockets.Line`.
LINE = "rummy5000.line"

TOO_LARGE = b"The request's address and headers are too large. The limit is %d KB." % (
    HEAD_BYTES // 1024
)
REFUSAL = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\n"
    b"content-type: text/plain; charset=utf-8\r\nconnection: close\r\n"
    b"content-length: %d\r\n\r\n%s" % (len(TOO_LARGE), TOO_LARGE)
)

logger = logging.getLogger(__name__)


class BoundedHttp(HttpToolsProtocol):
    """Counts the bytes since the last end of a head or piece of a body, so trailers count too."""

    _room = HEAD_BYTES

    def data_received(self, data: bytes) -> None:
        transport = self.transport
        while data and self._room:
            piece, data = data[: self._room], data[self._room :]
            self._room -= len(piece)
            super().data_received(piece)
            if transport.is_closing() or transport.get_protocol() is not self:
                return
            if not self._room:
                # Closing on a client that is still sending would lose it the answer.
                transport.write(REFUSAL)
                self.loop.call_later(LINGER_SECONDS, transport.close)

    def on_headers_complete(self) -> None:
        self._room = HEAD_BYTES
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._room = HEAD_BYTES
        super().on_body(body)


class Inbox:
    """On a busy server, what the sockets receive is held for a moment and then read all together.

    One message at a time, most of the cost is in bringing the code back into the processor's cache.
    """

    def __init__(self) -> None:
        self._crowd = Crowd(CROWD_OF_SOCKETS, READ_SPACING_SECONDS)
        self._held: dict[BoundedSocket, bytes] = {}
        self._timer: asyncio.TimerHandle | None = None

    def put(self, socket: "BoundedSocket", data: bytes) -> None:
        """Only one piece is held for a socket, so a flood takes no memory here."""
        if socket in self._held:
            socket.read(self._held.pop(socket) + data)
        elif self._timer:
            self._held[socket] = data
        elif pause := self._crowd.pause():
            self._timer = socket.loop.call_later(pause, self._read_all)
            self._held[socket] = data
        else:
            self._crowd.serving([id(socket)])
            socket.read(data)

    def release(self, socket: "BoundedSocket") -> None:
        if socket in self._held:
            socket.read(self._held.pop(socket))

    def _read_all(self) -> None:
        held, self._held, self._timer = self._held, {}, None
        self._crowd.serving(map(id, held))
        for socket, data in held.items():
            try:
                socket.read(data)
            except Exception:  # as the event loop would, and so that the rest are still read
                logger.exception("a socket could not be read")
                socket.transport.abort()


class BoundedSocket(WebSocketsSansIOProtocol):
    def __init__(self, inbox: Inbox, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._inbox = inbox

    def data_received(self, data: bytes) -> None:
        if self.handshake_complete:
            self._inbox.put(self, data)
        else:
            self.read(data)

    def read(self, data: bytes) -> None:
        if not self.transport.is_closing():
            super().data_received(data)

    def eof_received(self) -> None:
        self._inbox.release(self)

    async def run_asgi(self) -> None:
        self.scope["extensions"][LINE] = self  # type: ignore[assignment]
        await super().run_asgi()

    def is_clear(self) -> bool:
        is_open = self.conn.state is State.OPEN and not self.transport.is_closing()
        return is_open and self.writable.is_set()

    def send_texts(self, texts: list[str]) -> None:
        """By way of ASGI, each message would pass through six layers and wake a task."""
        self.transport.write(b"".join(map(text_frame, texts)))

    def handle_text(self, event: Frame) -> None:
        """uvicorn stops reading after every message. It is enough to do so when one is waiting."""
        if event.fin and self.queue.empty() and not self.close_sent and bytes(event.data).isascii():
            self.queue.put_nowait({"type": "websocket.receive", "text": bytes(event.data).decode()})
        else:
            super().handle_text(event)

    def handle_ping(self) -> None:
        """uvicorn holds our messages back from a client that does not read, but not its pongs."""
        if self.transport.get_write_buffer_size() > UNREAD_BYTES:
            self.transport.abort()
        elif not self.transport.is_closing():
            super().handle_ping()


def text_frame(text: str) -> bytes:
    """A whole, unmasked text message, as in section 5.2 of RFC 6455."""
    data = text.encode()
    size = len(data)
    if size < 126:
        return b"\x81%c%b" % (size, data)
    if size < 2**16:
        return b"\x81\x7e%b%b" % (size.to_bytes(2), data)
    return b"\x81\x7f%b%b" % (size.to_bytes(8), data)
