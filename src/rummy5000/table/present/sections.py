"""The parts of the protocol's state that are the same for everyone, as plain JSON data.

All but `result` are built from a watcher's view of the round, so none can hold a hidden card.
"""

from functools import lru_cache
from typing import Any

from rummy5000.engine.deal import deal_count
from rummy5000.engine.rules import Rules
from rummy5000.engine.rules.house_rules import differences, preset_of
from rummy5000.engine.view import MeldView, TableCard, View
from rummy5000.records.rules_link import rules_link
from rummy5000.table.model.setup import starting_totals
from rummy5000.table.model.state import Moment, Table
from rummy5000.table.timing import Deadline

Json = dict[str, Any]


@lru_cache(maxsize=256)
def rules(rules: Rules) -> Json:
    return {
        "preset": preset_of(rules),
        "target": rules.target,
        "changes": rules.changes(),
        "words": differences(rules),
        "link": rules_link(rules),
    }


def settings(table: Table) -> Json:
    chosen = table.settings
    return {
        "calls": chosen.calls,
        "call_seconds": chosen.call_seconds,
        "turn_seconds": chosen.turn_seconds,
        "speed": chosen.speed,
        "hints": chosen.hints,
    }


def seats(table: Table, moment: Moment) -> list[Json]:
    host, between_rounds = table.host(moment), table.phase == "result"
    return [
        {
            "name": seat.name,
            "bot": seat.bot,
            "host": seat.visitor == host,
            "away": table.is_away(number, moment),
            "stand_in": seat.stand_in,
            "ready": between_rounds and (seat.bot is not None or number in table.ready),
        }
        for number, seat in enumerate(table.seats)
    ]


def sheet(table: Table) -> Json:
    start = table.start or starting_totals(table.seats, table.setup.carried)
    carried = [{"name": name, "total": total} for name, total in table.setup.carried]
    return {
        "start": start,
        "rounds": table.scores,
        "totals": table.totals or start,
        "carried": carried,
    }


def countdown(deadline: Deadline | None) -> Json:
    return {"ends": deadline and deadline.ends, "ms": deadline and deadline.ms}


def round_(table: Table) -> Json | None:
    if table.play is None or table.shuffle is None:
        return None
    return {
        "number": table.shuffle.number,
        **deal(table.play.seen),
        "hash": table.shuffle.hash,
        "cut": table.play.cut or None,
        "cutter": table.cutter,
    }


def deal(seen: View) -> Json:
    return {
        "dealer": seen.dealer,
        "wild_ranks": seen.wild_ranks,
        "upcards": [{"card": card, "count": deal_count(card, seen.rules)} for card in seen.upcards],
        "extra_card": seen.extra_card,
    }


def board(table: Table) -> Json | None:
    return None if table.play is None else cards_in_play(table.play.seen, table.turn)


def cards_in_play(seen: View, turn: int | None) -> Json:
    in_turn = turn is not None
    return {
        "turn": turn,
        "step": seen.phase if in_turn else None,
        "stock": seen.stock,
        "stock_low": seen.stock <= max(seen.players, 4),
        "pile": seen.pile,
        "cards": seen.hand_sizes,
        "points": seen.points,
        "floating": [seat for seat in range(seen.players) if seen.floating(seat)],
        "debts": seen.debts,
        # In a window the engine has counted the turn as idle only if the discard fits nothing.
        "stalled": in_turn and seen.stalled,
    }


def meld(meld: MeldView) -> Json:
    return {"number": meld.number, "kind": meld.kind, "cards": [laid(card) for card in meld.cards]}


def laid(card: TableCard) -> Json:
    shown: Json = {"card": card.card, "owner": card.owner, "points": card.points}
    if card.wild:
        shown["as"] = card.stands_for
    return shown


def result(table: Table) -> Json | None:
    """Every hand and the whole deck, and so nothing at all until the round is over."""
    play, shuffle = table.play, table.shuffle
    if play is None or shuffle is None or not play.seen.over:
        return None
    lines = [
        {
            "table": [{"card": card.card, "points": card.points} for card in line.table],
            "table_points": line.table_points,
            "hand": [{"card": card, "points": play.seen.value(card)} for card in line.hand],
            "hand_points": sum(play.seen.value(card) for card in line.hand),
            "bonus": line.bonus,
            "penalty": line.penalty,
            "score": line.score,
            "total": total,
        }
        for line, total in zip(play.round.result(), table.totals, strict=True)
    ]
    proof = {
        "hash": shuffle.hash,
        "salt": shuffle.salt,
        "deck": shuffle.deck,
        "cut": play.cut,
        "cutter": table.cutter,
    }
    return {
        "window": table.position,
        "number": shuffle.number,
        "went_out": play.seen.went_out,
        "seats": lines,
        "proof": proof if shuffle.salt else None,
    }
