"""A table as it is listed."""

from dataclasses import asdict
from typing import Any

from rummy5000.table.model.setup import starting_totals
from rummy5000.table.model.state import Table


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


def summary_differs(before: Table, after: Table) -> bool:
    return (
        before.seats is not after.seats
        or before.rules is not after.rules
        or before.shuffle is not after.shuffle
        or before.scores is not after.scores
        or before.over != after.over
        or before.settings is not after.settings
    )
