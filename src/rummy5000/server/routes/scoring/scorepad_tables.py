"""Moving a game from an online table to a scorepad, and back."""

import secrets
from collections.abc import AsyncIterator
from dataclasses import replace

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import RedirectResponse, Response

from rummy5000.scorepad.changes import GoOnline, Record, Refusal, Seat
from rummy5000.server.pages import render
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.requests.language import language_of
from rummy5000.server.rooms import CurrentRooms
from rummy5000.server.routes.play.tables import CurrentTables
from rummy5000.server.scorepads import FOLLOWED, OWN, CurrentScorepads, OwnPad, scorepads
from rummy5000.server.site import CurrentSite
from rummy5000.web.carrying_on import NothingToCarry, pad_from, table_from
from rummy5000.web.room_pages import ties_at


async def refusing_idle_games() -> AsyncIterator[None]:
    try:
        yield
    except NothingToCarry as error:
        raise HTTPException(409, error.message) from None


router = APIRouter(dependencies=[Depends(refusing_idle_games), Depends(scorepads)])


class Host(Record):
    """Which of the scorepad's players opens the table."""

    seat: Seat


@router.get("/t/{table_id}/scorepad")
async def offer_move(
    request: Request, table_id: str, tables: CurrentTables, visitor: CurrentVisitor
) -> Response:
    table, _ = await tables.table_for(table_id, visitor.id)
    return render(
        request,
        "pages/scorepad/start/from_table.html",
        pad=pad_from(table, table_id, language_of(request)),
        table_id=table_id,
        in_play=table.phase != "result",
    )


@router.post("/t/{table_id}/scorepad")
async def move_to_pad(
    request: Request,
    table_id: str,
    site: CurrentSite,
    tables: CurrentTables,
    pads: CurrentScorepads,
    rooms: CurrentRooms,
    visitor: CurrentVisitor,
) -> Response:
    table, _ = await tables.table_for(table_id, visitor.id)
    site.limits.creations.spend(request)
    pad_id = await pads.create(visitor.id, pad_from(table, table_id, language_of(request)))
    room_id = table.setup.room
    if room_id and (room := (await rooms.of_visitor(visitor.id)).get(room_id)):
        await rooms.put_pad(room_id, visitor.id, pad_id, ties_at(room, table.seats))
    return RedirectResponse(OWN.format(pad_id=pad_id), 303)


@router.post(f"{OWN}/table", status_code=201)
async def move_to_table(
    request: Request,
    host: Host,
    stored: OwnPad,
    site: CurrentSite,
    tables: CurrentTables,
    pads: CurrentScorepads,
    rooms: CurrentRooms,
) -> dict[str, str]:
    """Asked again, as from a second tab, it answers with the same table."""
    table_id = stored.pad.table
    if table_id is None:
        link = FOLLOWED.format(pad_id=stored.id, key=stored.follow_key)
        setup = table_from(stored.pad, host.seat, stored.owner, link)
        for room_id, room in (await rooms.of_visitor(stored.owner)).items():
            if stored.id in room.pads:
                setup = replace(setup, room=room_id)
        site.limits.creations.spend(request)
        table_id = await tables.create(stored.owner, setup)
        moved = GoOnline(id=secrets.token_hex(8), table=table_id)
        try:
            await pads.change(stored.id, stored.owner, moved)
        except Refusal:
            await site.store.logs.delete(table_id, stored.owner)
            raise
    return {"link": f"/t/{table_id}"}
