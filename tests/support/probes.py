"""A server with a few bare routes added, to test what every route gets without playing a game."""

import contextlib

import httpx
from fastapi import APIRouter, Request, WebSocket
from websockets.sync.client import connect

from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.requests.limits import client_of
from support.servers import PATIENCE, running_server

router = APIRouter(prefix="/probe")


@router.get("/me")
async def me(request: Request, visitor: CurrentVisitor):
    return {"id": visitor.id, "client": client_of(request)}


@router.post("/upload")
async def upload(request: Request):
    return {"bytes": len(await request.body())}


@router.get("/fault/{text}")
async def fault(text: str, times: int = 1):
    raise ValueError(text * times)


@router.websocket("/ws")
async def socket(websocket: WebSocket, visitor: CurrentVisitor):
    await websocket.accept()
    await websocket.send_text(visitor.id)
    async for message in websocket.iter_text():
        await websocket.send_text(message)


@contextlib.contextmanager
def probed_server(**changes):
    with running_server(**changes) as server:
        server.app.include_router(router)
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
