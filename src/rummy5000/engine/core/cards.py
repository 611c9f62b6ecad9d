"""Cards: text at the edge, small integers and bitmasks inside.

A card is `suit * 16 + rank`, with the ace 1 and the king 13, and the joker is 0. So a set of
cards is one 64-bit mask, and neighbours in a run are neighbouring bits.
"""

import re
from typing import Final

from mypy_extensions import i64

RANKS: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS: Final = "CDHS"
SUIT_SYMBOLS: Final = "♣♦♥♠"

# These are i64 for speed: mypyc boxes both sides of `a if test else b` unless their types agree.
NO_CARD: Final[i64] = -1
NO_CARDS: Final[i64] = 0  # as a mask
EVERY_CARD: Final[i64] = -1
JOKER: Final = 0
ACE: Final = 1
KING: Final = 13
HIGH_ACE: Final = 14  # a position in a run, never a card

EVERY_SUIT: Final = 0x0001_0001_0001_0001  # shifted left by a rank: that rank's four cards
ONE_SUIT: Final = 0x3FFE  # ace to king


def _names() -> list[str]:
    names = ["JK"] * 62
    for suit, letter in enumerate(SUITS):
        for rank, word in enumerate(RANKS, start=1):
            names[suit * 16 + rank] = word + letter
    return names


def _bit_places() -> bytes:
    places = [0] * 67
    for place in range(63):
        places[(1 << place) % 67] = place
    return bytes(places)


NAMES: Final = _names()
CARD_OF: Final = {name: NAMES.index(name) for name in NAMES}
BYTE: Final = [bytes([number]) for number in range(64)]

# Powers of two all differ modulo 67, which finds a bit without a loop.
_BIT_PLACES: Final = _bit_places()
_SYMBOLS_TO_LETTERS: Final = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
_TEN: Final = re.compile("^T(?=[CDHS]?$)")


def bit(card: i64) -> i64:
    one: i64 = 1
    return one << card


def span(low: i64, high: i64) -> i64:
    """A mask of the positions from `low` to `high`, with both."""
    return bit(high + 1) - bit(low)


def lowest(cards: i64) -> i64:
    """The lowest card of a mask that is not empty."""
    return _BIT_PLACES[(cards & -cards) % 67]


def count(cards: i64) -> i64:
    total: i64 = 0
    while cards:
        cards &= cards - 1
        total += 1
    return total


def rank_of(card: i64) -> i64:
    return card & 15


def suit_of(card: i64) -> i64:
    return card >> 4


def of_rank(rank: i64) -> i64:
    cards: i64 = EVERY_SUIT
    return cards << rank


def ranks_of(cards: i64) -> i64:
    cards |= cards >> 32
    return (cards | cards >> 16) & ONE_SUIT


def paired_ranks(cards: i64, twins: i64) -> i64:
    """The ranks held twice or more. `twins` are those of the cards that are held twice."""
    both, either = cards & cards >> 32, cards | cards >> 32
    return (both | both >> 16 | (either & either >> 16)) & ONE_SUIT | ranks_of(twins)


def card_at(suit: i64, position: i64) -> i64:
    """The card at a position of a run, where the ace is both 1 and 14."""
    if position == HIGH_ACE:
        position = ACE
    return suit * 16 + position


def positions(cards: i64, suit: i64) -> i64:
    """The run positions that these cards can fill in one suit, as a mask."""
    held = (cards >> (suit * 16)) & ONE_SUIT
    return held | ((held & 2) << 13)


def tidy(text: str) -> str:
    """A card or rank as people type it, in the form that is printed."""
    return _TEN.sub("10", text.strip().upper().translate(_SYMBOLS_TO_LETTERS))


def parse_card(text: str) -> int:
    """The card that the text names, or NO_CARD."""
    card = CARD_OF.get(text, NO_CARD)
    return card if card != NO_CARD else CARD_OF.get(tidy(text), NO_CARD)


def names_of(cards: bytes) -> tuple[str, ...]:
    return tuple([NAMES[card] for card in cards])
