"""The list of legal moves: each play once, in a stable order."""

from mypy_extensions import i64

from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import NO_CARDS, bit, lowest
from rummy5000.engine.core.debts import beyond_reach, can_finish, plainly_payable
from rummy5000.engine.core.melds import Meld
from rummy5000.engine.core.moves import DRAW, HIGH, ON_SET, PASS
from rummy5000.engine.core.new_melds import add_all_melds
from rummy5000.engine.core.position import CALLED, OFFER, PICKUP, PLAY, Position
from rummy5000.engine.core.referee import leaves_a_way_out


def legal_moves(position: Position) -> list[int]:
    found, cards = all_but_discards(position), discards(position)
    while cards:
        found.append(moves.discard(lowest(cards)))
        cards &= cards - 1
    return found


def all_but_discards(position: Position) -> list[int]:
    if position.phase == PICKUP:
        return _pickups(position)
    if position.phase == OFFER:
        return [*calls(position), PASS]
    return legal_plays(position) if position.phase == PLAY else []


def discards(position: Position) -> i64:
    """The cards that may be discarded now, as a mask."""
    return position.discardable() if position.phase in (PLAY, CALLED) else NO_CARDS


def _pickups(position: Position) -> list[int]:
    found: list[int] = [DRAW] if position.stock_size else []
    hand, pile = position.hand().copy(), position.pile
    size: i64 = len(pile)
    takeable = position.takeable()
    for depth in range(1, size + 1):
        card: i64 = pile[size - depth]
        hand.add(card)
        if takeable & bit(card) == 0 or (depth > 1 and beyond_reach(position, hand, card)):
            continue
        plain = plainly_payable(position, hand, card) if depth > 1 else not position.top_is_debt()
        if plain or can_finish(position.trying(moves.take(depth))):
            found.append(moves.take(depth))
    if not position.stock_size:
        found.append(PASS)
    return found


def calls(position: Position) -> list[int]:
    """Every place for the card on offer."""
    found: list[int] = []
    for index, meld in enumerate(position.table.melds):
        for end in range(ON_SET, HIGH + 1):
            if meld.takes(position.top_discard(), end):
                found.append(moves.call(index, end))
    return found


def legal_plays(position: Position) -> list[int]:
    """Every new meld, lay-off and steal."""
    hand, table = position.hand(), position.table
    plays: list[int] = []
    add_all_melds(hand, plays)
    if hand.once & position.playable():
        wild = bit(hand.best_wild()) if hand.wilds else NO_CARDS
        for index, meld in enumerate(table.melds):
            cards = hand.once & meld.fits
            if position.closed & bit(index) == 0:
                cards |= wild
            _add_lay_offs(meld, index, cards, plays)
    thieves = hand.once & table.steals
    if thieves:
        for index, meld in enumerate(table.melds):
            _add_steals(meld, index, hand.once & meld.steals, plays)
    if not plays or not (position.in_debt() or position.terms.cards_to_keep or thieves):
        return plays  # with nothing owed or to be kept, only a steal can strand a turn
    return [play for play in plays if leaves_a_way_out(position, play)]


def _add_lay_offs(meld: Meld, index: i64, cards: i64, plays: list[int]) -> None:
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        for end in range(ON_SET, HIGH + 1):
            if meld.takes(card, end):
                plays.append(moves.lay(card, index, end))


def _add_steals(meld: Meld, index: i64, cards: i64, plays: list[int]) -> None:
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        for place in range(meld.size):
            if meld.thieves(place) & bit(card):
                plays.append(moves.steal(card, index, place))
