"""How a route gets at a family room, as one of its members."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from fastapi.responses import RedirectResponse, Response

from rummy5000.hosting.rooms import Rooms
from rummy5000.protocol.refusal import Refusal
from rummy5000.room.model import Member, NoRoom, Room
from rummy5000.server.pages import render
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.site import CurrentSite
from rummy5000.table.model.names import MAX_NAME

ROOM = "/room/{room_id}"
INVITATION = "/room/{room_id}/join/{key}"


async def rooms(site: CurrentSite) -> AsyncIterator[Rooms]:
    """This server's rooms. Whatever they refuse becomes the route's answer."""
    try:
        yield Rooms(site.store.logs)
    except NoRoom as missing:
        raise HTTPException(404, missing.message) from None
    except Refusal as refusal:
        raise HTTPException(400, refusal.message) from None


CurrentRooms = Annotated[Rooms, Depends(rooms, scope="function")]


@dataclass(frozen=True)
class Visit:
    """A member's request to their room."""

    request: Request
    rooms: Rooms
    id: str
    room: Room
    visitor: str
    member: Member

    @property
    def link(self) -> str:
        return ROOM.format(room_id=self.id)

    def go_to(self, path: str = "") -> Response:
        return RedirectResponse(self.link + path, 303)

    async def change(self, change: Callable[..., Room], *details: Any) -> Room:
        return await self.rooms.change(self.id, lambda room: change(room, self.visitor, *details))


async def visit(
    request: Request, room_id: str, rooms: CurrentRooms, visitor: CurrentVisitor
) -> Visit:
    room = await rooms.get(room_id)
    return Visit(request, rooms, room_id, room, visitor.id, room.require_member(visitor.id))


MembersVisit = Annotated[Visit, Depends(visit, scope="function")]


def page_for(visit: Visit, template: str, **context: Any) -> Response:
    context |= {"room": visit.room, "home": visit.link, "me": visit.member, "longest": MAX_NAME}
    return render(visit.request, template, **context)
