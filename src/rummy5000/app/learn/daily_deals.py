"""Daily deals in a store of logs, on a server or a phone.

A day is a log that belongs to nobody: its decks, then the scores of each round that the expert has
played. An attempt is an ordinary table. Both have ids that follow from the day, so whoever makes
one first wins, however many tabs or servers try.
"""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from pydantic import TypeAdapter

from rummy5000.app.application import Application, Service
from rummy5000.app.games.registry import Tables
from rummy5000.app.games.summary import Summary
from rummy5000.bots import expert_move
from rummy5000.engine.view import View
from rummy5000.learn import daily
from rummy5000.learn.daily import Deal
from rummy5000.ports.logs import Json, id_from
from rummy5000.ports.people import Person

KIND = "day"
OWNER = "the calendar"
# For one move of the expert's, which may queue behind reviews.
MOVE_SECONDS = 120

DEAL = TypeAdapter(Deal)


def read_deal(events: Sequence[Json]) -> Deal:
    first, *rounds = events
    return DEAL.validate_python({**first, "sheet": [each["scores"] for each in rounds]})


@dataclass(frozen=True)
class Attempt:
    """`scores` are the player's own, in each finished round."""

    table: str
    scores: list[int]
    finished: bool


class DailyDeals(Service):
    def __init__(self, app: Application) -> None:
        super().__init__(app)
        self._playing: dict[date, asyncio.Task[None]] = {}

    def today(self) -> date:
        return daily.day_at(self.host.now())

    async def start(self, me: Person) -> str:
        """The id of their one table for today, which is made if there is none."""
        day = self.today()
        if attempt := await self.attempt(day, me.ids):
            return attempt.table
        if await self.deal(day) is None:
            rng = self.host.chance(_day_id(day)) if self.host.shared else daily.from_the_date(day)
            events = [{"decks": daily.shuffle(rng)}]
            await self.logs.create(KIND, OWNER, events, log_id=_day_id(day))
        deal = await self.deal(day)
        assert deal is not None
        setup = daily.daily_table(day, deal, me.id, me.name)
        return await self.app[Tables].create(me.id, setup, _table_id(day, me.id))

    async def deal(self, day: date) -> Deal | None:
        """None until somebody has begun it."""
        events = await self.logs.read(_day_id(day))
        return read_deal(events) if events else None

    async def attempt(self, day: date, visitors: Iterable[str]) -> Attempt | None:
        """Someone who played it in several browsers is held to the first that they began."""
        found = [await self.logs.info(_table_id(day, visitor)) for visitor in visitors]
        if not (log := min(filter(None, found), key=lambda log: log.created_at, default=None)):
            return None
        return Attempt(log.id, [row[daily.SEAT] for row in Summary.of(log).scores], log.finished)

    def keep_playing(self, day: date, deal: Deal) -> None:
        """Set the expert to work. That can take a phone a minute, so nothing waits for it."""
        if (task := self._playing.get(day)) and task.done():
            self._playing.pop(day).result()  # a failure is told once, and then it starts again
        elif not deal.is_played and not task:
            self._playing[day] = self.app.spawn(self._play(day))

    async def _play(self, day: date) -> None:
        while (deal := await self.deal(day)) and not deal.is_played:
            scores = await daily.next_round(deal, self._expert)
            # If another server was quicker, its scores stand.
            await self.logs.append(_day_id(day), 1 + len(deal.sheet), [{"scores": scores}])
        del self._playing[day]

    async def _expert(self, view: View) -> str:
        """With a fixed seed and no time limit, so that a slow phone finds what a fast one does."""
        return await self.host.run(expert_move, view, 0, None, lane="study", seconds=MOVE_SECONDS)


def _day_id(day: date) -> str:
    return id_from(KIND, day.isoformat())


def _table_id(day: date, visitor: str) -> str:
    return id_from(KIND, day.isoformat(), visitor)
