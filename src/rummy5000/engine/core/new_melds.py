"""The melds of three cards that a hand can make."""

from typing import Final

from mypy_extensions import i64

from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import (
    ACE,
    EVERY_CARD,
    HIGH_ACE,
    NO_CARD,
    NO_CARDS,
    ONE_SUIT,
    bit,
    card_at,
    count,
    lowest,
    of_rank,
    positions,
    rank_of,
    suit_of,
)
from rummy5000.engine.core.hand import Hand

# Three-bit masks of the places in a run that hold naturals, in order of the wilds that they need.
_PATTERNS: Final = b"\x07\x03\x06\x05\x01\x02\x04\x00"
_PATTERNS_WITHIN: Final = b"\x01\x04\x07\x08"  # how many of them need at most 0, 1, 2 or 3 wilds


def filled(hand: Hand, shape: i64, first: i64, second: i64, third: i64) -> i64:
    """The meld, with the hand's best wilds wherever NO_CARD stands."""
    gaps = first == NO_CARD or second == NO_CARD or third == NO_CARD
    wilds = hand.best_wilds() if gaps else NO_CARDS
    if first == NO_CARD:
        first, wilds = wilds & 255, wilds >> 8
    if second == NO_CARD:
        second, wilds = wilds & 255, wilds >> 8
    if third == NO_CARD:
        third = wilds & 255
    return moves.meld(shape, first, second, third, hand.terms.wilds)


def add_all_melds(hand: Hand, found: list[int]) -> None:
    wilds = hand.meld_wilds()
    ranks = hand.terms.set_ranks & (hand.paired() if wilds < 2 else EVERY_CARD)
    while ranks:
        add_sets(hand, lowest(ranks), wilds, found)
        ranks &= ranks - 1
    for suit in range(i64(4)):
        held = hand.run_places(suit)
        if wilds >= 2 or held & ((held >> 1 | held >> 2) if wilds else (held >> 1 & held >> 2)):
            add_runs(hand, suit, wilds, NO_CARD, found)


def melds_at_once(hand: Hand, card: i64) -> bool:
    """Whether `add_melds_with` would find any."""
    return would_meld(hand, card, hand.meld_wilds())


def would_meld(hand: Hand, card: i64, wilds: i64) -> bool:
    """Whether a natural card of the hand is in a new meld, if so many wilds may help."""
    if wilds >= 2:
        return True
    same = hand.naturals() & of_rank(rank_of(card))
    others, twins = same & ~bit(card), same & hand.twice
    if others | twins and (wilds or others & (others - 1) or (others and twins)):
        return True
    held = hand.run_places(suit_of(card))
    own = held & positions(bit(card), suit_of(card))
    if wilds:
        return held & (own << 1 | own >> 1 | own << 2 | own >> 2) != 0
    return held & held >> 1 & held >> 2 & (own | own >> 1 | own >> 2) != 0


def add_melds_with(hand: Hand, card: i64, found: list[int]) -> None:
    """The melds that hold one natural card."""
    wilds = min(hand.meld_wilds(), 2)
    sets: list[int] = []
    add_sets(hand, rank_of(card), wilds, sets)
    for meld in sets:
        if moves.uses(meld, card):
            found.append(meld)
    add_runs(hand, suit_of(card), wilds, card, found)


def add_homes_for_wilds(hand: Hand, found: list[int]) -> None:
    """Enough of the melds that hold a wild, for one who only needs somewhere to put wilds.

    Any two melds of a kind make the same room. Only where each needs two natural cards can the
    choice of a run matter, since it may break up the pair for another meld.
    """
    wilds, places = hand.meld_wilds(), hand.terms.run_places
    if wilds == 3:
        shape = moves.run_shape(0, lowest(places)) if places else ACE
        found.append(filled(hand, shape, NO_CARD, NO_CARD, NO_CARD))
    if wilds >= 2 and hand.naturals():
        card = lowest(hand.naturals())
        if places:
            place = lowest(places & positions(bit(card), suit_of(card)))
            low = min(place, HIGH_ACE - 2)
            found.append(run_from(hand, suit_of(card), low, bit(place - low)))
        found.append(filled(hand, rank_of(card), card, NO_CARD, NO_CARD))
    if wilds == 1:
        melds: list[int] = []
        add_all_melds(hand, melds)
        melds = [meld for meld in melds if moves.wild_places_of(meld)]
        found.extend(melds[:1])
        found.extend([meld for meld in melds[1:] if moves.shape_of(meld) & moves.RUN])


def add_sets(hand: Hand, rank: i64, wilds: i64, found: list[int]) -> None:
    """The sets of one rank with at most so many wilds."""
    cards = hand.naturals() & of_rank(rank)
    if count(cards) + count(cards & hand.twice) + wilds < 3:
        return
    if wilds == 3:
        found.append(filled(hand, rank, NO_CARD, NO_CARD, NO_CARD))
    firsts = cards
    while firsts:
        first = lowest(firsts)
        firsts &= firsts - 1
        seconds = firsts | (hand.twice & bit(first))
        while seconds:
            second = lowest(seconds)
            seconds &= seconds - 1
            thirds = seconds if second == first else seconds | (hand.twice & bit(second))
            while thirds:
                found.append(filled(hand, rank, first, second, lowest(thirds)))
                thirds &= thirds - 1
            if wilds >= 1:
                found.append(filled(hand, rank, first, second, NO_CARD))
        if wilds >= 2:
            found.append(filled(hand, rank, first, NO_CARD, NO_CARD))


def add_runs(hand: Hand, suit: i64, wilds: i64, card: i64, found: list[int]) -> None:
    """The runs of one suit with at most so many wilds: those that hold `card`, if one is given."""
    held, anywhere = hand.run_places(suit), _starts(hand.terms.run_places, 7)
    for at in range(i64(_PATTERNS_WITHIN[wilds])):
        pattern: i64 = _PATTERNS[at]
        starts = anywhere & _starts(held, pattern)
        if starts and card != NO_CARD:
            starts &= ~_starts(~positions(bit(card), suit), pattern)
        while starts:
            found.append(run_from(hand, suit, lowest(starts), pattern))
            starts &= starts - 1


def run_from(hand: Hand, suit: i64, low: i64, pattern: i64) -> i64:
    """The run with naturals at the places in `pattern`, and wilds at the others."""
    first: i64 = card_at(suit, low) if pattern & 1 else NO_CARD
    second: i64 = card_at(suit, low + 1) if pattern & 2 else NO_CARD
    third: i64 = card_at(suit, low + 2) if pattern & 4 else NO_CARD
    return filled(hand, moves.run_shape(suit, low), first, second, third)


def _starts(held: i64, pattern: i64) -> i64:
    """The low ends of the runs in which every place of the pattern is held."""
    starts: i64 = ONE_SUIT
    if pattern & 1:
        starts &= held
    if pattern & 2:
        starts &= held >> 1
    if pattern & 4:
        starts &= held >> 2
    return starts
