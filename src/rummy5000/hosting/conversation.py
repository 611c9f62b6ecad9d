"""Answer what one socket sends. Every message gets an answer, and none can harm the table."""

import logging
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from rummy5000.engine.errors import IllegalMove
from rummy5000.hosting import hints
from rummy5000.hosting.client import Client, clock
from rummy5000.hosting.live import FAULT, LiveTable
from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.storage import StorageError
from rummy5000.table.decide.dispatch import decide
from rummy5000.table.model import events
from rummy5000.table.model.events import Event
from rummy5000.table.model.names import clean_name
from rummy5000.table.model.setup import Setup
from rummy5000.table.model.state import Moment, Table
from rummy5000.table.present import questions
from rummy5000.table.present.scene import nudgeable
from rummy5000.table.present.sections import Json
from rummy5000.workers import WorkerError

NUDGE_MS = 10_000
REMEMBERED_REFUSALS = 32

logger = logging.getLogger(__name__)


class Keeper(Protocol):
    """What a conversation needs of the server's other tables."""

    async def create(self, owner: str, setup: Setup) -> str: ...

    async def delete(self, table_id: str, owner: str) -> None: ...

    async def remember_name(self, visitor: str, name: str) -> None: ...


class Conversation:
    def __init__(
        self, keeper: Keeper, live: LiveTable, client: Client, may_create: Callable[[], bool]
    ) -> None:
        self._may_create = may_create
        self.client = client
        self._keeper = keeper
        self._live = live
        self._visitor = client.visitor
        self._refused: OrderedDict[str, tuple[str, str]] = OrderedDict()

    async def hear(self, data: bytes, within_limit: bool = True) -> bool:
        """Answer one message. Says whether it was a command, rather than a heartbeat or noise."""
        self.client.heard_at = clock()
        try:
            if not within_limit:
                raise Refusal("too_fast", "That was too many commands at once. Slow down a little.")
            message = commands.read_message(data)
        except Refusal as refusal:
            self.client.refuse(commands.id_in(data), refusal.code, str(refusal))
            return False
        if isinstance(message, commands.Heartbeat):
            if message.type == "ping":
                self.client.reply({"type": "pong"})
            return False
        if message.id in self._refused:
            self.client.refuse(message.id, *self._refused[message.id])
            return True
        try:
            self.client.reply({"type": "ok", "id": message.id, **await self._serve(message)})
        except (Refusal, IllegalMove) as refusal:
            self._refused[message.id] = (refusal.code, str(refusal))
            if len(self._refused) > REMEMBERED_REFUSALS:
                self._refused.popitem(last=False)
            self.client.refuse(message.id, refusal.code, str(refusal))
        except StorageError as error:
            self.client.refuse(message.id, "not_saved", f"{error} Try again in a moment.")
        except WorkerError as error:
            self.client.refuse(message.id, "busy", str(error))
        except Exception:
            logger.exception("a command failed")
            self.client.refuse(message.id, "fault", f"{FAULT} Nothing was changed.")
        return True

    async def _serve(self, command: commands.Request) -> Json:
        live, visitor = self._live, self._visitor
        match command:
            case commands.Ask():
                return questions.answer(live.table, visitor, command)
            case commands.Hint():
                return await hints.answer(
                    live.table, visitor, command, live.room.tutor, live.room.pool
                )
            case commands.React():
                seat = live.table.require_seat(visitor)
                live.announce({"type": "reaction", "seat": seat, "emoji": command.emoji})
            case commands.Nudge():
                self._nudge()
            case commands.Rematch():
                return {"table": await self._rematch()}
            case _:
                await live.change(
                    lambda table, moment: decide(
                        table, visitor, command, moment, live.room.tutor.guard
                    ),
                    f"{visitor} {command.id}",
                )
                if isinstance(command, commands.Join):
                    await self._keeper.remember_name(visitor, clean_name(command.name))
        return {}

    def _nudge(self) -> None:
        live = self._live
        table, moment = live.table, live.moment()
        seat = table.require_seat(self._visitor)
        awaited = nudgeable(table, seat, moment)
        if awaited is None:
            raise Refusal("not_now", "You are not waiting for anyone.")
        if moment.now < live.nudged_at + NUDGE_MS:
            raise Refusal("not_now", f"{table.name(awaited)} has only just been nudged.")
        live.nudged_at = moment.now
        text = f"A gentle nudge from {table.name(seat)}: the table is waiting for you."
        live.announce({"type": "nudge", "seat": seat, "text": text}, table.seats[awaited].visitor)

    async def _rematch(self) -> str:
        """The next table has the same seats and rules. Whoever asks first is its host."""
        live = self._live
        seat = live.table.require_seat(self._visitor)
        live.table.require_game()
        if not live.table.over:
            raise Refusal("not_now", "Finish this game first.")
        if live.table.rematch is None:
            if not self._may_create():
                raise Refusal("too_fast", "You have started a great many games just now.")
            made = await self._keeper.create(self._visitor, same_again(live.table))

            def decision(table: Table, _: Moment) -> Sequence[Event]:
                return () if table.rematch else (events.Rematched(made, seat),)

            await live.change(decision)
            if live.table.rematch != made:
                await self._keeper.delete(made, self._visitor)
        assert live.table.rematch is not None
        return live.table.rematch


def same_again(table: Table) -> Setup:
    return Setup(
        seats=tuple(replace(seat, stand_in=False) for seat in table.seats),
        kind=table.setup.kind,
        rules=table.rules,
        settings=table.settings,
        first_dealer=table.first_dealer,
    )
