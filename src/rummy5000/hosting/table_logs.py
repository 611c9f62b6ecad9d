"""Tables in the database: each is a log of entries, with a snapshot and a summary beside it."""

from collections.abc import Sequence
from typing import Any

from rummy5000.records.game_file import GameRecord
from rummy5000.storage import LogInfo, Logs
from rummy5000.table.fold.entries import fold
from rummy5000.table.model.events import Entry, read_entry, write_entry
from rummy5000.table.model.snapshot import read_snapshot, write_snapshot
from rummy5000.table.model.state import Table
from rummy5000.table.record import game_record
from rummy5000.table.summary import summary_differs, write_summary

KIND = "table"
EXERCISE = "exercise"
KINDS = (KIND, EXERCISE)


class Ledger:
    def __init__(self, logs: Logs) -> None:
        self.logs = logs

    async def create(self, entries: Sequence[Entry]) -> LogInfo:
        table = fold(entries)
        return await self.logs.create(
            EXERCISE if table.setup.is_exercise else KIND,
            table.owner,
            [write_entry(entry) for entry in entries],
            summary=write_summary(table),
            short_code=table.setup.with_friends,
            join=table.visitors,
        )

    async def load(self, table_id: str) -> tuple[LogInfo, Table] | None:
        loaded = await self.logs.load(table_id)
        if loaded is None or loaded.info.kind not in KINDS:
            return None
        stored = loaded.events
        start = read_snapshot(loaded.snapshot) if loaded.snapshot else None
        if loaded.snapshot and start is None:
            stored = await self.logs.read(table_id)
        return loaded.info, fold(map(read_entry, stored), start)

    async def catch_up(self, table_id: str, table: Table) -> Table:
        return fold(map(read_entry, await self.logs.read(table_id, table.version)), table)

    async def append(
        self, table_id: str, table: Table, entry: Entry, command_id: str | None = None
    ) -> Table | None:
        """The table after this entry, once it is on disk; None if the command was saved before.

        Raises `Conflict` if the log has passed `table`. Folding comes first, so an entry that
        cannot be folded is never saved.
        """
        after = fold([entry], table)
        beside: dict[str, Any] = {}
        if summary_differs(table, after):
            beside["summary"] = write_summary(after)
            beside["finished"] = after.over
            beside["join"] = after.visitors - table.visitors
            beside["leave"] = table.visitors - after.visitors
        if after.play is None and after.shuffle is not table.shuffle:
            beside["snapshot"] = write_snapshot(after)
        receipt = await self.logs.append(
            table_id, table.version, [write_entry(entry)], command_id=command_id, **beside
        )
        return None if receipt.repeated else after

    async def record(self, table_id: str, table: Table) -> GameRecord:
        stored = await self.logs.read(table_id, until=table.version)
        return game_record(table, map(read_entry, stored))
