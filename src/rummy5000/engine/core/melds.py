"""Melds and the table that holds them (rules 6 to 10).

Neither changes once made, so copies of a round share them.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rummy5000.engine.core.cards import BYTE, NAMES, NO_CARD, bit, card_at, lowest, of_rank
from rummy5000.engine.core.moves import HIGH, LOW, ON_SET, RUN, stands_for
from rummy5000.engine.core.terms import Terms
from rummy5000.engine.view import MeldView, TableCard

NO_END: Final = -1


def cards_for(shape: i64, place: i64) -> i64:
    """The cards that belong at a place in a meld of this shape, counted from 0."""
    if shape & RUN:
        return bit(card_at((shape >> 4) & 3, (shape & 15) + place))
    return of_rank(shape)


@final
@mypyc_attr(acyclic=True)
class Meld:
    def __init__(self, terms: Terms, shape: i64, cards: bytes, owners: bytes, wilds: i64) -> None:
        size: i64 = len(cards)
        self.terms = terms
        self.shape = shape
        self.cards = cards
        self.owners = owners
        self.wilds = wilds  # a mask of the places that hold a wild
        self.size = size
        self.is_run = shape & RUN != 0
        self.room: i64 = terms.limit_for(shape) - size
        self.below: i64 = NO_CARD  # the cards that continue a run, whatever its room
        self.above: i64 = NO_CARD
        self.fits: i64 = 0  # naturals that can be laid off here
        self.steals: i64 = 0  # naturals that can steal here
        self.view: MeldView | None = None  # made by `picture`, when first asked for
        self._find_openings()

    def _find_openings(self) -> None:
        fits: i64 = 0
        if not self.is_run:
            fits = of_rank(self.shape)
        else:
            if self.terms.run_places & bit(self.low() - 1):
                self.below = card_at(self.suit(), self.low() - 1)
                fits |= bit(self.below)
            if self.terms.run_places & bit(self.high() + 1):
                self.above = card_at(self.suit(), self.high() + 1)
                fits |= bit(self.above)
        if self.room > 0:
            self.fits = fits & ~self.terms.wilds
        wilds = self.wilds
        while wilds:
            self.steals |= self.thieves(lowest(wilds))
            wilds &= wilds - 1

    def suit(self) -> i64:
        return (self.shape >> 4) & 3

    def low(self) -> i64:
        return self.shape & 15

    def high(self) -> i64:
        return self.low() + self.size - 1

    def takes(self, card: i64, end: i64) -> bool:
        """Whether the card can be laid off at that end."""
        if self.room == 0 or self.is_run == (end == ON_SET):
            return False
        if end == ON_SET:
            return (self.fits | self.terms.wilds) & bit(card) != 0
        wanted = self.below if end == LOW else self.above
        return wanted != NO_CARD and (card == wanted or self.terms.is_wild(card))

    def end_for(self, card: i64) -> i64:
        """An end that takes the card, the high one first, or NO_END."""
        end: i64 = HIGH if self.is_run else ON_SET
        if self.takes(card, end):
            return end
        return LOW if self.takes(card, LOW) else NO_END

    def thieves(self, place: i64) -> i64:
        """The naturals that can steal the card at a place."""
        if self.wilds >> place & 1 == 0 or not self.terms.steals:
            return 0
        cards = cards_for(self.shape, place)
        if self.terms.steals_either_end:
            if place == 0 and self.above != NO_CARD:
                cards |= bit(self.above)
            if place == self.size - 1 and self.below != NO_CARD:
                cards |= bit(self.below)
        return cards & ~self.terms.wilds

    def place_for(self, thief: i64) -> i64:
        """The first place that the card can steal from. There must be one."""
        place: i64 = 0
        while self.thieves(place) & bit(thief) == 0:
            place += 1
        return place

    def points_at(self, place: i64) -> i64:
        card = self.cards[place]
        if place == 0 and self.is_run:
            return self.terms.low_values[card]
        return self.terms.values[card]

    def with_card(self, card: i64, end: i64, owner: i64) -> "Meld":
        wild = self.terms.wilds >> card & 1
        if end == LOW:
            cards, owners = BYTE[card] + self.cards, BYTE[owner] + self.owners
            return Meld(self.terms, self.shape - 1, cards, owners, self.wilds << 1 | wild)
        cards, owners = self.cards + BYTE[card], self.owners + BYTE[owner]
        return Meld(self.terms, self.shape, cards, owners, self.wilds | wild << self.size)

    def landing(self, thief: i64, place: i64) -> i64:
        """The place that a stealing card takes: the wild's own, or the run's other end."""
        if cards_for(self.shape, place) & bit(thief):
            return place
        return self.size - 1 - place

    def after_steal(self, thief: i64, place: i64, owner: i64) -> "Meld":
        landing = self.landing(thief, place)
        shape, wilds = self.shape, self.wilds & ~bit(place)
        if landing > place:
            shape, wilds = shape + 1, wilds >> 1
        elif landing < place:
            shape, wilds = shape - 1, wilds << 1
        cards = _moved(self.cards, place, landing, thief)
        return Meld(self.terms, shape, cards, _moved(self.owners, place, landing, owner), wilds)


def _moved(items: bytes, out: i64, into: i64, item: i64) -> bytes:
    rest = items[:out] + items[out + 1 :]
    return rest[:into] + BYTE[item] + rest[into:]


def picture(meld: Meld, index: int) -> MeldView:
    """The meld as players see it. A meld's index never changes, so the result is kept on it."""
    if meld.view is None:
        cards = [
            TableCard(
                NAMES[meld.cards[place]],
                meld.owners[place],
                meld.wilds >> place & 1 == 1,
                stands_for(meld.shape, place),
                meld.points_at(place),
            )
            for place in range(meld.size)
        ]
        meld.view = MeldView(index + 1, "run" if meld.is_run else "set", tuple(cards))
    return meld.view


@final
@mypyc_attr(acyclic=True)
class MeldTable:
    def __init__(self, melds: list[Meld], naturals: i64) -> None:
        fits: i64 = 0
        steals: i64 = 0
        room: i64 = 0
        for meld in melds:
            fits |= meld.fits
            steals |= meld.steals
            room += meld.room
        self.melds = melds
        self.naturals = naturals  # a mask of the natural cards on the table
        self.fits = fits
        self.steals = steals
        self.room = room  # how many wilds could be laid off

    def with_meld(self, index: i64, meld: Meld, laid: i64) -> "MeldTable":
        """The table with a meld replaced, or added after the last, by laying these cards."""
        melds = self.melds.copy()
        if index == len(melds):
            melds.append(meld)
        else:
            melds[index] = meld
        return MeldTable(melds, self.naturals | (laid & ~meld.terms.wilds))


EMPTY_TABLE: Final = MeldTable([], 0)
