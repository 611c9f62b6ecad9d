"""Starting a scorepad, keeping score on it, and following it live."""

import asyncio
import contextlib
import time
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Request, WebSocket, WebSocketDisconnect
from fastapi.responses import Response

from rummy5000.hosting.scorepads import StoredPad
from rummy5000.scorepad.changes import Entry, ScorersChange
from rummy5000.scorepad.pad import ScoredAlready
from rummy5000.scorepad.starting import LIMITS, MOST_TO_RESUME, NewPad
from rummy5000.scorepad.view import clash_of, for_follower, trial_of
from rummy5000.server.pages import render
from rummy5000.server.qr import qr_data_uri
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.requests.language import json_response
from rummy5000.server.scorepads import (
    FOLLOWED,
    OWN,
    CurrentScorepads,
    OwnPad,
    ReadablePad,
    host_scorepads,
)
from rummy5000.server.site import CurrentSite
from rummy5000.web.game_list import list_games

router = APIRouter(lifespan=host_scorepads)

HEARTBEAT_SECONDS = 15

# The version that the asker has. With it, the answer holds only the rounds that differ.
Since = Annotated[int | None, Query(ge=0)]


@router.get("/scorepad")
async def start_page(request: Request, pads: CurrentScorepads, visitor: CurrentVisitor) -> Response:
    unfinished = await pads.unfinished(visitor.id, MOST_TO_RESUME)
    games = list_games(unfinished, visitor.id, time.time())
    return render(request, "pages/scorepad/start/start.html", games=games, limits=LIMITS)


@router.post("/scorepad", status_code=201)
async def start(
    request: Request,
    new: NewPad,
    site: CurrentSite,
    pads: CurrentScorepads,
    visitor: CurrentVisitor,
) -> dict[str, Any]:
    pad = new.pad()
    site.limits.creations.spend(request)
    return {"link": OWN.format(pad_id=await pads.create(visitor.id, pad))}


async def view_of(request: Request, stored: StoredPad, since: int | None = None) -> Response:
    view = await asyncio.to_thread(stored.view, since)
    return json_response(request, for_follower(view) if "key" in request.path_params else view)


@router.get(OWN)
@router.get(FOLLOWED)
async def page(request: Request, stored: ReadablePad) -> Response:
    state = (await view_of(request, stored)).body
    return render(
        request,
        "pages/scorepad/pad.html",
        state=bytes(state).decode(),
        following="key" in request.path_params,
    )


@router.get(f"{OWN}/state")
@router.get(f"{FOLLOWED}/state")
async def state(request: Request, stored: ReadablePad, since: Since = None) -> Response:
    return await view_of(request, stored, since)


@router.websocket(f"{OWN}/ws")
@router.websocket(f"{FOLLOWED}/ws")
async def news(socket: WebSocket, stored: ReadablePad, pads: CurrentScorepads) -> None:
    """Sends only the version, so a page that stops reading has next to nothing waiting for it."""

    async def announce() -> None:
        with contextlib.suppress(WebSocketDisconnect):
            async for version in pads.versions(stored.id, HEARTBEAT_SECONDS):
                await socket.send_json({"version": version})
            await socket.close()

    await socket.accept()
    # A page says nothing, so whatever comes from it is the end.
    tasks = [asyncio.create_task(announce()), asyncio.create_task(socket.receive())]
    try:
        await next(asyncio.as_completed(tasks))
    finally:
        for task in tasks:
            task.cancel()


@router.post(f"{OWN}/changes")
async def change(
    request: Request,
    pad_id: str,
    made: Annotated[ScorersChange, Body()],
    site: CurrentSite,
    pads: CurrentScorepads,
    visitor: CurrentVisitor,
    since: Since = None,
) -> Response:
    site.limits.commands.spend(request)
    try:
        stored = await pads.change(pad_id, visitor.id, made)
    except ScoredAlready as refusal:
        return json_response(request, clash_of(refusal), 409)
    return await view_of(request, stored, since)


@router.post(f"{OWN}/trial")
async def trial(request: Request, entry: Annotated[Entry, Body()], stored: OwnPad) -> Response:
    return json_response(request, trial_of(stored.pad, entry))


@router.get(f"{OWN}/share")
async def share(request: Request, stored: OwnPad, site: CurrentSite) -> dict[str, Any]:
    link = site.base_url(request) + FOLLOWED.format(pad_id=stored.id, key=stored.follow_key)
    return {"link": link, "qr": qr_data_uri(link), "closed": site.can_open_network(request)}


@router.delete(OWN, status_code=204)
async def delete(pad_id: str, pads: CurrentScorepads, visitor: CurrentVisitor) -> None:
    await pads.delete(pad_id, visitor.id)
