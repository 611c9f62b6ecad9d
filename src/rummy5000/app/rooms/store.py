"""Family rooms in the database. Any server can serve any of them.

A room is the summary of a log. Its events are empty: they only settle who wrote first, so nothing
of a person stays behind when they are erased.
"""

from collections.abc import Callable, Sequence
from typing import Unpack

from rummy5000.app.application import Service
from rummy5000.app.exchange import NotFound
from rummy5000.app.games.summary import GAMES, PAD, Summary, summaries
from rummy5000.app.rooms import changes
from rummy5000.app.rooms.model import NO_ROOM, Room, read_room, write_room
from rummy5000.ports.logs import LogInfo, OneOrMore, Page, room_games, watched_by
from rummy5000.ports.people import Person
from rummy5000.protocol.refusal import Refusal
from rummy5000.words import t

KIND = "room"
# A room outlives whoever opened it, so its log is no visitor's own.
OWNER = "the members"
MOST_ROOMS = 20


class Rooms(Service):
    async def create(self, room: Room, room_id: str) -> None:
        await self.logs.create(
            KIND, OWNER, summary=write_room(room), join=room.visitors, log_id=room_id
        )

    async def check_count(self, me: Person) -> None:
        if len(await self.of_person(me)) >= MOST_ROOMS:
            raise Refusal("not_allowed", t("You can belong to {most} rooms.", most=MOST_ROOMS))

    async def of_person(self, me: Person) -> dict[str, Room]:
        """By id, those that they are a member of now."""
        rooms = await self.mentioning(me)
        return {key: room for key, room in rooms.items() if room.id_of(me) in room.visitors}

    async def mentioning(self, me: Person) -> dict[str, Room]:
        logs = await self.logs.of_visitor(me.ids, KIND, finished=False)
        return {log.id: read_room(log.summary) for log in logs}

    async def has_member(self, room_id: str, visitor: str) -> bool:
        return room_id in await self.of_person(await self.host.store.people.behind(visitor))

    async def get(self, room_id: str) -> Room:
        return read_room((await self._info(room_id)).summary)

    async def change(self, room_id: str, change: Callable[[Room], Room]) -> Room:
        """Save what `change` makes of the room. One that has no members left is deleted.

        If someone else writes first, the change is made again from what they wrote.
        """
        while True:
            info = await self._info(room_id)
            before = read_room(info.summary)
            if not before.members:
                raise NotFound(NO_ROOM)
            after = change(before)
            if after == before:
                return after
            join, leave = after.mentioned - before.mentioned, before.mentioned - after.mentioned
            if await self.logs.append(
                room_id, info.version, [{}], summary=write_room(after), join=join, leave=leave
            ):
                if not after.members:
                    await self.logs.delete(room_id, OWNER)
                return after

    async def games(
        self, room_id: str, kind: OneOrMore = GAMES, **page: Unpack[Page]
    ) -> list[Summary]:
        """Its tables and scorepads, the latest played first."""
        return summaries(await self.logs.of_visitor(room_games(room_id), kind, **page))

    async def put_pad(
        self, room_id: str, visitor: str, pad: str, ties: Sequence[int | None]
    ) -> None:
        pads = (await self.get(room_id)).pads
        deleted: set[str] = set()
        if len(pads) >= changes.MOST_PADS:
            deleted = pads.keys() - {game.id for game in await self.games(room_id, PAD)}
        await self.change(
            room_id, lambda room: changes.tie(changes.untie(room, deleted), visitor, pad, ties)
        )
        await self.host.store.logs.set_member(pad, room_games(room_id), True)

    async def take_out(self, room_id: str, game_id: str) -> None:
        await self.host.store.logs.set_member(game_id, room_games(room_id), False)
        await self.change(room_id, lambda room: changes.untie(room, [game_id]))

    async def see_out(self, room_id: str, room: Room, visitor: str) -> None:
        """Whoever has gone can no longer change the room's records, or invite anyone to a game."""
        gone = await self.host.store.people.behind(visitor)
        if not room.members or room.id_of(gone) in room.visitors:
            return
        for game in await self.games(room_id):
            if game.owner in gone.ids and game.on_paper:
                keeper = room.numbered_member(room.keeper).visitor
                await self.host.store.logs.hand_on(game.id, keeper)
            elif game.owner in gone.ids and game.status == "lobby":
                await self.take_out(room_id, game.id)
            elif not game.on_paper and not game.closed and not game.seats_of(gone):
                await self.host.store.logs.set_member(game.id, watched_by(visitor), False)

    async def _info(self, room_id: str) -> LogInfo:
        info = await self.logs.info(room_id)
        if info is None or info.kind != KIND:
            raise NotFound(NO_ROOM)
        return info
