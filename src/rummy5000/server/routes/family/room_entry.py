"""The ways into a family room: opening one, joining by its link, and coming back."""

import time
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Request
from fastapi.responses import RedirectResponse, Response

from rummy5000.protocol.refusal import Refusal
from rummy5000.room import changes
from rummy5000.room.model import Room
from rummy5000.server.pages import render
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.rooms import INVITATION, ROOM, CurrentRooms
from rummy5000.server.routes.play.tables import CurrentTables
from rummy5000.server.site import CurrentSite
from rummy5000.table.model.names import MAX_NAME
from rummy5000.words import Text

router = APIRouter()

Typed = Annotated[str, Form()]


def go_to_room(room_id: str) -> Response:
    return RedirectResponse(ROOM.format(room_id=room_id), 303)


@router.get("/room")
async def own_room(rooms: CurrentRooms, visitor: CurrentVisitor) -> Response:
    """Most people have one room, and need no list."""
    found = list(await rooms.of_visitor(visitor.id))
    return go_to_room(found[0]) if len(found) == 1 else RedirectResponse("/rooms", 303)


@router.get("/rooms")
async def list_rooms(request: Request, rooms: CurrentRooms, visitor: CurrentVisitor) -> Response:
    found = await rooms.of_visitor(visitor.id)
    return render(
        request, "pages/room/rooms.html", rooms=found, name=visitor.name, longest=MAX_NAME
    )


@router.post("/rooms")
async def open_room(
    request: Request,
    site: CurrentSite,
    rooms: CurrentRooms,
    tables: CurrentTables,
    visitor: CurrentVisitor,
    room: Typed = "",
    name: Typed = "",
) -> Response:
    try:
        opened = changes.open_room(room, visitor.id, name)
        await rooms.check_count(visitor.id)
    except Refusal as refusal:
        typed = {"room_name": room, "name": name, "problem": refusal.message, "longest": MAX_NAME}
        found = await rooms.of_visitor(visitor.id)
        return render(request, "pages/room/rooms.html", status_code=400, rooms=found, **typed)
    site.limits.creations.spend(request)
    room_id = await rooms.create(opened)
    await tables.remember_name(visitor.id, opened.members[0].name)
    return go_to_room(room_id)


def door(
    request: Request, room: Room, visitor: str, name: str, problem: Text | None = None
) -> Response:
    asked = (each for each in changes.open_returns(room, time.time()) if each.visitor == visitor)
    return render(
        request,
        "pages/room/join.html",
        status_code=400 if problem else 200,
        room=room,
        here=INVITATION.format(**request.path_params),
        asked=None if problem or "again" in request.query_params else next(asked, None),
        was_asking="asked" in request.query_params,
        name=name,
        problem=problem,
        longest=MAX_NAME,
    )


@router.get(INVITATION)
async def invitation(
    request: Request, room_id: str, key: str, rooms: CurrentRooms, visitor: CurrentVisitor
) -> Response:
    """A member's bookmark still works after the link is replaced."""
    room = await rooms.get(room_id)
    if visitor.id in room.visitors:
        return go_to_room(room_id)
    changes.check_link(room, visitor.id, key)
    return door(request, room, visitor.id, visitor.name)


@router.post(INVITATION)
async def join(
    request: Request,
    room_id: str,
    key: str,
    site: CurrentSite,
    rooms: CurrentRooms,
    tables: CurrentTables,
    visitor: CurrentVisitor,
    name: Typed = "",
) -> Response:
    room = await rooms.get(room_id)
    changes.check_link(room, visitor.id, key)
    site.limits.creations.spend(request)
    try:
        await rooms.check_count(visitor.id)
        joining = partial(changes.join, visitor=visitor.id, key=key, typed=name)
        room = await rooms.change(room_id, joining)
    except Refusal as refusal:
        return door(request, room, visitor.id, name, refusal.message)
    await tables.remember_name(visitor.id, room.require_member(visitor.id).name)
    return go_to_room(room_id)


@router.post(f"{INVITATION}/return")
async def ask_to_return(
    request: Request,
    room_id: str,
    key: str,
    member: Annotated[int, Form()],
    site: CurrentSite,
    rooms: CurrentRooms,
    tables: CurrentTables,
    visitor: CurrentVisitor,
) -> Response:
    site.limits.creations.spend(request)
    room = await rooms.change(
        room_id, lambda room: changes.ask_to_return(room, visitor.id, key, member, time.time())
    )
    if not visitor.name:
        await tables.remember_name(visitor.id, room.numbered_member(member).name)
    return RedirectResponse(INVITATION.format(room_id=room_id, key=key) + "?asked", 303)
