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
        "names": table.names,
        "bots": [seat.bot for seat in table.seats],
        "visitors": [seat.visitor for seat in table.seats],
        "totals": table.totals or starting_totals(table.seats, table.setup.carried),
        "scores": table.scores,
        "round": table.shuffle.number if table.shuffle else 0,
        "target": table.rules.target,
        "winner": table.winner,
        "slow": table.settings.slow,
        "turn": table.awaited_turn,
        **{key: value for key, value in rarer_keys(table).items() if value},
    }


def rarer_keys(table: Table) -> dict[str, Any]:
    seated = table.setup.seats if table.phase == "lobby" and table.mode.notifies else ()
    return {
        "former": [asdict(each) for each in table.former],
        "companions": [number for number, seat in enumerate(table.seats) if seat.companion],
        "reclaimed": table.reclaimed,
        "daily": table.setup.day,
        "scorepad": table.scorepad,
        "asked": sorted(asked_at(table)),
        "invited": [seat.visitor for seat in seated if seat.visitor not in (None, table.owner)],
    }


def asked_at(table: Table) -> set[str]:
    """Those whose answer a slow game waits for. In a live one, only those present are asked."""
    return {
        visitor
        for request in (table.requests if table.mode.notifies else ())
        for visitor in ({table.owner} if request.kind == "take_seat" else request.asked)
        if visitor in table.reachable and visitor not in request.consents
    }


def summary_differs(before: Table, after: Table) -> bool:
    return (
        before.seats is not after.seats
        or before.rules is not after.rules
        or before.shuffle is not after.shuffle
        or before.scores is not after.scores
        or before.requests is not after.requests
        or before.over != after.over
        or before.settings is not after.settings
    )
