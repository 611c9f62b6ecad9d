"""Starting a scorepad, keeping score on it, and following it live."""

import asyncio
import contextlib
import secrets
import time
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, WebSocket, WebSocketDisconnect
from fastapi.responses import Response

from rummy5000.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from rummy5000.records.score_sheet import MAX_BYTES, ScoreSheet
from rummy5000.records.score_sheet.sheet import MAX_NAME_LENGTH
from rummy5000.scorepad.changes import Change, Entry, Names, Record, Seat
from rummy5000.scorepad.pad import Scorepad, checked_names
from rummy5000.scorepad.view import Json, state_of, trial_of
from rummy5000.server.identity import CurrentVisitor
from rummy5000.server.pages import render
from rummy5000.server.qr import qr_data_uri
from rummy5000.server.scorepads import FOLLOWED, OWN, CurrentScorepads, OwnPad, ReadablePad
from rummy5000.server.site import CurrentSite
from rummy5000.web.game_list import list_games

router = APIRouter()

HEARTBEAT_SECONDS = 15
MOST_TO_RESUME = 3


class NewPad(Record):
    """With no `dealer`, the first is chosen at random."""

    names: Names
    rules: dict[str, Any] = {}  # noqa: RUF012 - pydantic copies it
    dealer: Seat | None = None


@router.get("/scorepad")
async def start_page(request: Request, pads: CurrentScorepads, visitor: CurrentVisitor) -> Response:
    unfinished = await pads.unfinished(visitor.id, MOST_TO_RESUME)
    return render(
        request,
        "pages/scorepad/start/start.html",
        games=list_games(unfinished, visitor.id, time.time()),
        limits={
            "fewest": MIN_PLAYERS,
            "most": MAX_PLAYERS,
            "name": MAX_NAME_LENGTH,
            "bytes": MAX_BYTES,
        },
    )


@router.post("/scorepad", status_code=201)
async def start(
    request: Request,
    new: NewPad,
    site: CurrentSite,
    pads: CurrentScorepads,
    visitor: CurrentVisitor,
) -> Json:
    names = checked_names(new.names)
    dealer = secrets.randbelow(len(names)) if new.dealer is None else new.dealer
    pad = Scorepad.from_sheet(ScoreSheet(names), new.rules, dealer)
    site.limits.creations.spend(request)
    return {"link": OWN.format(pad_id=await pads.create(visitor.id, pad))}


@router.get(OWN)
@router.get(FOLLOWED)
async def page(request: Request, kept: ReadablePad) -> Response:
    return render(
        request,
        "pages/scorepad/pad.html",
        state=await asyncio.to_thread(state_of, kept.pad),
        following="key" in request.path_params,
    )


@router.get(f"{OWN}/state")
@router.get(f"{FOLLOWED}/state")
async def state(kept: ReadablePad) -> Json:
    return await asyncio.to_thread(state_of, kept.pad)


@router.websocket(f"{OWN}/ws")
@router.websocket(f"{FOLLOWED}/ws")
async def news(socket: WebSocket, kept: ReadablePad, pads: CurrentScorepads) -> None:
    """Sends only the version, so a page that stops reading has next to nothing waiting for it."""

    async def announce() -> None:
        with contextlib.suppress(WebSocketDisconnect):
            async for version in pads.versions(kept.id, HEARTBEAT_SECONDS):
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
    made: Annotated[Change, Body()],
    site: CurrentSite,
    pads: CurrentScorepads,
    visitor: CurrentVisitor,
) -> Json:
    site.limits.commands.spend(request)
    return await asyncio.to_thread(state_of, await pads.change(pad_id, visitor.id, made))


@router.post(f"{OWN}/trial")
async def trial(entry: Annotated[Entry, Body()], kept: OwnPad) -> Json:
    return trial_of(kept.pad, entry)


@router.get(f"{OWN}/share")
async def share(request: Request, kept: OwnPad, site: CurrentSite) -> Json:
    link = site.base_url(request) + FOLLOWED.format(pad_id=kept.id, key=kept.follow_key)
    return {"link": link, "qr": qr_data_uri(link), "closed": site.can_open_network(request)}


@router.delete(OWN, status_code=204)
async def delete(pad_id: str, pads: CurrentScorepads, visitor: CurrentVisitor) -> None:
    await pads.delete(pad_id, visitor.id)
