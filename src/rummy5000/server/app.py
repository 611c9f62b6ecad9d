"""Put the server together: the application, its host, and what stands in front of them."""

from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing, asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from rummy5000.app.application import NOTHING_HERE, WRONG_METHOD, Application, load
from rummy5000.app.exchange import Refused
from rummy5000.app.games.registry import Tables
from rummy5000.app.games.slow_games import keep_waking
from rummy5000.app.games.tidying import keep_tidying
from rummy5000.server import adapter, probes
from rummy5000.server.assets import Assets
from rummy5000.server.gate import Gate
from rummy5000.server.host import ServerHost
from rummy5000.server.process.proxies import behind_proxies
from rummy5000.server.settings import Settings

# In place of the bare phrases that Starlette raises.
MESSAGES = {404: NOTHING_HERE, 405: WRONG_METHOD}


def create_app(
    settings: Settings,
    *,
    decks: Sequence[Sequence[str]] | None = None,
    push_services: Sequence[str] | None = None,
) -> Starlette:
    """Open the database (or raise `StorageError`) and build the app.

    `decks` are stacked decks for tests, and `push_services` the origins of mock push services,
    which replace the real ones. This is their only way in.
    """
    host = ServerHost(settings, push_services)
    host.decks = decks or ()
    application = Application(host)
    host.metrics.gauge("tables", "Tables in memory", lambda: application[Tables].in_memory)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with host.store, aclosing(host.pools), aclosing(application):
            for work in (keep_tidying(host), keep_waking(application[Tables]), host.push.run()):
                application.spawn(work)
            yield

    routes: list[BaseRoute] = [*probes.ROUTES]
    for route in application.routes:
        load(route)  # now, so that no request waits for an import
        if route.method == "LINE":
            routes.append(WebSocketRoute(route.path, adapter.converse))
        else:
            routes.append(Route(route.path, adapter.answer, methods=[route.method]))
    app = Starlette(routes=routes, lifespan=lifespan, exception_handlers={HTTPException: in_words})
    app.state.host, app.state.application = host, application
    app.mount("/static", Assets())
    if settings.pocket:
        # A browser remembers a permanent redirect, so this address too opens with no signal.
        app.add_route("/pocket", lambda _: RedirectResponse("/pocket/", 308))
        app.mount("/pocket", StaticFiles(directory=settings.pocket, html=True))

    # The last added is the first to see a request.
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Gate, host=host)
    if settings.public_url:
        app.add_middleware(behind_proxies, settings)
    return app


async def in_words(connection: HTTPConnection, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    reason = MESSAGES.get(error.status_code, error.detail)
    return adapter.refusal_for(connection, Refused(error.status_code, reason, error.headers))
