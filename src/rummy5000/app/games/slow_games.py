"""Slow games on a server, which go on with no socket open.

Each append stores when the table is next due, so a sleeping game takes no memory and no timer.
Any server may wake one: its moves go through the same conditional append as everyone's.
"""

import asyncio
import contextlib
import logging
from dataclasses import replace
from typing import Any

from rummy5000.app.games.registry import Tables
from rummy5000.app.games.table_log import due_at, load_table
from rummy5000.app.games.uptime import Uptime
from rummy5000.ports.logs import LogInfo, LogStore
from rummy5000.protocol.messages import Missed
from rummy5000.protocol.refusal import NotSaved
from rummy5000.table.model.events import read_entry
from rummy5000.table.model.snapshot import read_snapshot
from rummy5000.table.model.state import Table
from rummy5000.table.present.missed import last_acted, missed
from rummy5000.table.session.session import Session

# In seconds.
LOOK_EVERY, LOOK_EVERY_AT_LEAST = 1.0, 0.05
AFTER_A_FAULT = 60.0
TABLES_AT_ONCE = 8
# A table then goes to the back of the queue, behind every game that waits.
STEPS_AT_ONCE, SECONDS_AT_ONCE = 50, 0.5

logger = logging.getLogger(__name__)


async def keep_waking(tables: Tables) -> None:
    """No table waits for another to finish: each takes the first place that falls free."""
    host, awake = tables.host, dict[str, asyncio.Task[None]]()
    while True:
        awake = {table_id: task for table_id, task in awake.items() if not task.done()}
        with contextlib.suppress(NotSaved):
            await tables.app[Uptime].keep_up()
            for info in await host.store.logs.due(host.now(), TABLES_AT_ONCE):
                if info.id not in awake and len(awake) < TABLES_AT_ONCE:
                    awake[info.id] = tables.app.spawn(wake(tables, info))
        seconds = max(LOOK_EVERY * min(host.pause_scale, 1), LOOK_EVERY_AT_LEAST)
        if len(awake) < TABLES_AT_ONCE:
            await asyncio.sleep(seconds)
        else:
            await asyncio.wait(awake.values(), timeout=seconds, return_when=asyncio.FIRST_COMPLETED)


async def wake(tables: Tables, info: LogInfo) -> None:
    """A table that fails is put off, so that it blocks no other."""
    host = tables.host
    try:
        await play_on(tables, info.id)
    except NotSaved:
        await asyncio.sleep(LOOK_EVERY)
    except Exception:
        logger.exception("a slow game cannot go on")
        with contextlib.suppress(NotSaved):
            await host.store.logs.set_due(info.id, info.version, host.now() + AFTER_A_FAULT)


async def play_on(tables: Tables, table_id: str) -> None:
    """Up to a person's turn, with no pauses, since nobody is watching."""
    logs, ports = tables.host.store.logs, tables.ports(table_id)
    loaded = await load_table(logs, table_id)
    if loaded is None:
        return
    info, table = loaded
    session = Session(table, tables.log(table_id, ports), replace(ports, pace=0))
    give_way = ports.clock() + 1000 * SECONDS_AT_ONCE
    for _ in range(STEPS_AT_ONCE):
        due = session.next_deadline()
        if due is None or not due.ends <= ports.clock() < give_way:
            break
        await session.fire_due()
    if session.table is table:
        await logs.set_due(table_id, info.version, due_at(table, ports))


async def read_missed(logs: LogStore, table_id: str, table: Table, seat: int, after: int) -> Missed:
    """Since version `after`, or the seat's last move if that is later."""
    loaded, visitor = await logs.load(table_id), table.seats[seat].visitor
    # Someone who was removed knows a table with no deal, and is told nothing of what came after.
    if loaded is None or visitor is None or table.shuffle is None:
        return {"frames": [], "sheets": []}
    start = read_snapshot(loaded.snapshot) if loaded.snapshot else None
    unread = table.unread_by(visitor)

    def work(start: Table | None, stored: list[dict[str, Any]]) -> Missed | None:
        first = start.version if start else 0
        entries = [read_entry(entry) for entry in stored[: table.version - first]]
        since = max(after, last_acted(table, entries, visitor))
        return None if since < first else missed(start, entries, visitor, since, unread)

    # Most visits need only the round in play.
    found = None
    if start and start.version <= table.version and not unread:
        found = await asyncio.to_thread(work, start, loaded.events)
    found = found or await asyncio.to_thread(work, None, await logs.read(table_id))
    assert found is not None
    return found
