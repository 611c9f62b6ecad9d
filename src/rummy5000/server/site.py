"""What one running server holds, and how a route asks for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, cast

from fastapi import Depends
from starlette.requests import HTTPConnection

from rummy5000.server.process.metrics import Metrics
from rummy5000.server.process.network import HomeNetwork
from rummy5000.server.requests.limits import Limiter
from rummy5000.server.settings import Settings
from rummy5000.storage import Store
from rummy5000.workers import Workers

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


@dataclass(frozen=True)
class Site:
    settings: Settings
    store: Store
    workers: Workers
    limits: Limiter
    network: HomeNetwork
    metrics: Metrics
    # Stacked decks for tests, top card first, to be dealt before any shuffled one.
    decks: Sequence[Sequence[str]]
    # For tests, the origins that stand in for the browsers' push services.
    push_services: Sequence[str] | None = None

    def at_computer(self, connection: HTTPConnection) -> bool:
        """Whether this comes from a browser on the server's own computer, with nothing between."""
        return (
            self.settings.public_url is None
            and connection.client is not None
            and connection.client.host in LOOPBACK_NAMES
            and connection.url.hostname in LOOPBACK_NAMES
            and not any(header in connection.headers for header in PROXY_HEADERS)
        )

    def can_open_network(self, connection: HTTPConnection) -> bool:
        return self.network.url is None and self.at_computer(connection)

    def base_url(self, connection: HTTPConnection) -> str:
        """How a link for another device starts. It has no final slash."""
        if self.settings.public_url:
            return self.settings.public_url
        if self.network.url and self.at_computer(connection):
            return self.network.url
        scheme = "https" if connection.url.is_secure else "http"
        return f"{scheme}://{connection.url.netloc}"


def site_of(connection: HTTPConnection) -> Site:
    return cast(Site, connection.app.state.site)


async def current_site(connection: HTTPConnection) -> Site:
    # Async, because FastAPI sends a plain function to a thread.
    return site_of(connection)


CurrentSite = Annotated[Site, Depends(current_site)]
