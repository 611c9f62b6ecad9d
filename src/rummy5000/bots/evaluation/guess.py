"""A guess at the next player's hidden cards, and the clues from which a network makes it."""

from typing import final

from mypy_extensions import i64

from rummy5000.bots.evaluation.patterns import (
    ACES,
    TEN_TO_KING,
    completers,
    mask_of,
    mates,
    near,
    next_to,
    partnered,
    run_completers,
    set_ranks,
)
from rummy5000.bots.memory import Outlook
from rummy5000.bots.search.playout import thieves_at_end
from rummy5000.engine.core.cards import EVERY_SUIT, JOKER, bit, count, lowest, paired_ranks
from rummy5000.engine.core.melds import MeldTable
from rummy5000.engine.core.moves import HIGH, ON_SET


@final
class Guess:
    """`odds` weighs each card against the others, as one that the next player may hold."""

    def __init__(self, outlook: Outlook, odds: list[float]) -> None:
        unseen = outlook.unseen
        hidden = outlook.hidden(outlook.position.left_of(outlook.seat))
        cards, total = unseen.cards(), 0.0
        for card in cards:
            total += odds[card]
        self.unseen = unseen
        self._rest: float = float(max(unseen.size - hidden, 1))
        self._held = [0.0] * 64
        for card in cards:
            self._held[card] += min(odds[card] * float(hidden) / total, 1.0)

    def held(self, cards: i64) -> float:
        """How many of these the next player can be expected to hold unseen."""
        cards &= self.unseen.once
        total = 0.0
        while cards:
            total += self._held[lowest(cards)]
            cards &= cards - 1
        return total

    def drawn(self, cards: i64) -> float:
        """The chance that a draw is one of these."""
        copies = count(self.unseen.once & cards) + count(self.unseen.twice & cards)
        return max(float(copies) - self.held(cards), 0.0) / self._rest


def run_fits(table: MeldTable) -> i64:
    cards: i64 = 0
    for meld in table.melds:
        if meld.is_run:
            cards |= meld.fits
    return cards


def one_short(table: MeldTable) -> i64:
    """The cards that a run would take after one more."""
    return next_to(run_fits(table) & ~ACES) & ~table.fits & ~table.naturals


def card_clues(outlook: Outlook) -> list[int]:
    """Masks of the cards of which something is true that bears on the next player's hand."""
    position, memory = outlook.position, outlook.memory
    rival, wilds = position.left_of(outlook.seat), position.terms.wilds
    shown, live = memory.shown[rival].naturals(), outlook.unseen.naturals()
    thrown = memory.discards[rival]
    last = mask_of(thrown[-1:]) & ~wilds
    earlier = mask_of(thrown[-3:-1]) & ~wilds
    early = mask_of(thrown[:-3]) & ~wilds
    declined = mask_of(memory.declined[rival]) & ~wilds
    left = memory.left[rival]
    rich = _under_a_prize(memory.declined[rival], wilds) & ~wilds
    return [
        wilds,
        ACES & ~wilds,
        TEN_TO_KING,
        next_to(ACES),
        near(ACES & (live | shown | declined)),
        near(ACES & shown),
        near(ACES & declined),
        left.fits,
        left.steals,
        thieves_of(left, rival),
        one_short(left),
        mates(last),
        next_to(last),
        near(last),
        mates(earlier),
        next_to(earlier),
        near(earlier),
        mates(early) | next_to(early),
        completers(shown, 0),
        mates(shown),
        next_to(shown),
        near(shown),
        completers(shown | declined, 0),
        completers(shown | rich, 0),
        mates(declined),
        near(declined),
        mates(rich) | near(rich),
        paired_ranks(live, 0) * EVERY_SUIT,
        set_ranks(live, 0) * EVERY_SUIT,
        next_to(live),
        run_completers(live),
        next_to(left.naturals),
    ]


def table_clues(outlook: Outlook) -> bytes:
    """What bears on the next player's hand, and is the same for every card."""
    position, memory, unseen = outlook.position, outlook.memory, outlook.unseen
    rival, wilds = position.left_of(outlook.seat), position.terms.wilds
    shown, hidden, left = memory.shown[rival], outlook.hidden(rival), memory.left[rival]
    received = memory.dealt[rival] - 1 + memory.draws[rival]
    last = mask_of(memory.discards[rival][-1:])
    return bytes(
        [
            hidden,
            min(hidden, 2),
            min(position.hands[rival].size, 4),
            64 * hidden // max(unseen.size, 1),
            64 * hidden // max(received, 1),
            received,
            min(len(memory.discards[rival]), 8),
            min(len(memory.discards[rival]), 1),
            min(memory.quiet[rival], 5),
            min(memory.quiet[rival], 1),
            min(len(memory.declined[rival]), 1),
            position.players,
            min(position.stock_size, 30),
            min(position.hands[outlook.seat].size, 6),
            shown.wilds,
            count(shown.naturals() & ACES),
            count(shown.naturals() & ~partnered(shown)),
            unseen.wilds,
            count(unseen.naturals() & ACES),
            min(left.room, 1),
            _fewest_thieves(left, ~(left.naturals | wilds)),
            count(left.steals & unseen.once),
            count(last & (ACES | wilds)),
            count(last & TEN_TO_KING),
        ]
    )


def _under_a_prize(pile: bytes, wilds: i64) -> i64:
    """The cards of a pile that bring an ace or a wild with them."""
    cards: i64 = 0
    below: i64 = 0
    for card in pile:
        below |= bit(card)
        if bit(card) & (ACES | wilds):
            cards = below
    return cards


def thieves_of(table: MeldTable, seat: i64) -> i64:
    """The cards that could steal one of this seat's wilds."""
    cards: i64 = 0
    for meld in table.melds:
        for place in range(meld.size):
            if meld.owners[place] == seat:
                cards |= meld.thieves(place)
    return cards


def _fewest_thieves(table: MeldTable, live: i64) -> i64:
    """Of a wild laid off in the safest place."""
    fewest: i64 = 3
    for meld in table.melds:
        for end in range(ON_SET, HIGH + 1):
            if meld.takes(JOKER, end):
                fewest = min(fewest, count(live & thieves_at_end(meld, end)))
    return fewest
