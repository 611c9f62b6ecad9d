"""Take a visitor's address from the proxies that the settings name, and from nobody else."""

from typing import Any, cast

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from rummy5000.server.settings import Settings

FORWARDED_FOR = b"x-forwarded-for"


def behind_proxies(app: ASGIApp, settings: Settings) -> ASGIApp:
    trusting = cast(ASGIApp, ProxyHeadersMiddleware(cast(Any, app), list(settings.proxies)))
    if not settings.client_header:
        return trusting
    header = settings.client_header.lower().encode()

    async def with_header_renamed(scope: Scope, receive: Receive, send: Send) -> None:
        headers = scope.get("headers", [])
        scope["headers"] = [each for each in headers if each[0] != FORWARDED_FOR]
        scope["headers"] += [(FORWARDED_FOR, value) for name, value in headers if name == header]
        await trusting(scope, receive, send)

    return with_header_renamed
