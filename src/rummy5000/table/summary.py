"""A table as it is listed."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal, Protocol

from rummy5000.table.model.setup import Seat, starting_totals
from rummy5000.table.model.state import Former, Table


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
    slow: bool = False
    your_turn: bool = False


def write_summary(table: Table) -> dict[str, Any]:
    """What is stored beside the log, so that a list of tables needs none of them folded."""
    return {
        "status": {"lobby": "lobby", "over": "finished"}.get(table.phase, "playing"),
        "friends": table.setup.with_friends,
        "names": [seat.name for seat in table.seats],
        "bots": [seat.bot for seat in table.seats],
        "visitors": [seat.visitor for seat in table.seats],
        "totals": table.totals or starting_totals(table.seats, table.setup.carried),
        "scores": table.scores,
        "round": table.shuffle.number if table.shuffle else 0,
        "target": table.rules.target,
        "winner": table.winner,
        "slow": table.settings.slow,
        "turn": table.awaited_turn,
        **write_holders(table),
        **({"daily": table.setup.day} if table.setup.day else {}),
    }


def write_holders(table: Table) -> dict[str, Any]:
    """Keys that few tables need, and the rest leave out."""
    companions = [number for number, seat in enumerate(table.seats) if seat.companion]
    keys = {"former": [asdict(each) for each in table.former], "companions": companions}
    return {key: value for key, value in keys.items() if value}


def read_holders(summary: Mapping[str, Any]) -> tuple[list[Seat], list[Former]]:
    """Who sits at the table now, and who did before."""
    columns = zip(summary["names"], summary["visitors"], summary["bots"], strict=True)
    seats = [
        Seat(name, visitor, bot, companion=number in summary.get("companions", ()))
        for number, (name, visitor, bot) in enumerate(columns)
    ]
    former = [
        Former(each["seat"], each["rounds"], Seat(**each["holder"]))
        for each in summary.get("former", ())
    ]
    return seats, former


def summary_differs(before: Table, after: Table) -> bool:
    return (
        before.seats is not after.seats
        or before.rules is not after.rules
        or before.shuffle is not after.shuffle
        or before.scores is not after.scores
        or before.over != after.over
        or before.settings is not after.settings
    )


class StoredSummary(Protocol):
    """What a store knows of a log without reading it. `updated_at` is in seconds."""

    @property
    def id(self) -> str: ...

    @property
    def summary(self) -> dict[str, Any]: ...

    @property
    def updated_at(self) -> float: ...


def is_turn_of(summary: Mapping[str, Any], visitor: str) -> bool:
    """A summary from before turns were stored says no, until the table's next turn."""
    turn = summary.get("turn")
    return turn is not None and summary["visitors"][turn] == visitor


def read_summary(info: StoredSummary, visitor: str) -> Summary:
    stored = {key: value for key, value in info.summary.items() if key in Summary.__slots__}
    seat = info.summary["visitors"].index(visitor)
    stored["your_turn"] = is_turn_of(info.summary, visitor)
    return Summary(id=info.id, seat=seat, updated=round(info.updated_at * 1000), **stored)
