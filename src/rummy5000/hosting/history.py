"""A table as it is listed, and its finished rounds as a game record."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from rummy5000.engine.deal import cut
from rummy5000.records.game_file import (
    Commitment,
    GameRecord,
    Mark,
    MoveRecord,
    Player,
    RoundRecord,
    commit_to_deck,
)
from rummy5000.storage import LogInfo
from rummy5000.table.model import events
from rummy5000.table.model.events import Entry
from rummy5000.table.model.setup import starting_totals
from rummy5000.table.model.state import Table


@dataclass(frozen=True, slots=True)
class Summary:
    """One of a visitor's tables. `scores` has a row for each finished round."""

    id: str
    status: Literal["lobby", "playing", "finished"]
    friends: bool
    names: list[str]
    bots: list[str | None]
    totals: list[int]
    scores: list[list[int]]
    seat: int
    round: int
    target: int
    winner: int | None
    updated: int


def write_summary(table: Table) -> dict[str, Any]:
    """What is stored beside the log, so that a list of tables needs none of them folded."""
    return {
        "status": {"lobby": "lobby", "over": "finished"}.get(table.phase, "playing"),
        "friends": table.setup.friends,
        "names": [seat.name for seat in table.seats],
        "bots": [seat.bot for seat in table.seats],
        "visitors": [seat.visitor for seat in table.seats],
        "totals": table.totals or starting_totals(table.seats, table.setup.carried),
        "scores": table.scores,
        "round": table.shuffle.number if table.shuffle else 0,
        "target": table.rules.target,
        "winner": table.winner,
    }


def summary_differs(before: Table, after: Table) -> bool:
    return (
        before.seats is not after.seats
        or before.rules is not after.rules
        or before.shuffle is not after.shuffle
        or before.scores is not after.scores
        or before.over != after.over
    )


def read_summary(info: LogInfo, visitor: str) -> Summary:
    stored = {key: value for key, value in info.summary.items() if key in Summary.__slots__}
    seat = info.summary["visitors"].index(visitor)
    return Summary(id=info.id, seat=seat, updated=round(info.updated_at * 1000), **stored)


def game_record(table: Table, entries: Iterable[Entry]) -> GameRecord:
    """The finished rounds as they stood in the end, with all that was undone left out."""
    deals: list[RoundRecord] = []
    commands: list[list[list[MoveRecord]]] = []  # for each round, the moves of each command
    shuffle = None

    def mark(seat: int, by_bot: bool) -> Mark | None:
        return "stand-in" if by_bot and table.seats[seat].bot is None else None

    for event in (event for entry in entries for event in entry.events):
        match event:
            case events.Shuffled():
                shuffle = event
            case events.Dealt(place) if shuffle:
                deals.append(deal_record(shuffle, place))
                commands.append([])
            case events.Played(seat, moves, by_bot):
                commands[-1].append([MoveRecord(seat, move, mark(seat, by_bot)) for move in moves])
            case events.Undone():
                commands[-1].pop()
            case events.WindowClosed(replies):
                commands[-1].append(
                    [
                        MoveRecord(
                            r.seat, r.move, "lost-race" if r.lost_race else mark(r.seat, r.by_bot)
                        )
                        for r in replies
                    ]
                )

    # The round in play has no scores, so it stops here.
    rounds = tuple(
        replace(deal, moves=tuple(move for moves in played for move in moves), scores=scores)
        for deal, played, scores in zip(deals, commands, table.scores, strict=False)
    )
    return GameRecord(
        players=tuple(Player(seat.name, seat.bot) for seat in table.seats),
        rules=table.rules,
        rounds=rounds,
        starting_totals=table.start if any(table.start) else None,
        agreed_finish=table.agreed,
    )


def deal_record(shuffle: events.Shuffled, place: int) -> RoundRecord:
    if shuffle.salt is None:
        return RoundRecord(shuffle.dealer, shuffle.deck)
    commitment = Commitment(shuffle.salt, commit_to_deck(shuffle.deck, shuffle.salt), place)
    return RoundRecord(shuffle.dealer, tuple(cut(shuffle.deck, place)), commitment=commitment)
