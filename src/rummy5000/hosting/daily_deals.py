"""Daily deals in a store of logs, on a server or a phone.

A day is a log that belongs to nobody: its decks, then the scores of each round that the expert has
played. An attempt is an ordinary table. Both have ids that follow from the day, so whoever makes
one first wins, however many tabs or servers try.
"""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import Any

from pydantic import TypeAdapter

from rummy5000.engine.view import View
from rummy5000.learn import daily
from rummy5000.learn.daily import Deal
from rummy5000.stored_logs import Conflict, Json, LogInfo, LogStore, id_from
from rummy5000.table.model.setup import Setup
from rummy5000.words import ExplainedError, t

KIND = "day"
OWNER = "the calendar"
DEAL = TypeAdapter(Deal)


def today() -> date:
    return daily.day_at(time.time())


def read_deal(events: Sequence[Json]) -> Deal:
    first, *rounds = events
    return DEAL.validate_python({**first, "sheet": [each["scores"] for each in rounds]})


class NoAttempt(ExplainedError, LookupError):
    def __init__(self) -> None:
        super().__init__(t("You did not play that day’s deal."))


@dataclass(frozen=True)
class Attempt:
    """`scores` are the player's own, in each finished round."""

    table: str
    scores: list[int]
    finished: bool
    begun: float

    @classmethod
    def of(cls, log: LogInfo) -> "Attempt":
        scores = [row[daily.SEAT] for row in log.summary["scores"]]
        return cls(log.id, scores, log.finished, log.created_at)


class DailyDeals:
    def __init__(
        self,
        logs: LogStore,
        open_table: Callable[[str, Setup, str], Awaitable[str]],
        shuffler: Callable[[date], Random],
        expert: Callable[[View], Awaitable[str]],
    ) -> None:
        self._logs = logs
        self._open_table = open_table
        self._shuffler = shuffler
        self._expert = expert
        self._playing: dict[date, asyncio.Task[None]] = {}

    async def aclose(self) -> None:
        for task in self._playing.values():
            task.cancel()
        await asyncio.gather(*self._playing.values(), return_exceptions=True)

    async def start(self, visitor: str, name: str | None) -> str:
        """The id of the visitor's one table for today, which is made if there is none."""
        day = today()
        if await self.deal(day) is None:
            decks = daily.shuffle(self._shuffler(day))
            with contextlib.suppress(Conflict):
                await self._logs.create(KIND, OWNER, [{"decks": decks}], log_id=_day_id(day))
        deal, table_id = await self.deal(day), _table_id(day, visitor)
        assert deal is not None
        with contextlib.suppress(Conflict):
            await self._open_table(visitor, daily.daily_table(day, deal, visitor, name), table_id)
        return table_id

    async def deal(self, day: date) -> Deal | None:
        """None until somebody has begun it."""
        events = await self._logs.read(_day_id(day))
        return read_deal(events) if events else None

    async def attempt(self, day: date, visitors: Iterable[str]) -> Attempt | None:
        """Someone who has been several visitors is held to the first that they began."""
        found = [await self._logs.info(_table_id(day, visitor)) for visitor in visitors]
        attempts = (Attempt.of(log) for log in found if log)
        return min(attempts, key=lambda attempt: attempt.begun, default=None)

    async def page(self, visitor: str, asked: str | None = None) -> dict[str, Any]:
        """What pages/daily/daily.html is handed. An earlier day has only its result."""
        now = today()
        day = now if asked is None else _read_day(asked)
        attempt = await self.attempt(day, [visitor])
        if attempt is None and day != now:
            raise NoAttempt
        turns = daily.end_of(now)
        return {
            "day": day,
            "is_today": day == now,
            "attempt": attempt,
            "turns": turns.isoformat(),
            "seconds_left": round(turns.timestamp() - time.time()),
        }

    async def scorecard(self, visitor: str, asked: str) -> dict[str, Any]:
        """The visitor's finished rounds, and the expert's of those, as far as it has got.

        Asking sets the expert to work. That can take a phone a minute, so nothing waits for it.
        """
        day = _read_day(asked)
        attempt, deal = await self.attempt(day, [visitor]), await self.deal(day)
        if attempt is None or deal is None:
            raise NoAttempt
        if (task := self._playing.get(day)) and task.done():
            self._playing.pop(day).result()  # a failure is told once, and then it starts again
        elif not deal.is_played and not task:
            self._playing[day] = asyncio.create_task(self._play(day))
        expert = deal.expert[: len(attempt.scores)]
        return {"you": attempt.scores, "expert": expert}

    async def _play(self, day: date) -> None:
        while (deal := await self.deal(day)) and not deal.is_played:
            scores = await daily.next_round(deal, self._expert)
            with contextlib.suppress(Conflict):  # another server was quicker
                await self._logs.append(_day_id(day), 1 + len(deal.sheet), [{"scores": scores}])
        del self._playing[day]


def _read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise NoAttempt from None


def _day_id(day: date) -> str:
    return id_from(KIND, day.isoformat())


def _table_id(day: date, visitor: str) -> str:
    return id_from(KIND, day.isoformat(), visitor)
