"""Rule 15: whether the turn can still be finished, and how.

The search is exact, and small, because any plan can be put in this order:

1. Steals, each perhaps reached by first extending that run. Any other play can wait, and a steal
   from a new meld only leaves what could have been melded directly.
2. The natural debt: in a new meld, or laid off, perhaps across a gap. Where a new meld may not
   hold it with two wilds, the run that is extended to it may be a new one.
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
    ONE_SUIT,
    bit,
    count,
    lowest,
    of_rank,
    positions,
    rank_of,
    span,
    suit_of,
)
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.melds import NO_END, Meld
from rummy5000.engine.core.moves import HIGH, LOW, MELD, RUN, STEAL
from rummy5000.engine.core.new_melds import (
    add_homes_for_wilds,
    add_melds_with,
    add_runs,
    melds_at_once,
    would_meld,
)
from rummy5000.engine.core.position import PLAY, Position

SETTLED: Final = 0
STUCK: Final = -1
_ANY_MELD: Final = -1
_NO_MELD: Final[i64] = -1
_OUT_OF_REACH: Final = 1000  # as a number of wilds
# A play, a steal, then another steal or the debt. Each fills a place, or owes one more wild.
_GREEDY_PLAYS: Final = 3

# The states that one search has met, or None where it is too shallow to meet one twice.
Met = set[tuple[int, ...]] | None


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


def leaves_debt_payable(position: Position, play: i64) -> bool:
    """For a play that keeps the natural debt in the hand. Most are plain one way or the other."""
    kind, debt, rest = moves.kind_of(play), position.debt, position.hand().copy()
    changed: i64 = _NO_MELD if kind == MELD else moves.index_of(play)
    rest.remove(moves.card_of(play))
    if kind == MELD:
        rest.remove(moves.meld_card(play, 1))
        rest.remove(moves.meld_card(play, 2))
    if kind == STEAL:
        rest.add(position.table.melds[changed].cards[moves.spot_of(play)])
    elif beyond_reach(position, rest, debt) and rest.naturals() & _around(position, play) == 0:
        return False
    if not position.terms.cards_to_keep:
        if kind != STEAL and position.wild_debts == 0 and melds_at_once(rest, debt):
            return True
        if _has_room_to_spare(position) and _pays_greedily(position, rest, debt, changed):
            return True
    return can_finish(position.trying(play))


def _around(position: Position, play: i64) -> i64:
    """The cards that could join the meld that a play makes or adds to, across a gap of one."""
    if moves.kind_of(play) == MELD:
        return _near(moves.shape_of(play), 3, 2)
    meld = position.table.melds[moves.index_of(play)]
    return _near(meld.shape, meld.size, 3)


def _near(shape: i64, size: i64, reach: i64) -> i64:
    """The cards of a set's rank, or those in a run or within so many places of it."""
    if shape & RUN == 0:
        return of_rank(shape)
    low = shape & 15
    places = span(max(low - reach, ACE), min(low + size - 1 + reach, HIGH_ACE))
    return ((places | places >> 13 & bit(ACE)) & ONE_SUIT) << (shape & 48)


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
    """Whether this hand plainly cannot play a natural debt, by steals or across a gap either."""
    thieves = position.table.steals
    wilds = hand.wilds + count(hand.once & thieves) + count(hand.twice & thieves)
    if wilds > 1 or would_meld(hand, debt, wilds):
        return False
    if wilds:
        for meld in position.table.melds:
            # Across a gap, the debt could be laid off, and any other card might steal.
            useful = hand.naturals() if meld.is_run and meld.wilds else bit(debt)
            if useful & _near(meld.shape, meld.size, 2):
                return False
        return not position.terms.is_wild(debt)
    own = positions(bit(debt), suit_of(debt))
    lay_offs = positions(hand.once & position.table.fits, suit_of(debt))
    return lay_offs & (own | own << 1 | own >> 1) == 0


def next_payment(position: Position) -> i64:
    """A play on the way to paying every debt, or SETTLED, or STUCK."""
    # Two wilds meld any card, and that ends a search early, unless a new meld may hold only one.
    return _search(position, _ANY_MELD, set() if position.terms.most_wilds < 2 else None)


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


def _search(position: Position, only_meld: i64, met: Met) -> i64:
    """As `next_payment`, with the next steal from one meld only, unless that is _ANY_MELD."""
    move = _pay_without_stealing(position)
    # A natural debt that steals a wild to keep is paid without making the hand smaller.
    refund = 0 if position.debt == NO_CARD or position.terms.stolen_wild_is_debt else 1
    if move != STUCK or _spare_cards(position) + refund < 0:
        return move
    if met is not None:
        if not _steals_may_help(position) or (state := _state(position, only_meld)) in met:
            return STUCK
        met.add(state)
    for index, meld in enumerate(position.table.melds):
        if meld.wilds and only_meld in (_ANY_MELD, index):
            move = _steal_from(position, meld, index, met)
            if move == STUCK and position.hand().wilds and position.closed & bit(index) == 0:
                move = _lay_wilds_and_steal(position, meld, index, met)
            if move != STUCK:
                return move
    return STUCK


def _steals_may_help(position: Position) -> bool:
    """Where a new meld may hold only one wild: whether enough could be stolen to play the debt.

    It errs towards yes. Without it, a debt out of reach would have every set of steals tried.
    """
    hand, debt, suit = position.hand(), position.debt, suit_of(position.debt)
    if debt == NO_CARD:
        return False
    if position.table.steals & bit(debt) or would_meld(hand, debt, 1):
        return True
    wilds = hand.wilds
    for meld in position.table.melds:
        near = hand.naturals() & _near(meld.shape, meld.size, HIGH_ACE)
        wilds += min(count(meld.wilds), count(near) + count(near & hand.twice))
    for index, meld in enumerate(position.table.melds):
        if meld.is_run and meld.suit() == suit:
            usable = 0 if position.closed & bit(index) else wilds
            if _fewest_wilds(hand, debt, meld.low(), meld.high()) <= usable:
                return True
    held, places = hand.run_places(suit), position.terms.run_places
    for low in range(i64(ACE), HIGH_ACE - 1):
        gaps = 3 - count(held >> low & 7)
        is_run = gaps <= 1 and places >> low & 7 == 7
        if is_run and gaps + _fewest_wilds(hand, debt, low, low + 2) <= wilds:
            return True
    return False


def _state(position: Position, only_meld: i64) -> tuple[int, ...]:
    """All that the rest of a search depends on. Steals made in another order come to the same."""
    hand = position.hand()
    state: list[int] = [hand.naturals(), hand.twice & hand.naturals(), hand.wilds, only_meld]
    state += [position.debt, position.wild_debts, position.closed]
    for meld in position.table.melds:
        state.append(meld.wilds << 16 | meld.size << 8 | meld.shape)
    return tuple(state)


def _steal_from(position: Position, meld: Meld, index: i64, met: Met) -> i64:
    held = position.hand().once
    if held & meld.steals == 0:
        return STUCK
    for place in range(meld.size):
        thieves = held & meld.thieves(place)
        while thieves:
            move = moves.steal(lowest(thieves), index, place)
            thieves &= thieves - 1
            if _search(position.trying(move), _ANY_MELD, met) != STUCK:
                return move
        if meld.thieves(place) and not meld.is_run:
            break  # stealing another of this set's wilds would come to the same
    return STUCK


def _lay_wilds_and_steal(position: Position, meld: Meld, index: i64, met: Met) -> i64:
    move: i64 = STUCK
    if meld.is_run and meld.wilds & 1:
        move = _extend_and_steal(position, index, HIGH, met)
    if move == STUCK and meld.is_run and meld.wilds & bit(meld.size - 1):
        move = _extend_and_steal(position, index, LOW, met)
    if move != STUCK or position.terms.wild_back or position.debt == NO_CARD:
        return move
    if position.wild_debts and meld.room and meld.steals & bit(position.debt):
        wild = position.hand().best_wild()
        move = moves.lay(wild, index, meld.end_for(wild))
        if _search(position.trying(move), index, met) != STUCK:
            return move
    return STUCK


def _extend_and_steal(position: Position, index: i64, end: i64, met: Met) -> i64:
    """Lay cards at one end of a run until a card in hand continues it, and steals the other end.

    That gains no wild, so it is only worth doing just before more play on the same run. A natural
    card could steal at once, so it is laid only where that would close the run too soon.
    """
    hand, meld = position.hand(), position.table.melds[index]
    ahead = ~span(0, meld.high() + 1) if end == HIGH else bit(meld.low() - 1) - 1
    if meld.room == 0 or hand.run_places(meld.suit()) & ahead == 0:
        return STUCK
    plays: list[int] = []
    _add_extensions(position, meld, index, end, not position.terms.wild_back, plays)
    for move in plays:
        after = position.trying(move)
        longer = after.table.melds[index]
        thief = longer.above if end == HIGH else longer.below
        place = 0 if end == HIGH else longer.size - 1
        if after.hand().once & longer.thieves(place) & bit(thief):
            stolen = after.trying(moves.steal(thief, index, place))
            if _search(stolen, index, met) != STUCK:
                return move
        if _extend_and_steal(after, index, end, met) != STUCK:
            return move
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
        if position.room_for_wilds():
            plays.append(first_lay_off(position, position.hand().best_wild()))
        add_homes_for_wilds(position.hand(), plays)
    for move in plays:
        if _pay_without_stealing(position.trying(move)) != STUCK:
            return move
    return STUCK


def _add_plays_for_natural(position: Position, plays: list[int]) -> None:
    """The first play of each way to put the natural debt on the table, the cheapest way first."""
    hand, debt, suit = position.hand(), position.debt, suit_of(position.debt)
    if position.table.fits & bit(debt):
        for index, meld in enumerate(position.table.melds):
            if meld.fits & bit(debt):
                plays.append(moves.lay(debt, index, meld.end_for(debt)))
    if melds_at_once(hand, debt):
        add_melds_with(hand, debt, plays)
    if len(plays) > 1 and hand.wilds:
        plays.sort(key=_wilds_spent)
    for index, meld in enumerate(position.table.melds):
        if meld.is_run and meld.suit() == suit and meld.fits & bit(debt) == 0:
            wilds = 0 if position.closed & bit(index) else hand.wilds
            for end in range(i64(LOW), HIGH + 1):
                if _wilds_to_reach(hand, debt, meld.low(), meld.high(), end) <= wilds:
                    _add_extensions(position, meld, index, end, True, plays)
    if hand.meld_wilds() < 2 <= hand.wilds:
        runs: list[int] = []
        add_runs(hand, suit, hand.meld_wilds(), NO_CARD, runs)
        for run in runs:
            low, wilds = moves.shape_of(run) & 15, hand.wilds - _wilds_spent(run)
            if _fewest_wilds(hand, debt, low, low + 2) <= wilds:
                plays.append(run)


def _wilds_spent(move: int) -> int:
    return count(moves.wild_places_of(move))


def _fewest_wilds(hand: Hand, card: i64, low: i64, high: i64) -> i64:
    below = _wilds_to_reach(hand, card, low, high, LOW)
    return min(below, _wilds_to_reach(hand, card, low, high, HIGH))


def _wilds_to_reach(hand: Hand, card: i64, low: i64, high: i64, end: i64) -> i64:
    """How many wilds a hand needs to extend one end of a run as far as a card that it holds."""
    place = HIGH_ACE if rank_of(card) == ACE and end == HIGH else rank_of(card)
    if place >= low if end == LOW else place <= high:
        return _OUT_OF_REACH
    gap = span(place, low - 1) if end == LOW else span(high + 1, place)
    if gap & ~hand.terms.run_places or count(gap) + high - low >= hand.terms.run_limit:
        return _OUT_OF_REACH
    return count(gap & ~hand.run_places(suit_of(card)))


def _add_extensions(
    position: Position, meld: Meld, index: i64, end: i64, natural: bool, plays: list[int]
) -> None:
    """The lay-offs at an end of a run that has room: the natural card if asked for, and a wild."""
    hand, card = position.hand(), meld.below if end == LOW else meld.above
    if natural and hand.naturals() & bit(card):
        plays.append(moves.lay(card, index, end))
    if hand.wilds and position.closed & bit(index) == 0:
        plays.append(moves.lay(hand.best_wild(), index, end))
