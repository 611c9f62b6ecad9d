"""What a turn comes to, as far as its player can see."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rummy5000.bots.evaluation.patterns import mask_of
from rummy5000.bots.memory import Outlook
from rummy5000.engine.core.cards import NAMES, bit, names_of
from rummy5000.engine.core.melds import picture
from rummy5000.engine.core.moves import Move
from rummy5000.engine.core.position import NOBODY, OVER, Position
from rummy5000.engine.view import MeldView


class Turn:
    """A draw's card is unknown, so a draw leaves the position as it is."""

    def __init__(self, outlook: Outlook, moves: Sequence[Move]) -> None:
        start, seat = outlook.position, outlook.seat
        self._outlook = outlook
        self.moves = moves
        self.draws = moves[0].kind == "draw"
        self.taken = names_of(start.pile[len(start.pile) - moves[0].count :])
        self.discard = moves[-1].cards[0] if moves[-1].kind == "discard" else None
        self.stolen: dict[str, int] = {}  # by each thief, the worth of an opponent's wild
        self.end = end = start.copy()
        for move in () if self.draws else moves:
            if move.meld and move.place:
                meld = end.table.melds[move.meld - 1]
                if meld.owners[move.place - 1] != seat:
                    self.stolen[move.cards[0]] = meld.points_at(move.place - 1)
            end.apply(move.code)
        self.hand = end.hands[seat]
        self.kept = Counter(names_of(self.hand.cards()))
        self.ends_round = end.phase == OVER or end.went_out != NOBODY  # but for last turns
        self.goes_out = end.went_out == seat
        self.floats = self.hand.size == 0 and not self.ends_round
        self.points = self.hand.points - start.hands[seat].points
        self.scored = _owned(end, seat) - _owned(start, seat)

    def at_large(self, cards: int) -> tuple[str, ...]:
        """Those of a mask's cards that someone else has or could get, after this turn."""
        cards &= self._outlook.unseen.once | self._outlook.shown_by_others | mask_of(self.end.pile)
        return named(cards)

    def exposed(self) -> Iterator[tuple[str, MeldView, tuple[str, ...]]]:
        """Each of the seat's wilds that could be stolen, with its meld and its thieves."""
        for index, meld in enumerate(self.end.table.melds):
            for place, owner in enumerate(meld.owners):
                if owner == self._outlook.seat and (thieves := self.at_large(meld.thieves(place))):
                    yield NAMES[meld.cards[place]], picture(meld, index), thieves

    def scored_by_pickup(self, cards: Sequence[str]) -> list[tuple[str, int]]:
        """The cards, with their points, that it scores thanks to these from the pile.

        They are those cards, and the rest of any new meld that is too short without them.
        """
        taken, old = Counter(cards), len(self._outlook.position.table.melds)
        unclaimed, found = self.scored.copy(), []
        for index, meld in enumerate(self.end.table.melds):
            own = [c for c in picture(meld, index).cards if c.owner == self._outlook.seat]
            from_hand = (Counter(c.card for c in own) - taken).total()
            needs_them = index >= old and from_hand < min(3, len(own))
            for card in own:
                if unclaimed[card.card] and (needs_them or taken[card.card]):
                    found.append((card.card, card.points))
                    unclaimed[card.card] -= 1
                    taken -= Counter([card.card])
        return found


def named(cards: int) -> tuple[str, ...]:
    return tuple(NAMES[card] for card in range(len(NAMES)) if cards & bit(card))


def _owned(position: Position, seat: int) -> Counter[str]:
    return Counter(
        NAMES[card]
        for meld in position.table.melds
        for card, owner in zip(meld.cards, meld.owners, strict=True)
        if owner == seat
    )
