"""Run the app under uvicorn: take the ports, open to the home network, and stop cleanly."""

import asyncio
import contextlib
import errno
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

import uvicorn
from prometheus_client import start_http_server

from rummy5000.server.app import create_app
from rummy5000.server.host import ServerHost
from rummy5000.server.process.bounds import add_bounds
from rummy5000.server.process.network import NetworkError, url_of
from rummy5000.server.settings import Settings
from rummy5000.storage.database.database import DEADLINE_SECONDS
from rummy5000.storage.maintenance.one_server import sole_server
from rummy5000.words import t

# Unix keeps the ports below this for root.
FIRST_OPEN_PORT = 1024
# What Windows answers for a port in one of the ranges that Hyper-V reserves.
WSAEACCES = 10013
# A command that waits for a frozen database is refused in this time, and need not be broken off.
SHUTDOWN_SECONDS = round(DEADLINE_SECONDS) + 2
STALLED_SECONDS = 30
# Longer than proxies keep a connection, or one would send a form down it just as we closed it.
KEEP_ALIVE_SECONDS = 130
SEND_BUFFER_BYTES = 64 * 1024

logger = logging.getLogger(__name__)


class PortBusy(NetworkError):
    """Another program has the port, or the system keeps it."""


@contextlib.contextmanager
def explaining(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortBusy(t("Port {port} is in use by another program.", port=str(port))) from None
        if error.errno in (errno.EACCES, WSAEACCES) and port >= FIRST_OPEN_PORT:
            raise PortBusy(t("Port {port} is reserved by the system.", port=str(port))) from None
        known = error.errno is not None and error.errno > 0
        cause = os.strerror(error.errno or 0) if known else "no such address"
        address = {"host": host, "port": str(port)}
        raise NetworkError(
            t("Cannot listen on {host}, port {port}: {cause}.", cause=cause, **address)
        ) from None


def listen_on(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with explaining(host, port):
        listener = socket.create_server((host, port), family=family, backlog=2048)
    # Connections inherit these. A client that stops reading gets a small buffer, and is then
    # dropped by the kernel, since a polite close would wait for it to read.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_SECONDS * 1000)
    return listener


class Server:
    """Raises `NetworkError` or `StorageError` when made, so that `run` has nothing left to fail."""

    def __init__(self, settings: Settings, **for_tests: Any) -> None:
        self.when_ready: Callable[[], None] = lambda: None
        self.started = False
        self._settings = settings
        self._stopping = False
        self._listening: dict[uvicorn.Server, asyncio.Task[None]] = {}
        with contextlib.ExitStack() as resources:
            say_where = resources.enter_context(sole_server(settings.database))
            self._listener = resources.enter_context(listen_on(settings.host, settings.port))
            self.port: int = self._listener.getsockname()[1]
            say_where(settings.public_url or self.url)
            self.app = create_app(settings, **for_tests)
            self.host: ServerHost = self.app.state.host
            resources.callback(self.host.store.database.disconnect)
            self._serve_metrics(resources)
            self._resources = resources.pop_all()
        self.host.network.listen = self._listen_too
        self._config = uvicorn.Config(
            self.app,
            # The app lives as long as all its listeners together, so `_serve` sees to that.
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws_max_size=settings.limits.message_bytes,
            # Tables keep their own heartbeat, which a page can see.
            ws_ping_interval=None,
            # Messages are small, and a compressor for each socket is not.
            ws_per_message_deflate=False,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        add_bounds(self._config)

    @property
    def url(self) -> str:
        """The address for a browser on this computer."""
        host = self._settings.host
        return url_of({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), self.port)

    def run(self) -> None:
        """Until `stop`, or a signal to."""
        if threading.current_thread() is threading.main_thread():
            # uvicorn takes these two while it serves, and raises them again when it has stopped.
            for each in (signal.SIGINT, signal.SIGTERM):
                signal.signal(each, lambda *_: self.stop())
        with self._resources, asyncio.Runner(loop_factory=self._config.get_loop_factory()) as loop:
            loop.run(self._serve())
        logger.info("stopped")

    def stop(self) -> None:
        self._stopping = True
        for server in list(self._listening):
            server.should_exit = True

    async def _serve(self) -> None:
        self.loop = asyncio.get_running_loop()
        async with self.app.router.lifespan_context(self.app):
            self._accept_from(self._listener)
            if self._settings.lan:
                try:
                    await self.host.network.open()
                except NetworkError as error:
                    logger.warning(f"{error} For now, only this computer can play.")
            logger.info("ready", extra={"url": self.url})
            self.started = True
            self.when_ready()
            while serving := [task for task in self._listening.values() if not task.done()]:
                await asyncio.gather(*serving)

    def _accept_from(self, listener: socket.socket) -> None:
        server = uvicorn.Server(self._config)
        self._listening[server] = asyncio.create_task(server.serve([listener]))
        server.should_exit = self._stopping

    def _serve_metrics(self, resources: contextlib.ExitStack) -> None:
        host, port = self._settings.metrics_host, self._settings.metrics_port
        if port is None:
            return
        try:
            with explaining(host, port):
                server, _ = start_http_server(port, host, self.host.metrics.registry)
        except PortBusy:
            raise NetworkError(f"Port {port}, for metrics, is in use.") from None
        resources.callback(server.server_close)
        resources.callback(server.shutdown)

    async def _listen_too(self, host: str) -> int:
        if self._settings.host in (host, "::" if ":" in host else "0.0.0.0"):
            return self.port
        try:
            listener = listen_on(host, self.port)
        except PortBusy:
            listener = listen_on(host, 0)
        self._accept_from(listener)
        return int(listener.getsockname()[1])
