"""The middleware that every request and socket passes: checks on the way in, headers going out."""

import logging
import time

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rummy5000.app.exchange import Refused
from rummy5000.app.pages.pocket_policy import POLICY
from rummy5000.server.adapter import application_of, refusal_for
from rummy5000.server.host import ServerHost
from rummy5000.server.requests import security
from rummy5000.server.requests.identity import cookie_header
from rummy5000.server.requests.language import declare_language
from rummy5000.server.requests.limits import client_of
from rummy5000.words import t

POCKET = "/pocket/"
OPENINGS = ("http.response.start", "websocket.http.response.start", "websocket.accept")

logger = logging.getLogger(__name__)


class Gate:
    def __init__(self, app: ASGIApp, host: ServerHost) -> None:
        self._app = app
        self._host = host

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        if self._host.settings.behind_tls:  # whether or not the proxy says so
            scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        connection = HTTPConnection(scope)
        began = time.perf_counter()
        answered = False

        async def send_with_headers(message: Message) -> None:
            nonlocal answered
            if not answered:
                answered = True
                if message["type"] in OPENINGS:
                    self._add_headers(connection, message)
                    self._record(scope, message.get("status", 101), time.perf_counter() - began)
            await send(message)

        try:
            await self._admit(connection, receive, send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            if answered:
                raise
            refused = application_of(connection).as_refusal(error, route_of(scope))
            await refusal_for(connection, refused)(scope, receive, send_with_headers)

    async def _admit(self, connection: HTTPConnection, receive: Receive, send: Send) -> None:
        scope, settings, limits = connection.scope, self._host.settings, self._host.limits
        security.check_host(connection, settings)
        security.check_origin(connection, settings)
        if not is_static(scope):
            limits.spend("requests", client_of(connection))
        if scope["type"] == "http":
            await self._app(scope, capped(connection, receive, settings.limits.body_bytes), send)
            return
        client = client_of(connection)
        limits.sockets.enter(client)
        try:
            await self._app(scope, receive, send)
        finally:
            limits.sockets.leave(client)

    def _add_headers(self, connection: HTTPConnection, opening: Message) -> None:
        opening.setdefault("headers", [])
        headers = MutableHeaders(scope=opening)
        if connection.scope["type"] == "http":
            headers.update(security.security_headers(connection, self._host.settings))
            if connection.scope["path"].startswith(POCKET):
                headers["Content-Security-Policy"] = POLICY
            headers.setdefault("Cache-Control", caching_of(connection.scope, opening["status"]))
            declare_language(connection, headers)
        if cookie := cookie_header(connection):
            headers.append("Set-Cookie", cookie)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        route = route_of(scope)
        self._host.metrics.count_request(route, status, seconds)
        if route not in ("/static", "/healthz"):
            method, ms = scope.get("method", "SOCKET"), round(seconds * 1000, 1)
            fields = {"method": method, "route": route, "status": status, "ms": ms}
            logger.info("request", extra=fields)


def is_static(scope: Scope) -> bool:
    return bool(scope["path"].startswith(("/static/", POCKET)))


def caching_of(scope: Scope, status: int) -> str:
    if not is_static(scope) or status >= 400:
        return "no-store"
    if scope["path"].startswith("/static/img/"):
        # Each new card asks for the sprite again, and would be blank until the answer came.
        return "max-age=3600, stale-while-revalidate=604800"
    return "no-cache"  # so that an upgrade never mixes old modules with new


def route_of(scope: Scope) -> str:
    """The route's pattern. The address itself may be an invitation or a private link."""
    return "/static" if is_static(scope) else getattr(scope.get("route"), "path", "none")


def capped(connection: HTTPConnection, receive: Receive, limit: int) -> Receive:
    """Refuse a body past the limit: at once if its length is declared, or else as it comes."""
    megabytes = f"{limit / 2**20:.3g}"
    too_large = Refused(413, t("That is too large. The limit is {size} MB.", size=megabytes))
    declared = connection.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    received = 0

    async def receive_counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise too_large
        return message

    return receive_counted
