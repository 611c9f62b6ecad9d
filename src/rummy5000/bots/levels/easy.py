"""The baseline that other bots are measured against. Its moves must never change."""

from rummy5000.bots.evaluation.patterns import partnered
from rummy5000.bots.memory import recall
from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import NO_CARD
from rummy5000.engine.core.legal import legal_plays
from rummy5000.engine.core.moves import DISCARD, DRAW, LAY, MELD, PASS, Move
from rummy5000.engine.core.position import OFFER, PICKUP, Position
from rummy5000.engine.view import View


class Easy:
    """Melds whatever it can, takes only a top card that melds at once, and never steals."""

    def choose(self, view: View) -> Move:
        position = recall(view).position
        legal = [move.code for move in view.legal_moves]
        if position.phase == OFFER:
            return view.legal_moves[0]
        if position.phase == PICKUP:
            if moves.take(1) in legal and top_melds_at_once(position):
                return Move(moves.take(1))
            return Move(DRAW if DRAW in legal else PASS)
        plays = [move for move in legal if moves.kind_of(move) in (MELD, LAY)]
        if plays:
            return Move(plainest(position, plays))
        return Move(cheapest_loose(position, legal))


def top_melds_at_once(position: Position) -> bool:
    return any(
        moves.kind_of(play) in (MELD, LAY) and position.top_discard() in moves.cards_of(play)
        for play in legal_plays(position.after(moves.take(1)))
    )


def plainest(position: Position, plays: list[int]) -> int:
    """A play of the card just taken; then one with fewest wilds; then a meld before a lay-off."""
    taken = position.banned if position.debt == NO_CARD else position.debt

    def awkwardness(play: int) -> tuple[bool, int, int]:
        cards = moves.cards_of(play)
        wilds = sum(position.terms.is_wild(card) for card in cards)
        return taken not in cards, wilds, -len(cards)

    return min(plays, key=awkwardness)


def cheapest_loose(position: Position, legal: list[int]) -> int:
    """The discard of the cheapest card that is no part of a meld in the making."""
    kept = partnered(position.hand()) | position.terms.wilds

    def regret(discard: int) -> tuple[int, int]:
        card = moves.card_of(discard)
        return kept >> card & 1, position.terms.value(card)

    discards = [move for move in legal if moves.kind_of(move) == DISCARD]
    # With no discard allowed, the only way on is a steal that pays a debt.
    return min(discards, key=regret) if discards else legal[0]
