"""One seat's cards, and its points on the table."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rummy5000.engine.core.cards import (
    EVERY_SUIT,
    JOKER,
    NO_CARD,
    bit,
    count,
    lowest,
    paired_ranks,
    positions,
)
from rummy5000.engine.core.terms import Terms

# There can be four jokers, so `twice` counts the second to fourth in bits 0, 16 and 32.
_SPARE_JOKERS: Final[i64] = 0x0001_0001_0001
_UNKNOWN: Final = -1


@final
@mypyc_attr(acyclic=True)
class Hand:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.once: i64 = 0  # a mask of the cards held
        self.twice: i64 = 0  # a mask of the cards held twice, as two packs allow
        self.size: i64 = 0
        self.wilds: i64 = 0
        self.points: i64 = 0
        self._best_wilds: i64 = _UNKNOWN

    def copy(self) -> "Hand":
        hand = Hand(self.terms)
        hand.once = self.once
        hand.twice = self.twice
        hand.size = self.size
        hand.wilds = self.wilds
        hand.points = self.points
        hand._best_wilds = self._best_wilds
        return hand

    def add(self, card: i64) -> None:
        if not self.holds(card):
            self.once |= bit(card)
        elif card == JOKER:
            self.twice |= ((self.twice & _SPARE_JOKERS) << 16) | 1
        else:
            self.twice |= bit(card)
        self.size += 1
        if self.terms.is_wild(card):
            self.wilds += 1
            self._best_wilds = _UNKNOWN

    def remove(self, card: i64) -> None:
        if self.twice & bit(card) == 0:
            self.once &= ~bit(card)
        elif card == JOKER:
            self.twice = (self.twice & ~_SPARE_JOKERS) | ((self.twice & _SPARE_JOKERS) >> 16)
        else:
            self.twice &= ~bit(card)
        self.size -= 1
        if self.terms.is_wild(card):
            self.wilds -= 1
            self._best_wilds = _UNKNOWN

    def holds(self, card: i64) -> bool:
        return self.once & bit(card) != 0

    def copies(self, card: i64) -> i64:
        spares: i64 = _SPARE_JOKERS if card == JOKER else bit(card)
        return count(self.once & bit(card)) + count(self.twice & spares)

    def naturals(self) -> i64:
        return self.once & ~self.terms.wilds

    def paired(self) -> i64:
        """Every card of the ranks that it holds two natural cards of."""
        cards = self.naturals()
        return paired_ranks(cards, self.twice & cards) * EVERY_SUIT

    def run_places(self, suit: i64) -> i64:
        """The positions of a run that its natural cards can fill."""
        return positions(self.naturals(), suit) & self.terms.run_places

    def meld_wilds(self) -> i64:
        """How many of its wilds may go into the three cards that start a meld."""
        return min(self.wilds, self.terms.most_wilds)

    def best_wild(self) -> i64:
        """The wild that scores most. There must be one."""
        return self._best_of(self.once & self.terms.wilds)

    def best_wilds(self) -> i64:
        """Up to three of the wilds that score most, a byte each, with the best in the low byte."""
        if self._best_wilds == _UNKNOWN:
            self._best_wilds = 0
            found: i64 = 0
            wilds = self.once & self.terms.wilds
            while wilds and found < 3:
                card = self._best_of(wilds)
                wilds &= ~bit(card)
                for _ in range(min(self.copies(card), 3 - found)):
                    self._best_wilds |= card << 8 * found
                    found += 1
        return self._best_wilds

    def _best_of(self, wilds: i64) -> i64:
        best: i64 = NO_CARD
        while wilds:
            card = lowest(wilds)
            wilds &= wilds - 1
            if best == NO_CARD or self.terms.value(card) > self.terms.value(best):
                best = card
        return best

    def worth(self) -> i64:
        return self._worth_of(self.once) + self._worth_of(self.twice)

    def _worth_of(self, cards: i64) -> i64:
        total: i64 = 0
        while cards:
            total += self.terms.value(lowest(cards))
            cards &= cards - 1
        return total

    def cards(self) -> bytes:
        """Every card, by suit and rank."""
        held: list[int] = []
        cards = self.once
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            for _ in range(self.copies(card)):
                held.append(card)
        return bytes(held)
