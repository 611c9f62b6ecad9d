"""A plain player for the arena, whose habits can be changed one at a time.

rummy5000 arena benchmarks/habits.py:Player benchmarks/habits.py:Player:steals=false
"""

from dataclasses import dataclass

from rummy5000.bots.evaluation.patterns import ACES, completers, partnered, partners
from rummy5000.bots.levels.easy import plainest
from rummy5000.bots.memory import Outlook, recall
from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import NO_CARD, bit
from rummy5000.engine.core.legal import legal_plays
from rummy5000.engine.core.moves import DISCARD, DRAW, LAY, MELD, PASS, STEAL, Move
from rummy5000.engine.core.position import OFFER, PICKUP, PLAY, Position
from rummy5000.engine.view import View

NEARLY_OUT = 3  # cards in a hand that may go out next turn


@dataclass(frozen=True)
class Player:
    steals: bool = True
    digs: bool = True  # takes several discards to reach an ace, a wild or a steal
    digs_for_anything: bool = False  # takes several discards for any meld or lay-off
    keeps_aces: bool = True  # picks a lone ace up, and discards one only if it must
    reads_discards: bool = True  # discards nothing that the table or the next player can use
    hides_wilds: bool = True  # puts a wild where the fewest cards can steal it
    hoards: bool = False  # keeps aces and wilds off the table until it can go out
    saves_wilds: bool = False  # keeps a wild that could be stolen, until someone is nearly out
    waits_for_four: bool = False  # lays no meld of just three, until someone is nearly out

    def choose(self, view: View) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        outlook = recall(view)
        legal = [move.code for move in view.legal_moves]
        if outlook.position.phase == OFFER:
            return view.legal_moves[0]
        if outlook.position.phase == PICKUP:
            return Move(self._pickup(outlook.position, legal))
        return Move(self._play(outlook, legal))

    def _pickup(self, position: Position, legal: list[int]) -> int:
        """As deep as a card that plays at once. A wild is spent only to reach a prize."""
        best = DRAW if DRAW in legal else PASS
        hand, wilds = position.hand(), position.terms.wilds
        thieves = position.table.steals if self.steals else 0
        cards, prize = hand.naturals(), False
        for depth, card in enumerate(map(bit, reversed(position.pile)), start=1):
            prize = prize or bool(card & (ACES | wilds | thieves))
            plays = card & (position.playable() | thieves | completers(cards, 0))
            plays = plays or (prize and hand.wilds and card & partners(cards))
            if depth == 1:
                wanted = plays or card & (wilds | (ACES if self.keeps_aces else 0))
            else:
                wanted = plays and self.digs and (prize or self.digs_for_anything)
            if wanted and moves.take(depth) in legal:
                best, prize = moves.take(depth), False
            cards |= card & ~wilds
        return best

    def _play(self, outlook: Outlook, legal: list[int]) -> int:
        position = outlook.position
        discards = [move for move in legal if moves.kind_of(move) == DISCARD]
        plays = self._known_plays(legal)
        if not discards:
            return self._best(position, plays or legal)
        wanted = [play for play in plays if not self._holds_back(position, play)]
        if len(wanted) < len(plays) and self._can_finish(position):
            wanted = plays
        return self._best(position, wanted) if wanted else self._discard(outlook, discards)

    def _known_plays(self, legal: list[int]) -> list[int]:
        kinds = (MELD, LAY, STEAL) if self.steals else (MELD, LAY)
        return [move for move in legal if moves.kind_of(move) in kinds]

    def _holds_back(self, position: Position, play: int) -> bool:
        if moves.kind_of(play) == STEAL:
            return False
        cards = sum({bit(card) for card in moves.cards_of(play)})
        if self.hoards and cards & (ACES | position.terms.wilds):
            return True
        if any(hand.size <= NEARLY_OUT for hand in position.hands if hand is not position.hand()):
            return False
        if self.saves_wilds and not cards & ACES & ~position.terms.wilds:
            return _thieves(position, play) > 0
        if self.waits_for_four and moves.kind_of(play) == MELD:
            after = position.after(play)
            return not after.hands[position.seat].once & after.table.melds[-1].fits
        return False

    def _can_finish(self, position: Position) -> bool:
        """Whether playing all that it can would leave no more than a discard."""
        seat = position.seat
        while position.phase == PLAY and (plays := self._known_plays(legal_plays(position))):
            position = position.after(self._best(position, plays))
        return position.hands[seat].size <= 1

    def _best(self, position: Position, plays: list[int]) -> int:
        """A steal; a play with no wild; a wild that brings an ace down; then any other."""

        def rank(play: int) -> tuple[bool, bool, bool, int]:
            cards = sum({bit(card) for card in moves.cards_of(play)})
            wild = bool(cards & position.terms.wilds)
            ace = bool(cards & ACES & ~position.terms.wilds)
            risk = _thieves(position, play) if self.hides_wilds and wild else 0
            return moves.kind_of(play) != STEAL, wild, not ace, risk

        if position.debt != NO_CARD:
            plays = [play for play in plays if moves.uses(play, position.debt)] or plays
        ranks = [rank(play) for play in plays]
        return plainest(position, [p for p, r in zip(plays, ranks, strict=True) if r == min(ranks)])

    def _discard(self, outlook: Outlook, discards: list[int]) -> int:
        position = outlook.position
        next_hand = outlook.memory.shown[position.left_of(position.seat)].naturals()
        gifts = position.table.fits | position.table.steals | partners(next_hand)
        precious = position.terms.wilds | (ACES if self.keeps_aces else 0)
        order = (precious, partnered(position.hand()), gifts if self.reads_discards else 0)

        def regret(discard: int) -> tuple[int, ...]:
            card = moves.card_of(discard)
            return *(cards >> card & 1 for cards in order), position.terms.value(card)

        return min(discards, key=regret)


def _thieves(position: Position, play: int) -> int:
    """How many more cards, not on the table or in this hand, could steal a wild after the play."""
    after = position.after(play)
    out_of_reach = after.table.naturals | after.hands[position.seat].once
    return (after.table.steals & ~position.table.steals & ~out_of_reach).bit_count()
