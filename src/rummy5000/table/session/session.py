"""A table in memory, and the one way in which it changes: decide, save, and only then show.

Others may hold the same table. A decision whose append loses to one of theirs is made again.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

from rummy5000.engine.errors import IllegalMove
from rummy5000.protocol import commands
from rummy5000.protocol.messages import NOT_FOUND, REMOVED, Nudge, Reaction
from rummy5000.protocol.refusal import NotSaved, Refusal, StoreLost
from rummy5000.table import timing
from rummy5000.table.decide.dispatch import decide
from rummy5000.table.fold.entries import fold
from rummy5000.table.model.events import Entry, Erased, Event
from rummy5000.table.model.state import CLOCK_SLACK, Moment, Table
from rummy5000.table.ports import Log, Ports
from rummy5000.table.present import prompts
from rummy5000.table.present.scene import Scene
from rummy5000.table.session.reader import Reader
from rummy5000.table.session.thinking import Decision, bot_moves
from rummy5000.words import Text, in_turn, t

FAULT = t("The server ran into a fault of its own.")
NO_LOCK = nullcontext()

logger = logging.getLogger(__name__)

# A reaction or a nudge as plain data, with no words in it, so that it can go to another server.
Gesture = dict[str, Any]


@dataclass(eq=False)
class Session:
    """A host calls `attend` after each `wake`, and when `next_deadline` comes.

    It calls `hear` with news of a version, and sets `unsure` if it may have missed one.
    It gives a `lock` if its log's methods really wait, and a `relay` if other hosts share the log.
    """

    table: Table
    log: Log
    ports: Ports
    table_id: str = ""
    code: str | None = None
    lock: AbstractAsyncContextManager[object] = NO_LOCK
    wake: Callable[[], None] = lambda: None
    relay: Callable[[Gesture], None] = lambda _: None

    def __post_init__(self) -> None:
        self.readers: set[Reader] = set()
        self.awake_since = self._last_read = self.ports.clock()
        self.nudged_at = 0
        self.unsure = False
        self._latest = 0
        self._latest_entry: Entry | None = None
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
                self.table, self.moment(), self.table_id, self.code, self._trouble, tutor, before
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
        await self.commit(lambda table, moment: decide(table, visitor, command, moment, guide), key)

    def next_deadline(self) -> timing.Deadline | None:
        return timing.next_deadline(self.table, self.moment())

    async def fire_due(self) -> None:
        """Fire the next deadline, if it has come."""
        table, due = self.table, self.next_deadline()
        if due is None:
            return
        # A bot thinks during its pause, so that the expert's turn is no longer than another's.
        if due.task == "bot_turn" and table.position not in self._thought:
            self._thought = {table.position: await bot_moves(table, self.ports, self.commit)}
        if due.ends > self.ports.clock():
            return
        moves = self._thought.pop(table.position, ())

        def decision(now: Table, moment: Moment) -> Sequence[Event]:
            # While the bot thought, or the append lost, someone else may have seen to it.
            still = timing.next_deadline(now, moment)
            if still is None or still.task != due.task or now.position != table.position:
                return ()
            return timing.fire(now, due.task, moment, moves) if still.ends <= moment.now else ()

        await self.commit(decision)

    async def attend(self) -> bool:
        """Follow the log and fire what is due. On a failure, tell the readers and return False."""
        trouble = None
        try:
            await self._follow()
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
        self.relay(gesture)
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

    def _adopt(self, table: Table) -> None:
        if table.version <= self.table.version:
            return
        self.table, self._trouble = table, None
        for reader in self.readers:
            if not table.admits(reader.visitor):
                reader.close(REMOVED)
        self.show()

    def show(self) -> None:
        self._scene_is_stale = True
        self.wake()
        for reader in self.readers:
            reader.wake()

    def hear(self, version: int, entry: Entry | None = None) -> None:
        """The log has reached this version, with this entry if that is known."""
        if version > self._latest:
            self._latest, self._latest_entry = version, entry

    async def commit(self, decision: Decision, command_id: str | None = None) -> None:
        """Return once the decision's events are saved, now or under the same id before."""
        async with self.lock:
            while True:
                moment = self.moment()
                try:
                    events = decision(self.table, moment)
                except (Refusal, IllegalMove):
                    if await self.catch_up():
                        continue
                    if await self._was_saved(command_id):
                        return
                    raise
                if not events or await self._append(Entry(moment.now, tuple(events)), command_id):
                    return
                if await self._was_saved(command_id):
                    return
                if not await self._reread():
                    raise Refusal("not_now", t("This table no longer exists."))

    async def catch_up(self) -> bool:
        """Read what others have appended. Says whether there was anything."""
        before = self.table
        entries = await self.log.read(before.version)
        if any(isinstance(event, Erased) for entry in entries for event in entry.events):
            self._adopt(fold(await self.log.read(0)))  # what is in memory holds the name
        else:
            self._adopt(fold(entries, before))
        return self.table is not before

    async def _follow(self) -> None:
        """Catch up, if there is reason to think that the log has grown."""
        if self._latest > self.table.version:
            async with self.lock:  # usually our own append, which is about to be adopted
                table = self.table
                if self._latest_entry and self._latest == table.version + 1:
                    self._adopt(fold([self._latest_entry], table))
                elif self._latest > table.version:
                    await self.catch_up()
        if self.unsure:
            self.unsure = False
            try:
                await self._reread()
            except NotSaved:
                self.unsure = True
                raise

    async def _append(self, entry: Entry, command_id: str | None) -> bool:
        before = self.table
        after = fold([entry], before)  # first, so that an entry that cannot fold is never saved
        try:
            saved = await self.log.append(entry, before, after, command_id)
        except NotSaved:
            self.unsure = True  # a commit whose answer was lost may have gone through
            self.wake()
            raise
        if saved:
            self._adopt(after)
        return saved

    async def _was_saved(self, command_id: str | None) -> bool:
        if command_id is None or not await self.log.holds(command_id):
            return False
        await self.catch_up()
        return True

    async def _reread(self) -> bool:
        """Says whether the log is still there."""
        if await self.catch_up() or await self.log.exists():
            return True
        for reader in self.readers:
            reader.close(NOT_FOUND)
        return False
