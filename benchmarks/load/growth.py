"""What a page costs a visitor with much behind them, beside one with little."""

import asyncio
import contextlib
import sqlite3
import statistics
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.load.copies import copy_table
from benchmarks.load.measurements import Load, Report, play_through
from benchmarks.load.players import Party
from benchmarks.load.server import Server, serving

from rummy5000.app.games.tidying import RECEIPTS_KEPT, tidy
from rummy5000.storage.store import Store

USUAL = 20
TIMES = 100
MOST_GROWTH = 2
STORED_ROUNDS, STORED_COPIES, MOST_KILOBYTES = 13, 200, 40


async def played(server: Server, rounds: int, *, finished: bool) -> Party:
    party = await Party.start(server)
    await play_through(party, rounds)
    if finished:
        await party.finish()
    await party.leave()
    return party


async def median_ms(server: Server, requests: Sequence[tuple[Party, str]]) -> list[float]:
    """The requests take turns, so that whatever else the machine does falls on all alike."""
    waits: list[list[float]] = [[] for _ in requests]
    for _ in range(TIMES):
        for (party, path), kept in zip(requests, waits, strict=True):
            began = time.perf_counter()
            (await server.http.get(path, headers={"Cookie": party.cookies[0]})).raise_for_status()
            kept.append(time.perf_counter() - began)
        await asyncio.sleep(0.01)  # to stay within the limit on requests
    return [1000 * statistics.median(kept) for kept in waits]


def size_of(database: Path) -> int:
    with contextlib.closing(sqlite3.connect(database)) as connection:
        connection.execute("VACUUM")
    return database.stat().st_size


async def growth(load: Load, games: int, late_round: int) -> bool:
    """Compare the history, the first page and a replay at their usual size and at a great one."""
    database = load.folder / "growth.db"
    async with serving(database) as server:
        stored, short, long, *visitors = await asyncio.gather(
            played(server, min(STORED_ROUNDS, late_round), finished=True),
            played(server, min(USUAL, late_round), finished=True),
            played(server, late_round, finished=True),
            *(played(server, 1, finished=finished) for finished in (True, True, False, False)),
        )
    async with Store(database) as store:
        await tidy(store, time.time() + RECEIPTS_KEPT)
    before = size_of(database)
    copy_table(database, stored.table, STORED_COPIES)
    kilobytes = (size_of(database) - before) / STORED_COPIES / 1000
    for party, count in zip(visitors, (USUAL, games) * 2, strict=True):
        copy_table(database, party.table, count - 1, same_members=True)

    cases = {
        f"history, {games} games": [(party, "/history") for party in visitors[:2]],
        f"first page, {games} games": [(party, "/") for party in visitors[2:]],
        f"replay, {late_round} rounds": [(p, f"/t/{p.table}/rounds/1") for p in (short, long)],
    }
    report, ratios = Report(), []
    async with serving(database) as server:
        for name, requests in cases.items():
            usual, great = await median_ms(server, requests)
            ratios.append(great / usual)
            times = {f"ms at {USUAL}": f"{usual:.1f}", "ms at scale": f"{great:.1f}"}
            report.row({"work".rjust(24): name, **times, "ratio": f"{ratios[-1]:.2f}"})
    print(f"\nA finished game of {min(STORED_ROUNDS, late_round)} rounds takes {kilobytes:.1f} KB.")
    return max(ratios) <= MOST_GROWTH and kilobytes <= MOST_KILOBYTES
