"""The one way in which a table changes: decide, save, and only then show.

Others may hold the same table. A decision whose append loses to one of theirs is made again.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from rummy5000.engine.errors import IllegalMove
from rummy5000.protocol.refusal import NotSaved, Refusal
from rummy5000.table.fold.entries import fold
from rummy5000.table.model.events import Entry, Erased, Event
from rummy5000.table.model.state import Moment, Table
from rummy5000.table.ports import Log
from rummy5000.words import t

Decision = Callable[[Table, Moment], Sequence[Event]]
Lock = AbstractAsyncContextManager[object]


class Holder(Protocol):
    """Whatever has the table in memory."""

    table: Table
    wake: Callable[[], None]

    def moment(self) -> Moment: ...

    def adopt(self, table: Table) -> None: ...

    def deleted(self) -> None: ...


class Committer:
    """A host calls `hear` with news of a version, and sets `unsure` if it may have missed one."""

    def __init__(self, holder: Holder, log: Log, lock: Lock) -> None:
        self._holder = holder
        self._log = log
        self._lock = lock
        self._latest = 0
        self._latest_entry: Entry | None = None
        self.unsure = False

    def hear(self, version: int, entry: Entry | None = None) -> None:
        """The log has reached this version, with this entry if that is known."""
        if version > self._latest:
            self._latest, self._latest_entry = version, entry

    async def commit(self, decision: Decision, command_id: str | None = None) -> None:
        """Return once the decision's events are saved, now or under the same id before."""
        async with self._lock:
            while True:
                moment = self._holder.moment()
                try:
                    events = decision(self._holder.table, moment)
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
        before = self._holder.table
        entries = await self._log.read(before.version)
        if any(isinstance(event, Erased) for entry in entries for event in entry.events):
            self._holder.adopt(fold(await self._log.read(0)))  # what is in memory holds the name
        else:
            self._holder.adopt(fold(entries, before))
        return self._holder.table is not before

    async def follow(self) -> None:
        """Catch up, if there is reason to think that the log has grown."""
        if self._latest > self._holder.table.version:
            async with self._lock:  # usually our own append, which is about to be adopted
                table = self._holder.table
                if self._latest_entry and self._latest == table.version + 1:
                    self._holder.adopt(fold([self._latest_entry], table))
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
        before = self._holder.table
        after = fold([entry], before)  # first, so that an entry that cannot fold is never saved
        try:
            saved = await self._log.append(entry, before, after, command_id)
        except NotSaved:
            self.unsure = True  # a commit whose answer was lost may have gone through
            self._holder.wake()
            raise
        if saved:
            self._holder.adopt(after)
        return saved

    async def _was_saved(self, command_id: str | None) -> bool:
        if command_id is None or not await self._log.holds(command_id):
            return False
        await self.catch_up()
        return True

    async def _reread(self) -> bool:
        """Says whether the log is still there."""
        if await self.catch_up() or await self._log.exists():
            return True
        self._holder.deleted()
        return False
