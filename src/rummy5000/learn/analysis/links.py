"""The way to the analysis board, and the way from it to a table."""

from collections.abc import Sequence
from random import Random
from urllib.parse import urlencode

from rummy5000.engine.core.moves import Move
from rummy5000.engine.view import View
from rummy5000.records.position import PositionError, read_position, write_position
from rummy5000.table.model.names import YOU
from rummy5000.table.model.setup import Practice, Seat, Settings, Setup, seat_bots
from rummy5000.words import t

LEVEL = "medium"  # whose play the board's chances suppose


def board_link(position: View | str, tried: Sequence[Move] = ()) -> str:
    """It holds what that seat has seen, and no more."""
    query = {"position": position if isinstance(position, str) else write_position(position)}
    if tried:
        query["tried"] = ";".join(map(str, tried))
    return f"/analyse?{urlencode(query, safe=':;@')}"


def position_table(text: str, visitor: str, rng: Random) -> Setup:
    """Raises `PositionError`."""
    entered = read_position(text)
    if entered.layout.phase == "offer":
        raise PositionError(t("A table cannot start in the middle of a “Rummy!” call."))
    round_ = entered.deal(rng)
    seats = list(seat_bots([], [LEVEL] * (entered.players - 1)))
    seats.insert(entered.layout.to_move, Seat(YOU, visitor))
    return Setup(
        seats=tuple(seats),
        kind=Practice((), board_link(text), entered.number, position=text),
        rules=entered.rules,
        settings=Settings(calls="relaxed"),
        first_dealer=round_.dealer,
        carried=tuple(zip((seat.name for seat in seats), entered.totals or (), strict=False)),
        decks=(round_.deck,),
    )
