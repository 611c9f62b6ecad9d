"""When to collect garbage. Every table waits for a full collection, a second at 4,000 sockets."""

import asyncio
import gc

from rummy5000.server.requests.limits import Sockets

LOOK_SECONDS = 5
LEAST_CLOSED = 200


def shorten_collections(sockets: Sockets) -> None:
    """This changes the whole process, so a server inside another program does not call it."""
    gc.freeze()  # what is loaded by now lives for ever
    # With -1, what survives one collection counts as old, and is not walked a second time.
    gc.set_threshold(2500, -1, 20_000)
    collect_after_leavers(sockets, sockets.closed)


def collect_after_leavers(sockets: Sockets, collected: int) -> None:
    """Only closed sockets leave garbage in cycles, so collect once they outnumber the open ones."""
    if sockets.closed - collected > max(sockets.count, LEAST_CLOSED):
        gc.collect()
        collected = sockets.closed
    asyncio.get_running_loop().call_later(LOOK_SECONDS, collect_after_leavers, sockets, collected)
