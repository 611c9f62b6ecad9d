"""What machines ask of a server: load balancers, crawlers, and `rummy5000 doctor`."""

import asyncio
import contextlib

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from rummy5000.server.host import host_of
from rummy5000.server.requests.identity import cookie_name, secret_of
from rummy5000.server.requests.limits import client_of

ECHO_SECONDS = 10


async def health(request: Request) -> Response:
    """A second `rummy5000` that finds the port taken asks this too."""
    await host_of(request).store.health.check()
    return JSONResponse({"app": "rummy5000", "status": "ok"})


async def robots(_: Request) -> Response:
    return PlainTextResponse(
        "User-agent: *\nDisallow: /t/\nDisallow: /scorepad/\nDisallow: /device\nDisallow: /room/\n"
    )


def has_cookie(connection: HTTPConnection) -> bool:
    return connection.cookies.get(cookie_name(connection)) == secret_of(connection)


async def as_it_arrived(request: Request) -> Response:
    """What the server made of this request. It says nothing of any other."""
    host = host_of(request)
    if request.method == "POST":
        host.limits.spend("uploads", client_of(request))
    forwarded = ",".join(request.headers.getlist(host.settings.client_header))
    seen = {
        "public_url": host.settings.public_url,
        "body_limit": host.settings.limits.body_bytes,
        "received": sum([len(part) async for part in request.stream()]),
        "cookie": has_cookie(request),
        "client": request.client.host if request.client else "",
        "forwarded": forwarded.replace(",", " ").split(),
    }
    return JSONResponse(seen)


async def echo(socket: WebSocket) -> None:
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect, TimeoutError):
        await socket.send_json({"cookie": has_cookie(socket)})
        if (await asyncio.wait_for(socket.receive(), ECHO_SECONDS))["type"] == "websocket.receive":
            await socket.send_text("heard")
            await socket.close()


ROUTES = [
    Route("/healthz", health),
    Route("/robots.txt", robots),
    Route("/doctor", as_it_arrived, methods=["GET", "POST"]),
    WebSocketRoute("/doctor/ws", echo),
]
