"""What is cleared, and when. A game that was dealt is never cleared, only made smaller."""

import asyncio
import contextlib
import logging
from typing import TYPE_CHECKING

from rummy5000.app.games.summary import TABLE, Summary
from rummy5000.app.games.table_log import EXERCISE, load_table
from rummy5000.app.host import Host
from rummy5000.ports.logs import LogInfo
from rummy5000.protocol.refusal import NotSaved

if TYPE_CHECKING:
    from rummy5000.storage.store import Store

HOUR, DAY = 3600, 86400
# Each is counted from the log's last change.
RECEIPTS_KEPT = HOUR
EXERCISE_KEPT = 7 * DAY
LOBBY_KEPT = 30 * DAY

PAUSE_SECONDS = 10
LOGS_AT_A_TIME = 200

logger = logging.getLogger(__name__)


async def keep_tidying(host: Host) -> None:
    while True:
        await asyncio.sleep(PAUSE_SECONDS)
        with contextlib.suppress(NotSaved):  # it has been logged, and the logs stay due
            await tidy(host.store, host.now())


async def tidy(store: "Store", now: float) -> None:
    """One log at a time, so that moves go between them. Several servers may do this at once."""
    for log in await store.tidying.due(now, LOGS_AT_A_TIME):
        try:
            again = await tidy_log(store, log, now)
        except NotSaved:
            raise
        except Exception:  # one log that cannot be read must not hold up the rest
            logger.exception("a log could not be tidied")
            again = now + DAY
        await store.tidying.put_off(log, again)


async def tidy_log(store: "Store", log: LogInfo, now: float) -> float | None:
    """Returns when to look again, if ever."""
    if log.kind == TABLE and log.finished:
        await store.tidying.archive(log)
        kept, clear = RECEIPTS_KEPT, store.tidying.clear_receipts
    elif log.kind == EXERCISE:
        kept, clear = EXERCISE_KEPT, store.tidying.delete
    elif log.kind == TABLE and await is_bare_lobby(store, log):
        kept, clear = LOBBY_KEPT, store.tidying.delete
    else:
        return None
    if now < log.updated_at + kept:
        return log.updated_at + kept
    await clear(log)
    return None


async def is_bare_lobby(store: "Store", log: LogInfo) -> bool:
    """A lobby that took over a scorepad's totals holds somebody's game."""
    loaded = await load_table(store.logs, log.id) if Summary.of(log).status == "lobby" else None
    return loaded is not None and not loaded[1].setup.carried
