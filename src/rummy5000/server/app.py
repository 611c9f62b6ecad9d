"""Put the web app together."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from rummy5000.hosting.kept_data.tidying import keep_tidying
from rummy5000.server import routes
from rummy5000.server.assets import Assets
from rummy5000.server.errors import handle_errors
from rummy5000.server.gate import Gate
from rummy5000.server.process.metrics import Metrics
from rummy5000.server.process.network import HomeNetwork
from rummy5000.server.requests.limits import Limiter
from rummy5000.server.settings import Settings
from rummy5000.server.site import Site
from rummy5000.storage import Store
from rummy5000.workers import Workers


def create_app(
    settings: Settings,
    *,
    decks: Sequence[Sequence[str]] | None = None,
    push_services: Sequence[str] | None = None,
) -> FastAPI:
    """Open the database (or raise `StorageError`) and build the app.

    `decks` are stacked decks for tests, and `push_services` the origins of mock push services,
    which replace the real ones. This is their only way in.
    """
    store = Store(settings.database)
    workers = Workers(settings.workers, settings.limits.queued_searches)
    limits = Limiter(settings.limits)
    site = Site(
        settings=settings,
        store=store,
        workers=workers,
        limits=limits,
        network=HomeNetwork(settings.lan_address),
        metrics=Metrics(store, workers, limits),
        decks=decks or (),
        push_services=push_services,
    )

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with store, workers:
            tidying = asyncio.create_task(keep_tidying(store))
            yield
            tidying.cancel()

    app = FastAPI(
        lifespan=lifespan,
        openapi_url=None,
        # Traces would carry whole addresses, and an address can be a private link.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.site = site
    handle_errors(app)
    for router in routes.every_router():
        app.include_router(router)
    app.mount("/static", Assets())
    if settings.pocket:
        app.mount("/pocket", StaticFiles(directory=settings.pocket, html=True))

    # The last added is the first to see a request.
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Gate, site=site)
    if settings.public_url:
        app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=list(settings.proxies))
    return app
