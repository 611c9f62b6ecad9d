"""Family rooms in the database. Any server can serve any of them.

A room is the summary of a log. Its events are empty: they only settle who wrote first, so nothing
of a person stays behind when they are erased.
"""

from collections.abc import Callable, Sequence
from functools import partial

from rummy5000.protocol.refusal import Refusal
from rummy5000.room import changes
from rummy5000.room.model import NoRoom, Room, read_room, write_room
from rummy5000.storage.logs.logs import Logs
from rummy5000.stored_logs import Conflict, LogInfo, room_as_member
from rummy5000.words import t

KIND = "room"
# A room outlives whoever opened it, so its log is no visitor's own.
OWNER = "the members"
MOST_ROOMS = 20


class Rooms:
    def __init__(self, logs: Logs) -> None:
        self._logs = logs

    async def create(self, room: Room) -> str:
        summary = write_room(room)
        return (await self._logs.create(KIND, OWNER, summary=summary, join=room.visitors)).id

    async def check_count(self, visitor: str) -> None:
        if len(await self.of_visitor(visitor)) >= MOST_ROOMS:
            raise Refusal("not_allowed", t("You can belong to {most} rooms.", most=MOST_ROOMS))

    async def of_visitor(self, visitor: str) -> dict[str, Room]:
        """By id, those that the visitor is a member of now."""
        rooms = {info.id: read_room(info.summary) for info in await self._knowing(visitor)}
        return {key: room for key, room in rooms.items() if visitor in room.visitors}

    async def get(self, room_id: str) -> Room:
        return read_room((await self._info(room_id)).summary)

    async def change(self, room_id: str, change: Callable[[Room], Room]) -> Room:
        """Save what `change` makes of the room. One that has no members left is deleted."""
        while True:
            info = await self._info(room_id)
            before = read_room(info.summary)
            if not before.members:
                raise NoRoom
            after = change(before)
            if after == before:
                return after
            try:
                await self._logs.append(
                    room_id,
                    info.version,
                    [{}],
                    summary=write_room(after),
                    join=mentioned(after) - mentioned(before),
                    leave=mentioned(before) - mentioned(after),
                )
            except Conflict:
                continue  # someone else wrote first, so check against that
            if not after.members:
                await self._logs.delete(room_id, OWNER)
            return after

    async def games(
        self,
        room_id: str,
        kind: str | None = None,
        *,
        finished: bool | None = None,
        limit: int | None = None,
    ) -> list[LogInfo]:
        """Its tables and scorepads, the latest played first."""
        member = room_as_member(room_id)
        return await self._logs.of_visitor(member, kind, finished=finished, limit=limit)

    async def put_pad(
        self, room_id: str, visitor: str, pad: str, ties: Sequence[int | None]
    ) -> None:
        await self.change(room_id, partial(changes.tie, visitor=visitor, pad=pad, ties=ties))
        await self._logs.set_member(pad, room_as_member(room_id), True)

    async def take_pad_out(self, room_id: str, visitor: str, pad: str) -> None:
        await self._logs.set_member(pad, room_as_member(room_id), False)
        await self.change(room_id, partial(changes.untie, visitor=visitor, pad=pad))

    async def forget(self, visitor: str) -> None:
        for info in await self._knowing(visitor):
            await self.change(info.id, partial(changes.forget, visitor=visitor))

    async def _knowing(self, visitor: str) -> list[LogInfo]:
        return await self._logs.of_visitor(visitor, KIND, finished=False)

    async def _info(self, room_id: str) -> LogInfo:
        info = await self._logs.info(room_id)
        if info is None or info.kind != KIND:
            raise NoRoom
        return info


def mentioned(room: Room) -> set[str]:
    """Those who have gone or are only asking count too, so that `forget` finds the room."""
    known = {visitor for member in room.everyone for visitor in member.visitors}
    return known | {asked.visitor for asked in room.returns}
