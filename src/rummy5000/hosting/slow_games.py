"""Slow games on a server, which go on with no socket open.

Each append stores when the table is next due, so a sleeping game takes no memory and no timer.
Any server may wake one: its moves go through the same conditional append as everyone's.
"""

import asyncio
import contextlib
import logging
import time
from dataclasses import replace
from functools import partial
from typing import Any

from rummy5000.hosting.push.notices import notices_of
from rummy5000.hosting.table_logs import StoredLog, load_table
from rummy5000.protocol.missed import Missed
from rummy5000.storage import LogInfo, Logs, StorageError
from rummy5000.table import timing
from rummy5000.table.model.events import read_entry
from rummy5000.table.model.snapshot import read_snapshot
from rummy5000.table.model.state import Moment, Table
from rummy5000.table.ports import Ports
from rummy5000.table.present.missed import last_acted, missed
from rummy5000.table.session.session import Session

# In seconds. A server with someone at the table gets this head start, and keeps the bots' pauses.
HEAD_START = 2.0
LOOK_EVERY, LOOK_EVERY_AT_LEAST = 1.0, 0.05
AFTER_A_FAULT = 60.0
TABLES_AT_ONCE = 8
# A table that has only bots left gives way to the others after this many steps.
STEPS_AT_ONCE = 200

logger = logging.getLogger(__name__)


def due_at(table: Table, ports: Ports) -> float | None:
    """In seconds, as the database has it."""
    if not table.settings.slow:
        return None
    due = timing.next_deadline(
        table, Moment(table.changed_at, frozenset(), ports.rng, pace=ports.pace)
    )
    if due is None:
        return None
    return max(due.ends, table.changed_at) / 1000 + HEAD_START * min(ports.pace, 1)


def saved_beside(ports: Ports, table_id: str, before: Table, after: Table) -> dict[str, Any]:
    """What an append stores for a slow game, or else whether it is a move, which all may know."""
    if not (before.settings.slow or after.settings.slow):
        moved = before.phase == "play" and before.position != after.position
        return {"public": moved and before.shuffle is after.shuffle}
    return {"due_at": due_at(after, ports), "outbox": notices_of(table_id, before, after)}


def table_log(logs: Logs, table_id: str, ports: Ports) -> StoredLog:
    return StoredLog(logs, table_id, partial(saved_beside, ports, table_id))


async def keep_waking(logs: Logs, ports: Ports) -> None:
    while True:
        due: list[LogInfo] = []
        with contextlib.suppress(StorageError):
            due = await logs.due(time.time(), TABLES_AT_ONCE)
        woken = await asyncio.gather(*(wake(logs, ports, info) for info in due))
        if len(due) < TABLES_AT_ONCE or not all(woken):
            await asyncio.sleep(max(LOOK_EVERY * min(ports.pace, 1), LOOK_EVERY_AT_LEAST))


async def wake(logs: Logs, ports: Ports, info: LogInfo) -> bool:
    """Says whether it went well. A table that fails is put off, so that it blocks no other."""
    try:
        await play_on(logs, ports, info.id)
    except StorageError:
        return False
    except Exception:
        logger.exception("a slow game cannot go on")
        with contextlib.suppress(StorageError):
            await logs.set_due(info.id, info.version, time.time() + AFTER_A_FAULT)
        return False
    return True


async def play_on(logs: Logs, ports: Ports, table_id: str) -> None:
    """Up to a person's turn, with no pauses, since nobody is watching."""
    loaded = await load_table(logs, table_id)
    if loaded is None:
        return
    info, table = loaded
    session = Session(table, table_log(logs, table_id, ports), replace(ports, pace=0))
    for _ in range(STEPS_AT_ONCE):
        due = session.next_deadline()
        if due is None or due.ends > ports.clock():
            break
        await session.fire_due()
    if session.table is table:
        await logs.set_due(table_id, info.version, due_at(table, ports))


async def read_missed(logs: Logs, table_id: str, table: Table, visitor: str, after: int) -> Missed:
    """Since version `after`, or the visitor's last move if that is later."""
    loaded = await logs.load(table_id)
    if loaded is None:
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
