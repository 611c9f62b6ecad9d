"""Rule 15: whether the turn can still be finished, and how.

The search is exact, and small, because any plan can be put in this order:

1. Steals, each perhaps reached by first bridging a gap in that run with wilds. Any other play
   can wait, and a natural card in such a gap could have stolen the wild itself.
2. The natural debt: laid off, laid off across a gap of one, or in a new meld. Across a wider gap,
   it and the two cards beside it would already be a meld.
3. The wild debts.

Without `wild_back` a steal closes its meld to wilds, which adds one case: wilds that are owed may
have to go on a meld just before the natural debt steals from it.
"""

from typing import Final

from mypy_extensions import i64

from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import (
    ACE,
    HIGH_ACE,
    NO_CARD,
    bit,
    card_at,
    count,
    lowest,
    positions,
    rank_of,
    suit_of,
)
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.melds import NO_END, Meld
from rummy5000.engine.core.moves import HIGH, LOW, MELD, STEAL
from rummy5000.engine.core.new_melds import (
    add_all_melds,
    add_melds_with,
    filled,
    melds_at_once,
    run_from,
)
from rummy5000.engine.core.position import PLAY, Position

SETTLED: Final = 0
STUCK: Final = -1
_ANY_MELD: Final = -1
_NO_MELD: Final = -1
# A play, a steal, then another steal or the debt. Each fills a place, or owes one more wild.
_GREEDY_PLAYS: Final = 3


def can_finish(position: Position) -> bool:
    if position.debt != NO_CARD and plainly_payable(position, position.hand(), position.debt):
        return True
    return next_payment(position) != STUCK


def plainly_payable(position: Position, hand: Hand, debt: i64) -> bool:
    """Whether this hand has an obvious way to pay, which spares most searches."""
    if position.terms.cards_to_keep:
        return False
    if position.wild_debts == 0 and position.playable() & bit(debt):
        return True
    if position.terms.is_wild(debt):
        return False
    if position.wild_debts == 0 and melds_at_once(hand, debt):
        return True
    return _has_room_to_spare(position) and _pays_greedily(position, hand.copy(), debt, _NO_MELD)


def plainly_payable_after(position: Position, play: i64) -> bool:
    """As `plainly_payable`, after a play that leaves the natural debt in the hand."""
    if position.terms.cards_to_keep or not _has_room_to_spare(position):
        return False
    rest = position.hand().copy()
    rest.remove(moves.card_of(play))
    if moves.kind_of(play) == MELD:
        rest.remove(moves.meld_card(play, 1))
        rest.remove(moves.meld_card(play, 2))
        return _pays_greedily(position, rest, position.debt, _NO_MELD)
    if moves.kind_of(play) == STEAL:
        rest.add(position.table.melds[moves.index_of(play)].cards[moves.spot_of(play)])
    return _pays_greedily(position, rest, position.debt, moves.index_of(play))


def _has_room_to_spare(position: Position) -> bool:
    """Whether the wilds owed will fit on the table, whatever `_pays_greedily` does first."""
    return position.terms.wild_back and position.table.room >= position.wild_debts + _GREEDY_PLAYS


def _pays_greedily(position: Position, hand: Hand, debt: i64, changed: i64) -> bool:
    """Whether the debt can be played after at most one steal from each meld. It alters `hand`."""
    if melds_at_once(hand, debt):
        return True
    for index, meld in enumerate(position.table.melds):
        if index == changed:
            continue
        if (meld.fits | meld.steals) & bit(debt):
            return True
        if hand.once & meld.steals:
            thief = lowest(hand.once & meld.steals)
            hand.remove(thief)
            hand.add(meld.cards[meld.place_for(thief)])
            if melds_at_once(hand, debt):
                return True
    return False


def beyond_reach(position: Position, hand: Hand, debt: i64) -> bool:
    """Whether this hand has no play for a natural debt, and no wild or steal to make one."""
    if hand.wilds or hand.once & position.table.steals or melds_at_once(hand, debt):
        return False
    own = positions(bit(debt), suit_of(debt))
    lay_offs = positions(hand.once & position.table.fits, suit_of(debt))
    return lay_offs & (own | own << 1 | own >> 1) == 0


def next_payment(position: Position) -> i64:
    """A play on the way to paying every debt, or SETTLED, or STUCK."""
    return _search(position, _ANY_MELD)


def payments(position: Position) -> list[int]:
    """Plays that pay every debt of a turn that can be finished."""
    position = position.copy()
    plays: list[int] = []
    while (move := next_payment(position)) != SETTLED:
        plays.append(move)
        position.apply(move)
    return plays


def first_lay_off(position: Position, card: i64) -> i64:
    """The card laid off on the first meld that takes it, or STUCK."""
    for index, meld in enumerate(position.table.melds):
        end = meld.end_for(card)
        if end != NO_END and not position.is_closed(index, card):
            return moves.lay(card, index, end)
    return STUCK


def _spare_cards(position: Position) -> i64:
    """The cards in hand beyond the debts and any that must be kept to discard."""
    owed = position.wild_debts + (0 if position.debt == NO_CARD else 1)
    return position.hand().size - owed - position.terms.cards_to_keep


def _search(position: Position, only_meld: i64) -> i64:
    """As `next_payment`, with the next steal from one meld only, unless that is _ANY_MELD."""
    move = _pay_without_stealing(position)
    # A natural debt that steals a wild to keep is paid without making the hand smaller.
    refund = 0 if position.debt == NO_CARD or position.terms.stolen_wild_is_debt else 1
    if move != STUCK or _spare_cards(position) + refund < 0:
        return move
    for index, meld in enumerate(position.table.melds):
        if meld.wilds and only_meld in (_ANY_MELD, index):
            move = _steal_from(position, meld, index)
            if move == STUCK and position.hand().wilds and position.closed & bit(index) == 0:
                move = _lay_wilds_and_steal(position, meld, index)
            if move != STUCK:
                return move
    return STUCK


def _steal_from(position: Position, meld: Meld, index: i64) -> i64:
    held = position.hand().once
    if held & meld.steals == 0:
        return STUCK
    for place in range(meld.size):
        thieves = held & meld.thieves(place)
        while thieves:
            move = moves.steal(lowest(thieves), index, place)
            thieves &= thieves - 1
            if can_finish(position.trying(move)):
                return move
        if meld.thieves(place) and not meld.is_run:
            break  # stealing another of this set's wilds would come to the same
    return STUCK


def _lay_wilds_and_steal(position: Position, meld: Meld, index: i64) -> i64:
    move: i64 = STUCK
    if meld.is_run:
        move = _bridge_and_steal(position, index, HIGH)
        if move == STUCK:
            move = _bridge_and_steal(position, index, LOW)
    if move != STUCK or position.terms.wild_back or position.debt == NO_CARD:
        return move
    if position.wild_debts and meld.room and meld.steals & bit(position.debt):
        wild = position.hand().best_wild()
        move = moves.lay(wild, index, meld.end_for(wild))
        if _search(position.trying(move), index) != STUCK:
            return move
    return STUCK


def _bridge_and_steal(position: Position, index: i64, end: i64) -> i64:
    """Lay wilds at one end of a run until a card in hand continues it, and steals the other end.

    That gains no wild, so it is only worth doing just before more play on the same run.
    """
    meld = position.table.melds[index]
    if meld.wilds & bit(0 if end == HIGH else meld.size - 1) == 0:
        return STUCK
    first: i64 = STUCK
    while position.hand().wilds and position.hand().size > position.hand().wilds:
        wild = position.hand().best_wild()
        if not meld.takes(wild, end):
            break
        move = moves.lay(wild, index, end)
        if first == STUCK:
            first = move
        position = position.trying(move)
        meld = position.table.melds[index]
        thief = meld.above if end == HIGH else meld.below
        place = 0 if end == HIGH else meld.size - 1
        if thief == NO_CARD or position.hand().once & meld.thieves(place) & bit(thief) == 0:
            continue
        if _search(position.trying(moves.steal(thief, index, place)), index) != STUCK:
            return first
    return STUCK


def _pay_without_stealing(position: Position) -> i64:
    if position.phase != PLAY:
        return SETTLED
    if _spare_cards(position) < 0:
        return STUCK
    if not position.in_debt():
        return SETTLED
    if position.debt != NO_CARD and beyond_reach(position, position.hand(), position.debt):
        return STUCK
    plays: list[int] = []
    if position.debt != NO_CARD:
        _add_plays_for_natural(position, plays)
        if plays and position.wild_debts == 0 and position.terms.cards_to_keep == 0:
            return plays[0]
    elif position.room_for_wilds() >= position.wild_debts:
        return first_lay_off(position, position.hand().best_wild())
    else:
        _add_plays_for_wilds(position, plays)
    for move in plays:
        if _pay_without_stealing(position.trying(move)) != STUCK:
            return move
    return STUCK


def _add_plays_for_natural(position: Position, plays: list[int]) -> None:
    hand, debt = position.hand(), position.debt
    if position.table.fits & bit(debt):
        plays.append(first_lay_off(position, debt))
    if melds_at_once(hand, debt):
        add_melds_with(hand, debt, plays)
    if len(plays) > 1 and hand.wilds:
        plays.sort(key=_wilds_spent)
    for index, meld in enumerate(position.table.melds):
        if meld.is_run and meld.suit() == suit_of(debt) and meld.room >= 2:
            if meld.low() - 2 >= ACE and card_at(meld.suit(), meld.low() - 2) == debt:
                _add_bridges(position, meld.below, index, LOW, plays)
            if meld.high() + 2 <= HIGH_ACE and card_at(meld.suit(), meld.high() + 2) == debt:
                _add_bridges(position, meld.above, index, HIGH, plays)


def _wilds_spent(move: int) -> int:
    return count(moves.wild_places_of(move))


def _add_bridges(position: Position, gap: i64, index: i64, end: i64, plays: list[int]) -> None:
    hand = position.hand()
    if hand.naturals() & bit(gap):
        plays.append(moves.lay(gap, index, end))
    if hand.wilds and position.closed & bit(index) == 0:
        plays.append(moves.lay(hand.best_wild(), index, end))


def _add_plays_for_wilds(position: Position, plays: list[int]) -> None:
    """Plays to try when the wilds owed outnumber the places for them on the table.

    One new set and one new run are enough to try, since any two of a kind make the same room.
    """
    hand = position.hand()
    if position.room_for_wilds():
        plays.append(first_lay_off(position, hand.best_wild()))
    if hand.wilds >= 3 and position.terms.all_wild_melds:
        plays.append(run_from(hand, 0, ACE, 0))
    elif hand.wilds >= 2 and hand.naturals():
        card = lowest(hand.naturals())
        low = min(rank_of(card), HIGH_ACE - 2)
        plays.append(run_from(hand, suit_of(card), low, bit(rank_of(card) - low)))
        plays.append(filled(hand, rank_of(card), card, NO_CARD, NO_CARD))
    elif hand.wilds == 1:
        melds: list[int] = []
        add_all_melds(hand, melds)
        plays.extend([meld for meld in melds if moves.wild_places_of(meld)][:1])
