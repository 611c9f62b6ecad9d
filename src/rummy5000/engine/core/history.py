"""The moves of a round, with the cards that each one brought."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import BYTE, NAMES, NO_CARD, names_of
from rummy5000.engine.core.moves import CALL, DRAW, STEAL, TAKE, Move
from rummy5000.engine.core.position import OFFER, Position
from rummy5000.engine.scoring import is_wild
from rummy5000.engine.view import Event, Layout


@final
@mypyc_attr(acyclic=True)
class Step:
    """One move of the history. It is made from the position just before that move."""

    def __init__(self, position: Position, move: i64) -> None:
        self.seat: i64 = position.seat
        self.move = move
        self.offer = position.phase == OFFER
        self.cards = cards_brought(position, move)
        # Made on demand, since most rounds that a search plays are never viewed.
        self._own: Event | None = None
        self._public: Event | None = None

    def seen_by(self, seat: i64) -> Event:
        if seat != self.seat and moves.kind_of(self.move) == DRAW:
            if self._public is None:
                self._public = Event(self.seat, Move(self.move), (), self.offer)
            return self._public
        if self._own is None:
            self._own = Event(self.seat, Move(self.move), names_of(self.cards), self.offer)
        return self._own


def cards_brought(position: Position, move: i64) -> bytes:
    kind = moves.kind_of(move)
    if kind == DRAW:
        return BYTE[position.stock[position.stock_size - 1]]
    if kind == TAKE:
        return position.pile[len(position.pile) - moves.depth_of(move) :]
    if kind == STEAL:
        return BYTE[position.table.melds[moves.index_of(move)].cards[moves.spot_of(move)]]
    return BYTE[position.top_discard()] if kind == CALL else b""


def debts_of(
    position: Position, steps: list[Step], layout: Layout | None = None
) -> tuple[str, ...]:
    """The debts as cards. Wilds are alike, so the latest picked up stand for those owed."""
    wilds: list[str] = []
    index = len(steps)
    while len(wilds) < position.wild_debts and index > 0:
        index -= 1
        if moves.kind_of(steps[index].move) in (STEAL, TAKE):
            wilds.insert(0, NAMES[steps[index].cards[0]])
    if layout is not None:
        owed = [card for card in layout.debts if is_wild(card, layout.wild_ranks)]
        wilds = owed[: position.wild_debts - len(wilds)] + wilds
    return tuple(wilds if position.debt == NO_CARD else [NAMES[position.debt], *wilds])
