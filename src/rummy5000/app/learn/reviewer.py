"""Shares a review among workers, and remembers what they found."""

import asyncio
import hashlib
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Mapping
from itertools import islice
from typing import Any, TypeVar

from cachetools import LRUCache

from rummy5000.learn.review.findings import Findings, review_seat
from rummy5000.records.game_file import GameRecord

# Far more than one seat's round needs, even uncompiled and behind every table's bots.
JOB_SECONDS = 600
REMEMBERED = 4000

T = TypeVar("T")
Found = tuple[int, int, Findings]  # a round's number, a seat, and its findings


class Reviewer:
    def __init__(self, run: Callable[..., Awaitable[Any]], workers: int) -> None:
        self._run = run
        self._workers = workers
        self._known: LRUCache[bytes, Any] = LRUCache(REMEMBERED)

    async def review(
        self, rounds: Mapping[int, GameRecord], seats: Iterable[int]
    ) -> AsyncGenerator[Found, None]:
        """Findings as they come, a seat at a time. `rounds` are single rounds, by number.

        It asks for no more at once than there are workers, so that reviews take turns.
        """
        jobs = ((number, single, seat) for seat in seats for number, single in rounds.items())
        running: set[asyncio.Task[Found]] = set()
        try:
            while True:
                due = islice(jobs, self._workers - len(running))
                running |= {asyncio.create_task(self._find(*job)) for job in due}
                if not running:
                    return
                ended, _ = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
                for task in ended:
                    running.remove(task)
                    yield task.result()
        finally:
            for task in running:
                task.cancel()

    async def work(self, job: Callable[[GameRecord, int], T], single: GameRecord, seat: int) -> T:
        """Something about one seat's round."""
        key = hashlib.sha256(repr((job.__name__, single, seat)).encode()).digest()
        found: T | None = self._known.get(key)
        if found is None:
            found = self._known[key] = await self._run(job, single, seat)
        return found

    async def _find(self, number: int, single: GameRecord, seat: int) -> Found:
        return number, seat, await self.work(review_seat, single, seat)
