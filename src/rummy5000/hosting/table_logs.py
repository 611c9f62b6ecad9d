"""Tables in the database: each is a log of entries, with a snapshot and a summary beside it."""

from collections.abc import Callable, Sequence
from typing import Any

from rummy5000.stored_logs import Conflict, LogInfo, LogStore, as_passer_by, room_as_member
from rummy5000.table.fold.entries import fold
from rummy5000.table.holders import listed_by, passers_by
from rummy5000.table.model.events import Entry, read_entry, write_entry
from rummy5000.table.model.snapshot import read_snapshot, snapshot_is_due, write_snapshot
from rummy5000.table.model.state import Table
from rummy5000.table.summary import summary_differs, write_summary

KIND = "table"
EXERCISE = "exercise"
KINDS = (KIND, EXERCISE)


async def create_table(logs: LogStore, entries: Sequence[Entry], **beside: Any) -> LogInfo:
    table = fold(entries)
    room = table.setup.room
    return await logs.create(
        EXERCISE if table.mode.one_round else KIND,
        table.owner,
        [write_entry(entry) for entry in entries],
        summary=write_summary(table),
        short_code=table.setup.with_friends,
        join=[*table.visitors, *([room_as_member(room)] if room else [])],
        **beside,
    )


async def load_table(logs: LogStore, table_id: str) -> tuple[LogInfo, Table] | None:
    loaded = await logs.load(table_id)
    if loaded is None or loaded.info.kind not in KINDS:
        return None
    stored = loaded.events
    start = read_snapshot(loaded.snapshot) if loaded.snapshot else None
    if loaded.snapshot and start is None:
        stored = await logs.read(table_id)
    return loaded.info, fold(map(read_entry, stored), start)


class StoredLog:
    """The table's `Log` port. `more` gives what else an append stores, from before and after."""

    def __init__(
        self,
        logs: LogStore,
        table_id: str,
        more: Callable[[Table, Table], dict[str, Any]] = lambda *_: {},
    ) -> None:
        self._more = more
        self._logs = logs
        self._id = table_id

    async def append(
        self, entry: Entry, before: Table, after: Table, command_id: str | None
    ) -> bool:
        beside = self._more(before, after)
        if summary_differs(before, after):
            beside["summary"] = write_summary(after)
            beside["finished"] = after.over
            beside["join"] = listed_by(after) - listed_by(before)
            beside["leave"] = listed_by(before) - listed_by(after)
        elif before.awaited_turn != after.awaited_turn:
            beside["summary"] = write_summary(after)
        if passing := passers_by(before, after):
            beside["join"] = {*beside.get("join", ()), *map(as_passer_by, passing)}
        if snapshot_is_due(before, after):
            beside["snapshot"] = write_snapshot(after)
        try:
            receipt = await self._logs.append(
                self._id, before.version, [write_entry(entry)], command_id=command_id, **beside
            )
        except Conflict:
            return False
        return not receipt.repeated

    async def read(self, after_version: int) -> Sequence[Entry]:
        return [read_entry(stored) for stored in await self._logs.read(self._id, after_version)]

    async def holds(self, command_id: str) -> bool:
        return await self._logs.receipt(self._id, command_id) is not None

    async def exists(self) -> bool:
        return await self._logs.info(self._id) is not None
