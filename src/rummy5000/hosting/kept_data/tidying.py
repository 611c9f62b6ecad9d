"""What is cleared, and when. A game that was dealt is never cleared, only made smaller."""

import asyncio
import contextlib
import logging
import time

from rummy5000.hosting.table_logs import EXERCISE, KIND, load_table
from rummy5000.storage import LogInfo, StorageError, Store

HOUR, DAY = 3600, 86400
# Each is counted from the log's last change.
RECEIPTS_KEPT = HOUR
EXERCISE_KEPT = 7 * DAY
LOBBY_KEPT = 30 * DAY

PAUSE_SECONDS = 10
LOGS_AT_A_TIME = 200

logger = logging.getLogger(__name__)


async def keep_tidying(store: Store) -> None:
    while True:
        await asyncio.sleep(PAUSE_SECONDS)
        with contextlib.suppress(StorageError):  # it has been logged, and the logs stay due
            await tidy(store, time.time())


async def tidy(store: Store, now: float) -> None:
    """One log at a time, so that moves go between them. Several servers may do this at once."""
    for log in await store.tidying.due(now, LOGS_AT_A_TIME):
        try:
            again = await tidy_log(store, log, now)
        except StorageError:
            raise
        except Exception:  # one log that cannot be read must not hold up the rest
            logger.exception("a log could not be tidied")
            again = now + DAY
        await store.tidying.put_off(log, again)


async def tidy_log(store: Store, log: LogInfo, now: float) -> float | None:
    """Returns when to look again, if ever."""
    if log.kind == KIND and log.finished:
        await store.tidying.archive(log)
        kept, clear = RECEIPTS_KEPT, store.tidying.clear_receipts
    elif log.kind == EXERCISE:
        kept, clear = EXERCISE_KEPT, store.tidying.delete
    elif log.kind == KIND and await is_bare_lobby(store, log):
        kept, clear = LOBBY_KEPT, store.tidying.delete
    else:
        return None
    if now < log.updated_at + kept:
        return log.updated_at + kept
    await clear(log)
    return None


async def is_bare_lobby(store: Store, log: LogInfo) -> bool:
    """A lobby that took over a scorepad's totals holds somebody's game."""
    loaded = await load_table(store.logs, log.id) if log.summary["status"] == "lobby" else None
    return loaded is not None and not loaded[1].setup.carried
