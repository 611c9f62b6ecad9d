"""One timed stretch of play, and the check that all it was told had been saved."""

import asyncio
import functools
import itertools
import math
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.load.players import Party, Tally
from benchmarks.load.server import Server

from rummy5000.storage.store import Store
from rummy5000.table.model.events import Played, read_entry

ARRIVING_TOGETHER = 20
# The goal for one server.
SLOWEST_MS = 100
LEAST_PACE = 0.95
MOST_MEGABYTES = 1000


@dataclass(frozen=True)
class Trial:
    tables: int
    seconds: float
    interval: float
    moves: int
    waits: Sequence[float]
    faults: Counter[str]
    server_cpu: float
    generator_cpu: float
    megabytes: float

    def wait_ms(self, share: float) -> float:
        """The time within which this share of commands was answered."""
        if not self.waits:
            return math.inf
        return 1000 * sorted(self.waits)[math.ceil(share * len(self.waits)) - 1]

    @property
    def pace(self) -> float:
        """The share of the moves due that were made."""
        return self.moves / (self.tables * self.seconds / self.interval)

    @property
    def cpu_ms_per_move(self) -> float:
        return 1000 * self.server_cpu / max(self.moves, 1)

    @property
    def holds(self) -> bool:
        return (
            self.wait_ms(0.99) <= SLOWEST_MS
            and self.pace >= LEAST_PACE
            and self.megabytes < MOST_MEGABYTES
            and not self.faults
        )

    def columns(self) -> dict[str, str]:
        return {
            "moves/s": f"{self.moves / self.seconds:.0f}",
            "pace": f"{self.pace:.0%}",
            "commands": f"{len(self.waits)}",
            "p50 ms": f"{self.wait_ms(0.5):.1f}",
            "p99 ms": f"{self.wait_ms(0.99):.1f}",
            "max ms": f"{self.wait_ms(1):.0f}",
            "CPU ms/move": f"{self.cpu_ms_per_move:.2f}",
            "server CPU": f"{self.server_cpu / self.seconds:.0%}",
            "client CPU": f"{self.generator_cpu / self.seconds:.0%}",
            "peak MB": f"{self.megabytes:.0f}",
            "faults": ", ".join(f"{n} {fault}" for fault, n in self.faults.items()) or "0",
        }


async def arrive(comers: Iterable[Callable[[], Awaitable[Party]]]) -> list[Party]:
    door = asyncio.Semaphore(ARRIVING_TOGETHER)

    async def come(comer: Callable[[], Awaitable[Party]]) -> Party:
        async with door:
            return await comer()

    return await asyncio.gather(*map(come, comers))


async def start_tables(
    servers: Sequence[Server], count: int, bots: Sequence[str] = ()
) -> list[Party]:
    """All of a table's seats go to one server, as the proxy in docs/hosting.md sends them."""
    homes = itertools.islice(itertools.cycle(servers), count)
    return await arrive(functools.partial(Party.start, server, bots) for server in homes)


async def leave(parties: Iterable[Party]) -> None:
    await asyncio.gather(*(party.leave() for party in parties))


async def run_trial(
    servers: Sequence[Server], parties: Sequence[Party], seconds: float, interval: float
) -> Trial:
    """Two beats of warming up are not timed, but their faults count, as do late answers."""

    async def reading() -> tuple[float, float]:
        each = [await server.reading() for server in servers]
        return sum(one.cpu_seconds for one in each), sum(one.megabytes for one in each)

    tally = Tally()
    for party in parties:
        party.tally = tally
    playing = asyncio.gather(*(party.play(interval) for party in parties))
    await asyncio.sleep(2 * interval)

    readings = [await reading()]
    tally.waits, tally.moves = [], 0
    began, own_cpu = time.monotonic(), time.process_time()
    while (left := began + seconds - time.monotonic()) > 0:
        await asyncio.sleep(min(left, 5))
        readings.append(await reading())
    elapsed, own_cpu, moves = time.monotonic() - began, time.process_time() - own_cpu, tally.moves

    for party in parties:
        party.stop()
    await playing
    return Trial(
        tables=len(parties),
        seconds=elapsed,
        interval=interval,
        moves=moves,
        waits=tally.waits,
        faults=tally.faults.copy(),
        server_cpu=readings[-1][0] - readings[0][0],
        generator_cpu=own_cpu,
        megabytes=max(megabytes for _, megabytes in readings),
    )


async def tables_in_dispute(database: str | Path, parties: Iterable[Party]) -> int:
    """How many tables' logs hold anything but exactly the acknowledged moves, in order."""
    disputed = 0
    async with Store(database) as store:
        for party in parties:
            saved = [
                (event.seat, *event.moves)
                for stored in await store.logs.read(party.table)
                for event in read_entry(stored).events
                if isinstance(event, Played) and not event.by_bot
            ]
            disputed += saved != [(seat, move) for _, seat, move in sorted(party.acknowledged)]
    return disputed
