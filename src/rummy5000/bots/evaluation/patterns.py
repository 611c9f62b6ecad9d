"""What a player sees at a glance in some natural cards, for all four suits at once.

These only suggest moves. The engine says which are legal.
"""

from typing import Final

from mypy_extensions import i64

from rummy5000.engine.core.cards import EVERY_SUIT, ONE_SUIT, bit, paired_ranks, ranks_of
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.terms import Terms

# Written out, since mypyc does not work out a constant made from another module's.
ACES: Final = 0x0002_0002_0002_0002
TEN_TO_KING: Final = 0x3C00_3C00_3C00_3C00
_PACK: Final = 0x3FFE_3FFE_3FFE_3FFE


def mask_of(cards: bytes) -> i64:
    mask: i64 = 0
    for card in cards:
        mask |= bit(card)
    return mask


def run_cards(terms: Terms) -> i64:
    """The cards that may be in a run: at some tables, none."""
    return _PACK if terms.run_places else 0


def with_high_aces(cards: i64) -> i64:
    return cards | (cards & ACES) << 13


def _as_cards(places: i64) -> i64:
    return (places | (places >> 13) & ACES) & _PACK


def set_ranks(cards: i64, twins: i64) -> i64:
    """The ranks held three times."""
    both, either = cards & cards >> 32, cards | cards >> 32
    three = ((both & either >> 16) | (both >> 16 & either)) & ONE_SUIT
    return three | (ranks_of(twins) & paired_ranks(cards, 0)) if twins else three


def run_starts(cards: i64) -> i64:
    """The low cards of the runs of three."""
    places = with_high_aces(cards)
    return places & places >> 1 & places >> 2


def run_completers(cards: i64) -> i64:
    """The cards that make a run with two of these."""
    places = with_high_aces(cards)
    above, below = places << 1, places >> 1
    return _as_cards((above & places << 2) | (below & places >> 2) | (above & below))


def completers(cards: i64, twins: i64, runs: i64 = _PACK) -> i64:
    """The cards from elsewhere that make a meld with two of these."""
    return run_completers(cards) & runs | paired_ranks(cards, twins) * EVERY_SUIT


def next_to(cards: i64) -> i64:
    places = with_high_aces(cards)
    return _as_cards(places << 1 | places >> 1)


def near(cards: i64) -> i64:
    """The cards that could share a run of three with one of these."""
    places = with_high_aces(cards)
    return _as_cards(places << 1 | places >> 1 | places << 2 | places >> 2)


def mates(cards: i64) -> i64:
    """Every card of these ranks."""
    return ranks_of(cards) * EVERY_SUIT


def partners(cards: i64, runs: i64 = _PACK) -> i64:
    """The cards from elsewhere that make a meld with one of these and a wild."""
    return near(cards) & runs | mates(cards)


def melded(hand: Hand) -> i64:
    """The cards of a hand that are in a meld with no wild."""
    cards = hand.naturals()
    in_sets = set_ranks(cards, hand.twice & cards) * EVERY_SUIT
    return cards & (run_completers(cards) & run_cards(hand.terms) | in_sets)


def partnered(hand: Hand) -> i64:
    """The cards of a hand that are at most one card short of a meld."""
    cards = hand.naturals()
    return cards & (near(cards) & run_cards(hand.terms) | hand.paired())
