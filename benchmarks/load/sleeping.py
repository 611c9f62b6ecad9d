"""What slow games cost while they wait for someone's turn."""

import asyncio
import secrets
import shutil
import time
from pathlib import Path

from benchmarks.load.copies import copy_table
from benchmarks.load.measurements import Load, Report
from benchmarks.load.players import Party
from benchmarks.load.server import PATIENCE_SECONDS, Server, serving

FEW = 100
# The goal: the many may add this share of a core, and this much memory.
MOST_CPU, MOST_MEGABYTES = 0.005, 10


async def until_a_turn(server: Server, cookies: list[str]) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            for cookie in cookies:
                listed = await server.http.get("/api/tables", headers={"Cookie": cookie})
                if listed.json()["tables"][0]["your_turn"]:
                    return
            await asyncio.sleep(0.1)


async def watch(database: Path, seconds: float) -> tuple[float, float, int, float]:
    """At rest: a core's share, memory and tables held. Then the seconds for a new game to wake."""
    async with serving(database) as server:
        await server.reading()
        await asyncio.sleep(2)  # for what a server does once, as it starts
        before = await server.reading()
        await asyncio.sleep(seconds)
        after = await server.reading()

        cookie, began = f"rummy5000={secrets.token_hex(32)}", time.monotonic()
        form = {"pace": "slow", "bot": "medium", "dealer": "0"}
        await server.http.post("/new", data=form, headers={"Cookie": cookie})
        await until_a_turn(server, [cookie])
        woke = time.monotonic() - began
    return (after.cpu_seconds - before.cpu_seconds) / seconds, after.megabytes, after.tables, woke


async def sleeping(load: Load, games: int) -> bool:
    """Compare a server that has 100 slow games asleep with one that has many, both at once."""
    few, many = load.folder / "few.db", load.folder / "many.db"
    async with serving(few) as server:
        party = await Party.start(server)
        # With a limit, every game has a time in the index.
        await party.players[0].send("configure", slow=True, turn_days=7)
        await party.leave()
        await until_a_turn(server, list(party.cookies))
    copy_table(few, party.table, FEW - 1)
    shutil.copy(few, many)
    copy_table(many, party.table, games - FEW)

    small, large = await asyncio.gather(*(watch(each, load.seconds) for each in (few, many)))
    report = Report()
    for count, (cpu, megabytes, tables, woke) in ((FEW, small), (games, large)):
        report.row(
            {
                "sleeping games": f"{count:,}",
                "of a core": f"{cpu:.2%}",
                "MB": f"{megabytes:.0f}",
                "in memory": f"{tables}",
                "a new game wakes in": f"{woke:.1f} s",
            }
        )
    return large[0] - small[0] < MOST_CPU and large[1] - small[1] < MOST_MEGABYTES and not large[2]
