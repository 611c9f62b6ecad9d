"""A server with a few bare routes added, to test what every route gets without playing a game."""

import contextlib

import httpx
from starlette.responses import JSONResponse
from starlette.routing import Route, WebSocketRoute
from websockets.sync.client import connect

from rummy5000.server.host import host_of
from rummy5000.server.requests.identity import secret_of
from rummy5000.server.requests.limits import client_of
from support.servers import PATIENCE, running_server


async def id_of(connection):
    return (await host_of(connection).people.identify(secret_of(connection))).id


async def me(request):
    return JSONResponse({"id": await id_of(request), "client": client_of(request)})


async def upload(request):
    return JSONResponse({"bytes": len(await request.body())})


async def fault(request):
    raise ValueError(request.path_params["text"])


async def socket(websocket):
    visitor = await id_of(websocket)
    await websocket.accept()
    await websocket.send_text(visitor)
    async for message in websocket.iter_text():
        await websocket.send_text(message)


ROUTES = [
    Route("/probe/me", me),
    Route("/probe/upload", upload, methods=["POST"]),
    Route("/probe/fault/{text}", fault),
    WebSocketRoute("/probe/ws", socket),
]


@contextlib.contextmanager
def probed_server(**changes):
    with running_server(**changes) as server:
        server.app.router.routes += ROUTES
        yield server


def browser(server, **headers):
    """One device, with a cookie jar of its own. `x_real_ip=` sends X-Real-IP."""
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    # Loading certificates, which plain HTTP has no use for, takes longer than most tests.
    return httpx.Client(
        base_url=server.url, headers=headers, timeout=PATIENCE, trust_env=False, verify=False
    )


def probe_socket(server, **options):
    url = f"ws://127.0.0.1:{server.port}/probe/ws"
    return connect(url, proxy=None, open_timeout=PATIENCE, **options)
