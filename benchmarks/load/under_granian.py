"""`rummy5000`, with Granian in uvicorn's place. It can only be killed, as a trial does."""

import asyncio
import socket

from granian.constants import HTTPModes, Interfaces
from granian.server.embed.asyncio import Server as Granian

from rummy5000.cli.app import main
from rummy5000.server.process.running import Server


def accept_from(server: Server, listener: socket.socket) -> None:
    host, port = listener.getsockname()
    listener.close()  # Granian opens its own
    granian = Granian(
        server.app,
        host,
        port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        backlog=2048,
        backpressure=20_000,
        log_enabled=False,
    )
    server._listening[granian] = asyncio.create_task(granian.serve())


if __name__ == "__main__":  # and not in a worker process, which imports this too
    Server._accept_from = accept_from
    main()
