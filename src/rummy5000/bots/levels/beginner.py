"""A player who is new to the game, and does not see everything."""

from random import Random

from rummy5000.bots.evaluation.patterns import ACES, partnered
from rummy5000.bots.levels.easy import cheapest_loose, plainest, top_melds_at_once
from rummy5000.bots.memory import recall
from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import CARD_OF, bit
from rummy5000.engine.core.moves import CALL, DRAW, LAY, MELD, PASS, STEAL, TAKE, Move
from rummy5000.engine.core.position import OFFER, PICKUP, Position
from rummy5000.engine.view import View

# How often it notices each kind of chance. More steals or digs would make it stronger than `easy`.
_NOTICES = {MELD: 1.0, LAY: 0.45, STEAL: 0.1, CALL: 0.5}
_NOTICES_TOP_CARD = 0.6
_DARES_TO_DIG = 0.1
_DEEPEST_DIG = 4


class Beginner:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        position = recall(view).position
        legal = [move.code for move in view.legal_moves]
        if position.phase == OFFER:
            return Move(legal[0] if self._sometimes(_NOTICES[CALL]) else PASS)
        if position.phase == PICKUP:
            return Move(self._pickup(position, legal))
        plays = [move for move in legal if moves.kind_of(move) in _NOTICES]
        if position.discardable():  # otherwise it is told that it must play
            noticed = [kind for kind, chance in _NOTICES.items() if self._sometimes(chance)]
            plays = [play for play in plays if moves.kind_of(play) in noticed]
        if plays:
            return Move(plainest(position, plays))
        return Move(cheapest_loose(position, _unwanted_draw(position, view) or legal))

    def _pickup(self, position: Position, legal: list[int]) -> int:
        depths = [moves.depth_of(move) for move in legal if moves.kind_of(move) == TAKE]
        if 1 in depths and top_melds_at_once(position) and self._sometimes(_NOTICES_TOP_CARD):
            return moves.take(1)
        digs = [depth for depth in depths if 1 < depth <= _DEEPEST_DIG]
        if digs and self._sometimes(_DARES_TO_DIG):
            return moves.take(digs[0])
        return DRAW if DRAW in legal else PASS

    def _sometimes(self, chance: float) -> bool:
        return self._rng.random() < chance


def _unwanted_draw(position: Position, view: View) -> list[int]:
    """A newcomer throws a plain card straight back if it goes with nothing in their own hand."""
    last = view.history[-1]
    if last.move.code != DRAW:
        return []
    card = CARD_OF[last.cards[0]]
    kept = partnered(position.hand()) | position.terms.wilds | ACES
    return [moves.discard(card)] if position.discardable() & ~kept & bit(card) else []
