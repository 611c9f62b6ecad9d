"""Reaching the server from other homes: the steps, and the far end of `rummy5000 doctor`."""

import asyncio
import contextlib
from typing import Any

from fastapi import APIRouter, Request, WebSocket, WebSocketDisconnect
from fastapi.responses import Response
from starlette.requests import HTTPConnection

from rummy5000.server.pages import render
from rummy5000.server.requests.identity import cookie_name, secret_of
from rummy5000.server.site import CurrentSite

router = APIRouter()

ECHO_SECONDS = 10


@router.get("/other-homes")
async def steps(request: Request, site: CurrentSite) -> Response:
    port = request.scope["server"][1] if request.scope.get("server") else site.settings.port
    return render(request, "pages/device/other_homes.html", port=str(port))


def has_cookie(connection: HTTPConnection) -> bool:
    return connection.cookies.get(cookie_name(connection)) == secret_of(connection)


@router.api_route("/doctor", methods=["GET", "POST"])
async def as_it_arrived(request: Request, site: CurrentSite) -> dict[str, Any]:
    """What the server made of this request. It says nothing of any other."""
    if request.method == "POST":
        site.limits.uploads.spend(request)
    forwarded = ",".join(request.headers.getlist("x-forwarded-for"))
    return {
        "public_url": site.settings.public_url,
        "body_limit": site.settings.limits.body_bytes,
        "received": sum([len(part) async for part in request.stream()]),
        "cookie": has_cookie(request),
        "client": request.client.host if request.client else "",
        "forwarded": forwarded.replace(",", " ").split(),
    }


@router.websocket("/doctor/ws")
async def echo(socket: WebSocket) -> None:
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect, TimeoutError):
        await socket.send_json({"cookie": has_cookie(socket)})
        if (await asyncio.wait_for(socket.receive(), ECHO_SECONDS))["type"] == "websocket.receive":
            await socket.send_text("heard")
            await socket.close()
