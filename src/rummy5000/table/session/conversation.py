"""Answer what one reader sends. Every message gets an answer, and none can harm the table."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from rummy5000.engine.errors import IllegalMove
from rummy5000.protocol import commands
from rummy5000.protocol.messages import Reply
from rummy5000.protocol.refusal import Busy, NotSaved, Refusal
from rummy5000.table.model.events import Rematched
from rummy5000.table.model.names import clean_name
from rummy5000.table.opening import rematch_setup
from rummy5000.table.ports import Registry
from rummy5000.table.present import cover, questions
from rummy5000.table.present.scene import nudgeable
from rummy5000.table.session import thinking
from rummy5000.table.session.reader import Reader
from rummy5000.table.session.session import FAULT, Session
from rummy5000.words import Text, in_turn, t

NUDGE_MS = 10_000
REMEMBERED_REFUSALS = 32

logger = logging.getLogger(__name__)


@dataclass
class Conversation:
    """A rematch asks `may_create` first."""

    session: Session
    reader: Reader
    registry: Registry
    may_create: Callable[[], bool] = lambda: True
    _refused: dict[str, tuple[str, Text]] = field(default_factory=dict, init=False)

    async def hear(self, data: bytes, within_limit: bool = True) -> bool:
        """Answer one message. Says whether it was a command, rather than a heartbeat or noise."""
        reader = self.reader
        try:
            if not within_limit:
                reason = t("That was too many commands at once. Slow down a little.")
                raise Refusal("too_fast", reason)
            message = commands.read_message(data)
        except Refusal as refusal:
            reader.refuse(commands.id_in(data), refusal.code, refusal.message)
            return False
        if type(message) is commands.Heartbeat:
            if message.type == "ping":
                reader.reply({"type": "pong"})
            return False
        if message.id in self._refused:
            reader.refuse(message.id, *self._refused[message.id])
            return True
        try:
            reader.reply(await self._serve(message))
        except (Refusal, IllegalMove) as refusal:
            self._refused[message.id] = (refusal.code, refusal.message)
            if len(self._refused) > REMEMBERED_REFUSALS:
                del self._refused[next(iter(self._refused))]
            reader.refuse(message.id, refusal.code, refusal.message)
        except NotSaved as error:
            reason = in_turn(error.message, t("Try again in a moment."))
            reader.refuse(message.id, "not_saved", reason)
        except Busy as error:
            reader.refuse(message.id, "busy", error.message)
        except Exception:
            logger.exception("a command failed")
            reader.refuse(message.id, "fault", in_turn(FAULT, t("Nothing was changed.")))
        return True

    async def _serve(self, command: commands.Request) -> Reply:
        session, visitor = self.session, self.reader.visitor
        # A move is tested for by its exact type, since each `case` that fails is slow for a model.
        if type(command) is commands.Move:
            await session.do(visitor, command, f"{visitor} {command.id}")
            return {"type": "ok", "id": command.id}
        match command:
            case commands.Ask():
                return questions.answer(session.table, visitor, command)
            case commands.AskPosition():
                return questions.position(session.table, visitor, command)
            case commands.Hint():
                table, ports = session.table, session.ports
                return await thinking.hint(table, visitor, command, ports, session.commit)
            case commands.ShowCards():
                self.reader.show_cards(cover.show_cards(session.table, visitor, command))
            case commands.React():
                seat = session.table.require_seat(visitor)
                session.announce({"seat": seat, "emoji": command.emoji})
            case commands.Nudge():
                self._nudge(visitor)
            case commands.Rematch():
                return {
                    "type": "ok",
                    "id": command.id,
                    "table": await self._rematch(visitor, command),
                }
            case _:
                await session.do(visitor, command, f"{visitor} {command.id}")
                own = (None, session.table.seat_of(visitor))
                if isinstance(command, commands.Pass):
                    self.reader.show_cards(None)
                elif isinstance(command, commands.Join) and command.seat in own:
                    await self.registry.remember_name(visitor, clean_name(command.name))
        return {"type": "ok", "id": command.id}

    def _nudge(self, visitor: str) -> None:
        session = self.session
        table, moment = session.table, session.moment()
        seat = table.require_seat(visitor)
        awaited = nudgeable(table, seat, moment)
        if awaited is None:
            raise Refusal("not_now", t("You are not waiting for anyone."))
        if moment.now < session.nudged_at + NUDGE_MS:
            reason = t("{name} has only just been nudged.", name=table.name(awaited))
            raise Refusal("not_now", reason)
        session.nudged_at = moment.now
        session.announce({"seat": seat, "nudged": table.seats[awaited].visitor})

    async def _rematch(self, visitor: str, command: commands.Rematch) -> str:
        """The next table has the same seats and rules. Whoever asks first is its host."""
        session = self.session
        seat = session.table.require_seat(visitor)
        session.table.require_game()
        session.ports.tutor.guide(session.table.setup.kind).check_command(session.table, command)
        if not session.table.over or session.table.scorepad:
            raise Refusal("not_now", t("Finish this game first."))
        if session.table.rematch is None:
            if not self.may_create():
                raise Refusal("too_fast", t("You have started a great many games just now."))
            made = await self.registry.create(visitor, rematch_setup(session.table))
            event = Rematched(made, seat)
            await session.commit(lambda table, _: [] if table.rematch else [event])
            if session.table.rematch != made:
                await self.registry.delete(made, visitor)
        assert session.table.rematch is not None
        return session.table.rematch
