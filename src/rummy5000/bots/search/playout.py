"""A quick player, for playing rounds out inside the search.

It picks a move without listing them all, and looks only at its own hand and what is face up.
It knows no house rule by name: it chooses among the cards and places that the engine leaves open.
"""

from typing import Final

from mypy_extensions import i64

from rummy5000.bots.evaluation.patterns import (
    ACES,
    completers,
    near,
    next_to,
    partners,
    run_cards,
    run_starts,
    set_ranks,
)
from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import (
    ACE,
    HIGH_ACE,
    NO_CARD,
    bit,
    count,
    lowest,
    of_rank,
    positions,
    rank_of,
    ranks_of,
    suit_of,
)
from rummy5000.engine.core.debts import first_lay_off, next_payment
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.melds import Meld
from rummy5000.engine.core.moves import DRAW, HIGH, LOW, ON_SET, PASS
from rummy5000.engine.core.new_melds import filled, run_from
from rummy5000.engine.core.position import NOBODY, OFFER, OVER, PICKUP, PLAY, Position
from rummy5000.engine.core.referee import leaves_a_way_out

_NO_MOVE: Final[i64] = 0
_NEARLY_OUT: Final = 3  # cards in a hand that may go out next turn


def play_out(position: Position) -> i64:
    """Finish the round, and say how many moves it took."""
    made: i64 = 0
    while position.phase != OVER:
        position.apply(quick_move(position))
        made += 1
    return made


def quick_move(position: Position) -> i64:
    if position.phase == PICKUP:
        return _pickup(position)
    if position.phase == OFFER:
        lay_off = first_lay_off(position, position.top_discard())
        return moves.call(moves.index_of(lay_off), moves.spot_of(lay_off))
    if position.phase == PLAY:
        play = _play(position)
        if play != _NO_MOVE and leaves_a_way_out(position, play):
            return play
        if position.in_debt():
            return next_payment(position)
    return quick_discard(position)


def _pickup(position: Position) -> i64:
    depth = _depth_worth_taking(position)
    if depth and leaves_a_way_out(position, moves.take(depth)):
        return moves.take(depth)
    return DRAW if position.stock_size else PASS


def _depth_worth_taking(position: Position) -> i64:
    """Down to the deepest card that plays at once. A wild is spent only to reach a prize."""
    hand, wilds, pile = position.hand(), position.terms.wilds, position.pile
    cards, takeable, runs = hand.naturals(), position.takeable(), run_cards(position.terms)
    ready = position.playable() | position.table.steals
    twins, held = hand.twice, hand.wilds
    size: i64 = len(pile) if takeable else 0
    best: i64 = 0
    prize = False
    for depth in range(1, size + 1):
        card = bit(pile[size - depth])
        if card & (ACES | wilds):
            prize = True
        if card & (ready | completers(cards, twins & cards, runs)) & takeable or (
            prize
            and card & takeable
            and ((depth == 1 and not position.stalled()) or (held and card & partners(cards, runs)))
        ):
            best, prize = depth, False
        cards |= card & ~wilds
    return best


def _play(position: Position) -> i64:
    hand, table = position.hand(), position.table
    cards = hand.naturals()
    wanted = cards if position.debt == NO_CARD else bit(position.debt)
    if wanted & table.steals:
        return _steal(position, lowest(wanted & table.steals))
    meld = _natural_meld(hand, cards, wanted)
    if meld != _NO_MOVE:
        return meld
    if wanted & table.fits:
        return first_lay_off(position, lowest(wanted & table.fits))
    if hand.wilds and position.debt == NO_CARD:
        return _play_wild(position, hand, cards)
    return _NO_MOVE


def _steal(position: Position, thief: i64) -> i64:
    melds = position.table.melds
    index: i64 = 0
    while melds[index].steals & bit(thief) == 0:
        index += 1
    return moves.steal(thief, index, melds[index].place_for(thief))


def _natural_meld(hand: Hand, cards: i64, wanted: i64) -> i64:
    """A meld with no wild that holds one of the wanted cards."""
    ranks = set_ranks(cards, hand.twice & cards) & ranks_of(wanted)
    if ranks:
        rank = lowest(ranks)
        return _set_with(hand, lowest(wanted & of_rank(rank)))
    starts = run_starts(cards & run_cards(hand.terms))
    if starts:
        starts &= ~run_starts(cards & ~wanted)
    if starts:
        low = lowest(starts)
        return run_from(hand, suit_of(low), rank_of(low), 7)
    return _NO_MOVE


def _set_with(hand: Hand, card: i64) -> i64:
    """The set of this card, with wilds only where the hand has no more of its rank."""
    rank = rank_of(card)
    rest = hand.once & of_rank(rank) & ~(bit(card) & ~hand.twice)
    second: i64 = lowest(rest) if rest else NO_CARD
    if rest and (second == card or hand.twice & bit(second) == 0):
        rest &= rest - 1
    return filled(hand, rank, card, second, lowest(rest) if rest else NO_CARD)


def _play_wild(position: Position, hand: Hand, cards: i64) -> i64:
    """Wilds bring aces down, go where they are safe, or wait until the round may end."""
    if cards & ACES:
        meld = _meld_with_wilds(hand, cards, cards & ACES)
        if meld != _NO_MOVE:
            return meld
    hurry = position.wild_debts > 0 or _may_end_soon(position, hand)
    if hurry and hand.size - hand.wilds <= _NEARLY_OUT:
        meld = _meld_with_wilds(hand, cards, cards)
        if meld != _NO_MOVE:
            return meld
    if position.room_for_wilds():
        return _safest_lay_off(position, hand, hurry)
    return _meld_with_wilds(hand, cards, cards) if hurry else _NO_MOVE


def _may_end_soon(position: Position, hand: Hand) -> bool:
    if hand.size - hand.wilds <= 1 or position.stock_size < position.players:
        return True
    fewest = hand.size
    for other in position.hands:
        fewest = min(fewest, other.size)
    return fewest <= _NEARLY_OUT


def _meld_with_wilds(hand: Hand, cards: i64, wanted: i64) -> i64:
    pairs = wanted & hand.paired()
    if pairs:
        return _set_with(hand, lowest(pairs))
    neighbours = wanted & near(cards)
    if neighbours:
        suit = suit_of(lowest(neighbours))
        held, needed = hand.run_places(suit), positions(neighbours, suit)
        places = hand.terms.run_places
        for low in range(ACE, HIGH_ACE - 1):
            if places >> low & 7 == 7 and needed >> low & 7 and count(held >> low & 7) >= 2:
                return run_from(hand, suit, low, held >> low & 7)
    if wanted and hand.meld_wilds() >= 2:
        return _set_with(hand, lowest(wanted))
    return _NO_MOVE


def _safest_lay_off(position: Position, hand: Hand, hurry: bool) -> i64:
    """A wild, where fewest cards could steal it. With no hurry, only where none could."""
    live = ~(position.table.naturals | hand.once | position.terms.wilds)
    best: i64 = _NO_MOVE
    fewest: i64 = 9 if hurry else 1
    wild = hand.best_wild()
    melds = position.table.melds
    for index in range(i64(len(melds))):
        meld = melds[index]
        if position.closed & bit(index):
            continue
        for end in range(LOW if meld.is_run else ON_SET, (HIGH if meld.is_run else ON_SET) + 1):
            if meld.takes(wild, end):
                thieves = count(live & thieves_at_end(meld, end))
                if thieves < fewest:
                    best, fewest = moves.lay(wild, index, end), thieves
    return best


def thieves_at_end(meld: Meld, end: i64) -> i64:
    """Roughly, the cards that could steal a wild laid off there."""
    if end == ON_SET:
        return meld.fits
    own, other = (meld.below, meld.above) if end == LOW else (meld.above, meld.below)
    return bit(own) if other == NO_CARD else bit(own) | bit(other)


def quick_discard(position: Position) -> i64:
    """A card that nobody can call, and that is least likely to be missed."""
    hand = position.hand()
    in_runs = hand.naturals() & run_cards(position.terms)
    choice = position.discardable()
    if position.went_out != NOBODY:  # a last turn, so what it keeps can only cost it
        return moves.discard(lowest(_without(choice, ~(ACES | position.terms.wilds))))
    choice = _without(choice, position.terms.wilds)
    choice = _without(choice, position.table.fits | position.table.steals)
    choice = _without(choice, ACES)
    choice = _without(choice, next_to(in_runs) | hand.paired())
    choice = _without(choice, near(in_runs))
    return moves.discard(lowest(choice))


def _without(choice: i64, cards: i64) -> i64:
    rest = choice & ~cards
    return rest if rest else choice
