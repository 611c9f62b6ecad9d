"""How a handler gets at a family room, as one of its members."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from rummy5000.app.application import Application, Found, Parts
from rummy5000.app.exchange import Request, Response
from rummy5000.app.rooms.model import Member, Room
from rummy5000.app.rooms.store import Rooms
from rummy5000.ports.people import Person
from rummy5000.table.model.names import MAX_NAME


@dataclass(frozen=True)
class Visit(Found):
    """A member's request to their room."""

    request: Request
    rooms: Rooms
    id: str
    room: Room
    me: Person
    member: Member

    @classmethod
    async def find(cls, app: Application, request: Request, me: Person, parts: Parts) -> Self:
        room = await app[Rooms].get(parts["room_id"])
        member = room.require_member(room.id_of(me))
        return cls(request, app[Rooms], parts["room_id"], room, me, member)

    @property
    def link(self) -> str:
        return f"/room/{self.id}"

    def go_to(self, path: str = "") -> Response:
        return self.request.redirect(self.link + path)

    def page(self, template: str, **context: Any) -> Response:
        context |= {"room": self.room, "home": self.link, "me": self.member, "longest": MAX_NAME}
        return self.request.page(template, **context)

    async def change(self, change: Callable[..., Room], *details: Any) -> Room:
        visitor = self.member.visitor
        return await self.rooms.change(self.id, lambda room: change(room, visitor, *details))
