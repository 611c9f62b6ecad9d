"""uvicorn's HTTP and WebSocket protocols, with the limits that they lack.

These lean on uvicorn's internals, which is why pyproject.toml gives its version an upper bound.
"""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

HEAD_BYTES = 64 * 1024
UNREAD_BYTES = 256 * 1024
LINGER_SECONDS = 2

TOO_LARGE = b"The request's address and headers are too large. The limit is %d KB." % (
    HEAD_BYTES // 1024
)
REFUSAL = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\n"
    b"content-type: text/plain; charset=utf-8\r\nconnection: close\r\n"
    b"content-length: %d\r\n\r\n%s" % (len(TOO_LARGE), TOO_LARGE)
)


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


class BoundedSocket(WebSocketsSansIOProtocol):
    """uvicorn holds our messages back from a client that does not read, but not its own pongs."""

    def handle_ping(self) -> None:
        if self.transport.get_write_buffer_size() > UNREAD_BYTES:
            self.transport.abort()
        elif not self.transport.is_closing():
            super().handle_ping()
