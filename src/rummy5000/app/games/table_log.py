"""Tables in a store: each is a log of entries, with a snapshot and a summary beside it."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass

from rummy5000.app.games.notices import invitations, notices_of
from rummy5000.app.games.summary import TABLE
from rummy5000.ports.logs import BesideLater, LogInfo, LogStore, mentions, room_games, watched_by
from rummy5000.table import timing
from rummy5000.table.fold.entries import fold
from rummy5000.table.holders import listed_by, passers_by
from rummy5000.table.model.events import Entry, read_entry, write_entry
from rummy5000.table.model.snapshot import read_snapshot, snapshot_is_due, write_snapshot
from rummy5000.table.model.state import Moment, Table
from rummy5000.table.ports import Ports
from rummy5000.table.summary import summary_differs, write_summary

EXERCISE = "exercise"
KINDS = (TABLE, EXERCISE)
# In seconds. A server with someone at the table gets this head start, and keeps the bots' pauses.
HEAD_START = 2.0


def due_at(table: Table, ports: Ports) -> float | None:
    """When a slow game must be woken, in seconds. Any other waits for its players."""
    if not table.mode.notifies:
        return None
    moment = Moment(table.changed_at, frozenset(), ports.rng, 0, ports.pace, ports.outages)
    due = timing.next_deadline(table, moment)
    if due is None:
        return None
    return max(due.ends, table.changed_at) / 1000 + HEAD_START * min(ports.pace, 1)


def lists_of(table: Table) -> frozenset[str]:
    watching = table.reachable if table.setup.with_friends or table.mode.notifies else ()
    return listed_by(table).union(map(watched_by, watching))


async def create_table(
    logs: LogStore, table_id: str, entries: list[Entry], ports: Ports, invited: Collection[str] = ()
) -> LogInfo:
    table = fold(entries)
    lists = [*lists_of(table), *map(watched_by, invited)]
    lists += [room_games(table.setup.room)] if table.setup.room else []
    lists += map(mentions, invited) if table.setup.carried else []  # by name, with their totals
    return await logs.create(
        EXERCISE if table.mode.one_round else TABLE,
        table.owner,
        [write_entry(entry) for entry in entries],
        summary=write_summary(table),
        short_code=table.setup.with_friends,
        join=lists,
        due_at=due_at(table, ports),
        outbox=invitations(table_id, table, invited),
        log_id=table_id,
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


@dataclass(frozen=True)
class TableLog:
    """The table's `Log` port. It calls `on_move` once the game has moved to a scorepad."""

    logs: LogStore
    id: str
    ports: Ports
    on_move: Callable[[Table], Awaitable[None]] | None = None

    def beside(self, before: Table, after: Table) -> BesideLater:
        """What is saved along with the entry that leads from one to the other."""
        beside: BesideLater
        if before.mode.notifies or after.mode.notifies:
            notices = notices_of(self.id, before, after)
            beside = {"due_at": due_at(after, self.ports), "outbox": notices}
        else:  # a move holds no hidden card, so other servers may be sent it
            moved = before.phase == "play" and before.position != after.position
            beside = {"public": moved and before.shuffle is after.shuffle}
        if summary_differs(before, after):
            beside["summary"] = write_summary(after)
            beside["finished"] = after.over
            beside["join"] = lists_of(after) - lists_of(before)
            beside["leave"] = lists_of(before) - lists_of(after)
        elif before.awaited_turn != after.awaited_turn:
            beside["summary"] = write_summary(after)
        if passing := passers_by(before, after):
            beside["join"] = {*beside.get("join", ()), *map(mentions, passing)}
        if snapshot_is_due(before, after):
            beside["snapshot"] = write_snapshot(after)
        return beside

    async def append(
        self, entry: Entry, before: Table, after: Table, command_id: str | None
    ) -> bool:
        stored, beside = [write_entry(entry)], self.beside(before, after)
        beside["command_id"] = command_id
        saved = await self.logs.append(self.id, before.version, stored, **beside)
        if saved and self.on_move and after.scorepad and not before.scorepad:
            await self.on_move(after)
        return saved

    async def read(self, after_version: int) -> Sequence[Entry]:
        return [read_entry(stored) for stored in await self.logs.read(self.id, after_version)]

    async def holds(self, command_id: str) -> bool:
        return await self.logs.holds(self.id, command_id)

    async def exists(self) -> bool:
        return await self.logs.info(self.id) is not None
