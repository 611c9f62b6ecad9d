"""The parts of the protocol's state that are the same for everyone.

All but `result` are built from a watcher's view of the round, so none can hold a hidden card.
"""

from dataclasses import asdict
from functools import lru_cache
from typing import cast

from rummy5000.engine.deal import deal_count
from rummy5000.engine.rules import Rules
from rummy5000.engine.rules.house_rules import differences, preset_of, rules_title
from rummy5000.engine.view import MeldView, TableCard, View
from rummy5000.protocol import state as wire
from rummy5000.records.rules_link import rules_link
from rummy5000.table.decide.waiting import patience_ends, waited_for
from rummy5000.table.model.names import DEFAULT_NAMES, shown_name
from rummy5000.table.model.setup import Lesson, Practice, Settings, starting_totals
from rummy5000.table.model.state import Moment, Shuffle, Table, TableMessage
from rummy5000.table.timing import Deadline
from rummy5000.words import t


@lru_cache(maxsize=256)
def rules(rules: Rules, name: str) -> wire.HouseRules:
    return {
        "preset": preset_of(rules),
        "name": name,
        "title": t("{rules}, to {target}", rules=name or rules_title(rules), target=rules.target),
        "target": rules.target,
        "changes": rules.changes(),
        "words": differences(rules),
        "link": rules_link(rules, name),
    }


def about(table: Table, table_id: str, code: str | None) -> wire.Table:
    kind, friends = table.setup.kind, table.setup.with_friends
    return {
        "id": table_id,
        "code": code if friends and not table.over else None,
        "friends": friends,
        "lesson": kind.name if isinstance(kind, Lesson) else None,
        "practice": kind.back if isinstance(kind, Practice) else None,
        "first_scores": kind.scores if isinstance(kind, Practice) else None,
        "daily": table.setup.day,
        "first_dealer": table.first_dealer,
        "rematch": table.rematch,
    }


@lru_cache(maxsize=256)
def settings(chosen: Settings, calls: wire.Calls) -> wire.Settings:
    return cast(wire.Settings, asdict(chosen) | {"calls": calls})


def seats(table: Table, moment: Moment) -> list[wire.Seat]:
    host, between_rounds = table.host(moment), table.phase == "result"
    return [
        {
            "name": table.name(number),
            "unnamed": seat.name in DEFAULT_NAMES,
            "bot": seat.bot,
            "program": seat.program,
            "shares_with": table.seat_of(seat.visitor) if seat.visitor and seat.companion else None,
            "host": seat.visitor == host and not seat.companion,
            "owner": seat.visitor == table.owner and not seat.companion,
            "away": table.is_away(number, moment),
            "stand_in": seat.stand_in,
            "ready": between_rounds and (seat.bot is not None or number in table.ready),
        }
        for number, seat in enumerate(table.seats)
    ]


def waiting(table: Table, moment: Moment) -> wire.Waiting | None:
    awaited = waited_for(table, moment)
    return {"seats": awaited, "ends": patience_ends(table, moment)} if awaited else None


def messages(table: Table) -> list[wire.TableMessage]:
    def shown(said: TableMessage) -> wire.TableMessage:
        seat = table.seat_of(said.visitor)
        name = shown_name(said.name) if seat is None else table.name(seat)
        return {"n": said.id, "time": said.time, "seat": seat, "name": name, "text": said.text}

    return [shown(said) for said in table.messages] if table.settings.messages else []


def sheet(table: Table) -> wire.Sheet:
    start = table.start or starting_totals(table.seats, table.setup.carried)
    return {
        "start": start,
        "rounds": table.scores,
        "totals": table.totals or start,
        "carried": [{"name": name, "total": total} for name, total in table.setup.carried],
        "earlier": table.setup.earlier,
    }


def countdown(deadline: Deadline | None) -> wire.Countdown:
    return {"ends": deadline.ends, "ms": deadline.ms} if deadline else {"ends": None, "ms": None}


def round_(table: Table) -> wire.Round | None:
    if table.play is None or table.shuffle is None:
        return None
    return {
        "number": table.shuffle.number,
        **deal(table.play.seen),
        "hash": table.shuffle.hash,
        "cut": table.play.cut or None,
        "cutter": table.cutter,
    }


def deal(seen: View) -> wire.Deal:
    return {
        "dealer": seen.dealer,
        "wild_ranks": seen.wild_ranks,
        "upcards": [{"card": card, "count": deal_count(card, seen.rules)} for card in seen.upcards],
        "extra_card": seen.extra_card,
    }


def board(table: Table) -> wire.Position | None:
    return None if table.play is None else cards_in_play(table.play.seen, table.turn)


def cards_in_play(seen: View, turn: int | None) -> wire.Position:
    in_turn = turn is not None
    return {
        "turn": turn,
        "step": cast(wire.Step, seen.phase) if in_turn else None,
        "stock": seen.stock,
        "stock_low": seen.stock_low,
        "pile": seen.pile,
        "cards": seen.hand_sizes,
        "points": seen.points,
        "floating": [seat for seat in range(seen.players) if seen.floating(seat)],
        "went_out": seen.went_out,
        "last_turns": seen.last_turns,
        "debts": seen.debts,
        # In a window the engine has counted the turn as idle only if the discard fits nothing.
        "stalled": in_turn and seen.stalled,
    }


def meld(meld: MeldView) -> wire.Meld:
    return {"number": meld.number, "kind": meld.kind, "cards": [laid(card) for card in meld.cards]}


def laid(card: TableCard) -> wire.TableCard:
    shown: wire.TableCard = {"card": card.card, "owner": card.owner, "points": card.points}
    if card.wild:
        shown["as"] = card.stands_for
    return shown


def result(table: Table) -> wire.Scores | None:
    """Every hand and the whole deck, and so nothing at all until the round is over."""
    play, shuffle = table.play, table.shuffle
    if play is None or shuffle is None or not play.seen.over:
        return None
    lines: list[wire.SeatResult] = [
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
    return {
        "window": table.position,
        "number": shuffle.number,
        "went_out": play.seen.went_out,
        "seats": lines,
        "proof": proof(table, shuffle, play.cut),
    }


def proof(table: Table, shuffle: Shuffle, cut: int) -> wire.Proof | None:
    """A deck that was given has nothing to prove."""
    if shuffle.hash is None or shuffle.salt is None or table.cutter is None:
        return None
    return {
        "hash": shuffle.hash,
        "salt": shuffle.salt,
        "deck": shuffle.deck,
        "cut": cut,
        "cutter": table.cutter,
        "by_server": table.cut_by_server,
    }
