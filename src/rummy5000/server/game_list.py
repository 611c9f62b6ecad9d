"""A table or a scorepad as a line in a list of games."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from rummy5000.hosting import table_logs
from rummy5000.scorepad import keeping
from rummy5000.storage import LogInfo, Store
from rummy5000.table.summary import Summary, read_summary

MINUTE, HOUR, DAY = 60, 3600, 86400
SPANS = {
    "year": 365 * DAY,
    "month": 30 * DAY,
    "week": 7 * DAY,
    "day": DAY,
    "hour": HOUR,
    "minute": MINUTE,
}


@dataclass(frozen=True)
class ListedPlayer:
    seat: int
    name: str
    total: int
    won: bool


@dataclass(frozen=True)
class ListedGame:
    """`players` has the leader first, and `rounds` counts those that are finished."""

    link: str
    on_paper: bool
    shared: bool
    yours_alone: bool
    title: str
    standing: str
    players: list[ListedPlayer]
    rounds: int
    target: int
    finished: bool
    updated: float

    @property
    def when(self) -> str:
        return ago(time.time() - self.updated)

    @property
    def finish_line(self) -> int:
        return max([self.target, *(player.total for player in self.players)])


async def games_of(store: Store, visitor: str, finished: bool | None = None) -> list[ListedGame]:
    """A visitor's tables and scorepads, the latest played first."""
    logs = await store.logs.of_visitor(visitor, finished=finished)
    return [game for log in logs if (game := listed(log, visitor))]


def listed(log: LogInfo, visitor: str) -> ListedGame | None:
    """A lesson is not listed."""
    if log.kind == keeping.KIND:
        return listed_pad(log)
    if log.kind == table_logs.KIND:
        return listed_table(read_summary(log, visitor), owned=log.owner == visitor)
    return None


def listed_table(table: Summary, *, owned: bool) -> ListedGame:
    others = [name for seat, name in enumerate(table.names) if seat != table.seat]
    players = ranked(table.names, table.totals, table.winner)
    finished, rounds = table.status == "finished", len(table.scores)
    company = "With" if table.friends else "Against"
    return ListedGame(
        link=f"/t/{table.id}",
        on_paper=False,
        shared=table.friends,
        yours_alone=owned and table.bots.count(None) == 1,
        title=f"{company} {in_a_row(others)}" if others else "Your table for friends",
        standing=(
            "Not dealt yet"
            if table.status == "lobby"
            else standing(players, rounds, finished, table.seat)
        ),
        players=players,
        rounds=rounds,
        target=table.target,
        finished=finished,
        updated=table.updated / 1000,
    )


def listed_pad(log: LogInfo) -> ListedGame:
    pad = log.summary
    players = ranked(pad["names"], pad["totals"], pad["winner"])
    return ListedGame(
        link=f"/scorepad/{log.id}",
        on_paper=True,
        shared=False,
        yours_alone=False,
        title=f"Real cards: {in_a_row(pad['names'])}",
        standing=standing(players, pad["rounds"], log.finished, you=None),
        players=players,
        rounds=pad["rounds"],
        target=pad["target"],
        finished=log.finished,
        updated=log.updated_at,
    )


def ranked(names: Sequence[str], totals: Sequence[int], winner: int | None) -> list[ListedPlayer]:
    players = [
        ListedPlayer(seat, name, total, won=seat == winner)
        for seat, (name, total) in enumerate(zip(names, totals, strict=False))
    ]
    return sorted(players, key=lambda player: -player.total)


def standing(players: list[ListedPlayer], rounds: int, finished: bool, you: int | None) -> str:
    first, second = players[:2]
    who = "You" if first.seat == you else first.name
    if finished:
        return f"{who} won with {first.total:,}" if first.won else f"A tie at {first.total:,}"
    if first.total == second.total:
        return f"Round {rounds + 1}"
    return f"Round {rounds + 1} · {'you lead' if first.seat == you else f'{who} leads'}"


def in_a_row(names: Sequence[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last


def ago(seconds: float) -> str:
    """Spans rather than dates, which would need the visitor's time zone."""
    for unit, length in SPANS.items():
        if (count := int(seconds // length)) >= 1:
            return f"{count} {unit}{'s' * (count > 1)} ago"
    return "just now"
