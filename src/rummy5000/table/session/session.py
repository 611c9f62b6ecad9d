"""A table in memory: its state, who is there, and what falls due."""

import logging
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any

from rummy5000.protocol import commands
from rummy5000.protocol.messages import NOT_FOUND, REMOVED, Nudge, Reaction
from rummy5000.protocol.refusal import NotSaved, StoreLost
from rummy5000.table import timing
from rummy5000.table.decide.dispatch import decide
from rummy5000.table.model.events import Event
from rummy5000.table.model.state import CLOCK_SLACK, Moment, Table
from rummy5000.table.ports import Log, Ports
from rummy5000.table.present import prompts
from rummy5000.table.present.scene import Scene
from rummy5000.table.session.commit import Committer, Lock
from rummy5000.table.session.reader import Reader
from rummy5000.table.session.thinking import bot_moves
from rummy5000.words import Text, in_turn, t

FAULT = t("The server ran into a fault of its own.")

logger = logging.getLogger(__name__)

# A reaction or a nudge as plain data, with no words in it, so that it can go to another server.
Gesture = dict[str, Any]


class Session:
    """A host calls `attend` after each `wake`, and when `next_deadline` comes.

    It gives a `lock` if its log's methods really wait, and a `relay` if other hosts share the log.
    """

    def __init__(
        self,
        table: Table,
        log: Log,
        ports: Ports,
        *,
        table_id: str = "",
        code: str | None = None,
        lock: Lock | None = None,
        wake: Callable[[], None] = lambda: None,
        relay: Callable[[Gesture], None] = lambda _: None,
    ) -> None:
        self.table = table
        self.ports = ports
        self.wake = wake
        self.committer = Committer(self, log, lock or nullcontext())
        self.readers: set[Reader] = set()
        self.awake_since = self._last_read = ports.clock()
        self.nudged_at = 0
        self._id = table_id
        self._code = code
        self._relay = relay
        self._present: frozenset[str] = frozenset()
        self._trouble: Text | None = None
        self._scene: Scene | None = None
        self._scene_is_stale = False
        self._thought: dict[int, tuple[str, ...]] = {}

    def moment(self) -> Moment:
        ports, now = self.ports, self.ports.clock()
        if now < self._last_read - CLOCK_SLACK:  # the clock was set back, so waits start afresh
            self.awake_since, self.nudged_at = now, 0
        self._last_read = now
        return Moment(now, self._present, ports.rng, self.awake_since, ports.pace, ports.outages)

    def scene(self) -> Scene:
        if self._scene is None or self._scene_is_stale:
            tutor, before = self.ports.tutor, self._scene
            self._scene = Scene(
                self.table, self.moment(), self._id, self._code, self._trouble, tutor, before
            )
            self._scene_is_stale = False
        return self._scene

    def set_present(self, visitors: frozenset[str]) -> None:
        """Nothing falls due until a player is present, and waits start afresh when one comes."""
        if visitors != self._present:
            if not self._present & self.table.visitors:
                self.awake_since = self.ports.clock()
            self._present = visitors
            self.show()

    async def do(self, visitor: str, command: commands.Change, key: str | None = None) -> None:
        """Raises `Refusal` or `IllegalMove`. Commands with the same `key` happen only once."""
        guide = self.ports.tutor.guide(self.table.setup.kind)
        await self.committer.commit(
            lambda table, moment: decide(table, visitor, command, moment, guide), key
        )

    def next_deadline(self) -> timing.Deadline | None:
        return timing.next_deadline(self.table, self.moment())

    async def fire_due(self) -> None:
        """Fire the next deadline, if it has come."""
        table, due = self.table, self.next_deadline()
        if due is None:
            return
        # A bot thinks during its pause, so that the expert's turn is no longer than another's.
        if due.task == "bot_turn" and table.position not in self._thought:
            self._thought = {
                table.position: await bot_moves(table, self.ports, self.committer.commit)
            }
        if due.ends > self.ports.clock():
            return
        moves = self._thought.pop(table.position, ())

        def decision(now: Table, moment: Moment) -> Sequence[Event]:
            # While the bot thought, or the append lost, someone else may have seen to it.
            still = timing.next_deadline(now, moment)
            if still is None or still.task != due.task or now.position != table.position:
                return ()
            return timing.fire(now, due.task, moment, moves) if still.ends <= moment.now else ()

        await self.committer.commit(decision)

    async def attend(self) -> bool:
        """Follow the log and fire what is due. On a failure, tell the readers and return False."""
        trouble = None
        try:
            await self.committer.follow()
            if self.readers:
                await self.fire_due()
        except StoreLost as error:
            trouble = error.message
        except Exception as error:
            if not isinstance(error, NotSaved) and self._trouble is None:
                logger.exception("a table cannot go on")
            cause = error.message if isinstance(error, NotSaved) else FAULT
            trouble = in_turn(cause, t("The game is safe, and will go on as soon as it can."))
        if trouble != self._trouble:
            self._trouble = trouble
            self.show()
        return trouble is None

    def announce(self, gesture: Gesture) -> None:
        """Pass on something that is not saved, here and to the other hosts."""
        self._relay(gesture)
        self.deliver(gesture)

    def deliver(self, gesture: Gesture) -> None:
        seat = gesture["seat"]
        if seat >= len(self.table.seats):  # the sender's host knows of a seat that this has yet to
            return
        for reader in self.readers:
            if "emoji" in gesture:
                reader.mention(Reaction(type="reaction", seat=seat, emoji=gesture["emoji"]))
            elif reader.visitor == gesture["nudged"]:
                reader.mention(Nudge(type="nudge", seat=seat, text=prompts.nudge(self.table, seat)))

    def adopt(self, table: Table) -> None:
        if table.version <= self.table.version:
            return
        self.table, self._trouble = table, None
        for reader in self.readers:
            if not table.admits(reader.visitor):
                reader.close(REMOVED)
        self.show()

    def deleted(self) -> None:
        for reader in self.readers:
            reader.close(NOT_FOUND)

    def show(self) -> None:
        self._scene_is_stale = True
        self.wake()
        for reader in self.readers:
            reader.wake()
