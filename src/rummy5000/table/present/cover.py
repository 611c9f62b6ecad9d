"""Pass and play: a device that holds several seats is sent a hand only when its player asks.

Whose cards are on show belongs to one screen and is never saved, so a reload covers them.
"""

from dataclasses import dataclass

from rummy5000.protocol import commands
from rummy5000.protocol import state as wire
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.decide import calls
from rummy5000.table.model.state import Table
from rummy5000.words import t

TURN_ENDINGS = ("discard", "pass", "float", "out")


@dataclass(frozen=True, slots=True)
class Look:
    """A seat's cards on show, for the turn that follows the event numbered `since`."""

    seat: int
    since: int


def last_turn(table: Table, seat: int | None) -> int:
    """The number of the event that ended this seat's last turn, or of the one before the deal."""
    for age, happening in enumerate(reversed(table.feed)):
        if happening.kind == "deal":
            return table.happenings - age - 1
        if happening.seat == seat and happening.kind in TURN_ENDINGS:
            return table.happenings - age
    return 0


def next_up(table: Table, visitor: str) -> int | None:
    """The person at this device who has a turn to play, or a call to decide."""
    if table.phase == "call":
        in_turn = table.window.winner is None and table.window.calls == "relaxed"
        seat = calls.first_in_line(table) if in_turn else table.window.winner
    else:
        seat = table.awaited_turn
    return seat if seat in table.people and seat in table.seats_of(visitor) else None


def show_cards(table: Table, visitor: str, command: commands.ShowCards) -> Look | None:
    if command.seat is None:
        return None
    seat = table.require_own(visitor, command.seat)
    if command.at != table.position or seat != next_up(table, visitor):
        raise Refusal("stale", t("The table has moved on since then."))
    return Look(seat, last_turn(table, seat))


def lasts(look: Look, table: Table, visitor: str) -> bool:
    return look.seat == next_up(table, visitor) and look.since == last_turn(table, look.seat)


def is_covered(table: Table, visitor: str, look: Look | None) -> bool:
    return table.is_shared(visitor) and not (look and lasts(look, table, visitor))


def seat_in_front(table: Table, visitor: str) -> int | None:
    """The seat that the table is drawn from: on a shared device, whoever will play next."""
    own = table.seats_of(visitor)
    if len(own) < 2 or table.shuffle is None or table.phase == "result":
        return table.seat_of(visitor)
    start = next_up(table, visitor)
    if start is None:
        start = table.winner if table.over else table.turn
    if start is None:
        window = table.play.window if table.play else None
        start = 1 + (window.discarder if window else table.shuffle.dealer)
    return min(own, key=lambda seat: (seat - start) % len(table.seats))


def cover(table: Table, visitor: str) -> wire.Cover:
    sharp = table.phase == "call" and table.window.calls == "sharp"
    may_call = calls.unanswered(table, bots=False) if sharp else []
    return {
        "seat": next_up(table, visitor),
        "callers": [seat for seat in table.seats_of(visitor) if seat in may_call],
    }
