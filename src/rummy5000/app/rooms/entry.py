"""The ways into a family room: opening one, joining by its link, and coming back."""

from rummy5000.app.exchange import Request, Response
from rummy5000.app.games.registry import Tables
from rummy5000.app.people.joining import vouch_for
from rummy5000.app.rooms import changes
from rummy5000.app.rooms.model import Room
from rummy5000.app.rooms.store import Rooms
from rummy5000.app.rooms.visit import Visit
from rummy5000.ports.people import Person
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.model.names import MAX_NAME
from rummy5000.words import Text

ROOMS_PAGE = "pages/room/rooms.html"


async def own_room(request: Request, me: Person, rooms: Rooms) -> Response:
    """Most people have one room, and need no list."""
    found = list(await rooms.of_person(me))
    return request.redirect(f"/room/{found[0]}" if len(found) == 1 else "/rooms")


async def list_rooms(request: Request, me: Person, rooms: Rooms) -> Response:
    return request.page(ROOMS_PAGE, rooms=await rooms.of_person(me), name=me.name, longest=MAX_NAME)


async def open_room(
    request: Request, me: Person, rooms: Rooms, tables: Tables, room: str = "", name: str = ""
) -> Response:
    try:
        opened = changes.open_room(room, me.id, name)
        await rooms.check_count(me)
    except Refusal as refusal:
        typed = {"room_name": room, "name": name, "problem": refusal.message, "longest": MAX_NAME}
        return request.page(ROOMS_PAGE, 400, rooms=await rooms.of_person(me), **typed)
    rooms.host.limits.spend("creations", request.client)
    await rooms.create(opened, room_id := request.new_id())
    await tables.remember_name(me.id, opened.members[0].name)
    return request.redirect(f"/room/{room_id}")


def door(
    request: Request, room: Room, visitor: str, name: str, now: float, problem: Text | None = None
) -> Response:
    waiting = (each for each in changes.open_returns(room, now) if each.visitor == visitor)
    asked = None if problem or "again" in request.fields else next(waiting, None)
    return request.page(
        "pages/room/join.html",
        400 if problem else 200,
        room=room,
        here=request.path,
        asked=asked,
        needed=asked and changes.vouchers(room, asked)[1],
        was_asking="asked" in request.fields,
        name=name,
        problem=problem,
        longest=MAX_NAME,
    )


async def invitation(
    request: Request, me: Person, rooms: Rooms, room_id: str, key: str
) -> Response:
    """A member's bookmark still works after the link is replaced."""
    room = await rooms.get(room_id)
    if (visitor := room.id_of(me)) in room.visitors:
        return request.redirect(f"/room/{room_id}")
    changes.check_link(room, visitor, key)
    return door(request, room, visitor, me.name, rooms.host.now())


async def join(
    request: Request, me: Person, rooms: Rooms, room_id: str, key: str, name: str = ""
) -> Response:
    room = await rooms.get(room_id)
    changes.check_link(room, visitor := room.id_of(me), key)
    rooms.host.limits.spend("creations", request.client)
    try:
        await rooms.check_count(me)
        room = await rooms.change(room_id, lambda now: changes.join(now, visitor, key, name))
    except Refusal as refusal:
        return door(request, room, visitor, name, rooms.host.now(), refusal.message)
    await rooms.app[Tables].remember_name(me.id, room.require_member(visitor).name)
    return request.redirect(f"/room/{room_id}")


async def ask_to_return(
    request: Request, me: Person, rooms: Rooms, room_id: str, key: str, member: int
) -> Response:
    rooms.host.limits.spend("creations", request.client)
    now = rooms.host.now()
    await rooms.change(
        room_id, lambda room: changes.ask_to_return(room, room.id_of(me), key, member, now)
    )
    return request.redirect(f"/room/{room_id}/join/{key}?asked")


async def answer_return(visit: Visit, code: str, yes: bool) -> Response:
    host = visit.rooms.host
    asked = changes.find_return(visit.room, code, host.now())
    room = await visit.change(changes.answer_return, code, yes, host.now())
    if yes and all(each.code != code for each in room.returns):
        member = await host.store.people.behind(room.numbered_member(asked.member).visitor)
        newcomer = await host.store.people.behind(asked.visitor)
        # Since it asked, it may have been linked to another member, whom nobody vouched for.
        if room.id_of(newcomer) not in room.visitors:
            await vouch_for(host, newcomer, member)
    return visit.go_to()
