"""The daily deal: its day, its cards and its table, and the expert's play of the same seat."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from random import Random

from rummy5000.bots import create_bot
from rummy5000.engine.deal import shuffled_deck
from rummy5000.engine.round import Round
from rummy5000.engine.rules import Rules
from rummy5000.engine.view import View
from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.model.names import YOU
from rummy5000.table.model.setup import Daily, Seat, Settings, Setup, seat_bots
from rummy5000.table.model.state import Table
from rummy5000.table.tutor import Guide
from rummy5000.words import t

RULES = Rules(rounds=3)
# This level uses neither chance nor a clock, so the same play always gets the same answer.
BOTS = ("medium", "medium")
PLAYERS = 1 + len(BOTS)
SEAT = 0
# The player leads the first round, and deals the second.
DEALERS = (2, 0, 1)

Deck = tuple[str, ...]


@dataclass(frozen=True)
class Deal:
    """`sheet` has every seat's score in each round that the expert has played so far."""

    decks: tuple[Deck, ...]
    sheet: tuple[tuple[int, ...], ...] = ()

    @property
    def expert(self) -> list[int]:
        return [scores[SEAT] for scores in self.sheet]

    @property
    def is_played(self) -> bool:
        return len(self.sheet) == len(self.decks)


def day_at(seconds: float) -> date:
    """The day turns at midnight UTC, so that a family in several countries has the same one."""
    return datetime.fromtimestamp(seconds, UTC).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)


def shuffle(rng: Random) -> tuple[Deck, ...]:
    return tuple(tuple(shuffled_deck(RULES, PLAYERS, dealer, rng)) for dealer in DEALERS)


def from_the_date(day: date) -> Random:
    """For phones that have no server to agree on a shuffle."""
    return Random(f"5000 Rummy {day}")


def daily_table(day: date, deal: Deal, visitor: str, name: str | None) -> Setup:
    return Setup(
        seats=seat_bots([Seat(name or YOU, visitor)], BOTS),
        kind=Daily(day.isoformat()),
        rules=RULES,
        settings=Settings(calls="relaxed", hints=False),
        first_dealer=DEALERS[0],
        decks=deal.decks,
    )


class DailyGuide(Guide):
    """Everyone plays it out alone, once, on the same terms."""

    def check_command(self, table: Table, command: commands.Request) -> None:
        match command:
            case commands.Undo():
                reason = t("The daily deal has no undo.")
            case commands.StandIn() | commands.RequestFinish():
                reason = t("In the daily deal you play all three rounds yourself.")
            case commands.Configure() if command.model_fields_set - {"type", "id", "speed"}:
                reason = t("In the daily deal only the speed can be changed.")
            case commands.Rematch():
                reason = t("The daily deal has one attempt. There is a new deal every day.")
            case _:
                return
        raise Refusal("not_allowed", reason)


async def next_round(deal: Deal, expert: Callable[[View], Awaitable[str]]) -> Sequence[int]:
    """The scores of the first round that the expert has yet to play."""
    done = len(deal.sheet)
    totals = [sum(scores[seat] for scores in deal.sheet) for seat in range(PLAYERS)]
    round_ = Round(PLAYERS, DEALERS[done], deal.decks[done], RULES, totals, done + 1)
    while (seat := round_.to_move) is not None:
        view = round_.view(seat)
        round_.play(await expert(view) if seat == SEAT else create_bot(BOTS[seat - 1]).choose(view))
    return round_.scores()
