"""Whether a move may be made. One check serves both "may I?" and "do it"."""

from typing import Final

from mypy_extensions import i64

from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import NO_CARD, bit, count
from rummy5000.engine.core.debts import can_finish, leaves_debt_payable, plainly_payable
from rummy5000.engine.core.melds import cards_for
from rummy5000.engine.core.moves import CALL, DISCARD, DRAW, LAY, MELD, PASS, RUN, STEAL, TAKE
from rummy5000.engine.core.position import CALLED, OFFER, OVER, PICKUP, Position
from rummy5000.engine.core.terms import Terms

ALLOWED: Final = ""


def objection(position: Position, move: i64) -> str:
    """The code of the reason to refuse a move, or ALLOWED."""
    kind = moves.kind_of(move)
    code = out_of_order(position, kind)
    if code:
        return code
    if kind == DRAW:
        return ALLOWED if position.stock_size else "stock_empty"
    if kind == PASS:
        return "cannot_pass" if position.phase == PICKUP and position.stock_size else ALLOWED
    if kind == DISCARD:
        return _against_discard(position, moves.card_of(move))
    if kind == CALL:
        return _against_lay_off(position, position.top_discard(), move)
    if kind == TAKE:
        code = _against_take(position, moves.depth_of(move))
    elif kind == MELD:
        code = _against_meld(position, move)
    elif not position.hand().holds(moves.card_of(move)):
        code = "not_in_hand"
    elif kind == LAY:
        code = _against_lay_off(position, moves.card_of(move), move)
    else:
        code = _against_steal(position, move)
    if code or leaves_a_way_out(position, move):
        return code
    return "cannot_finish"


def leaves_a_way_out(position: Position, move: i64) -> bool:
    """Rule 15, for a take or a play that is otherwise in order."""
    kind = moves.kind_of(move)
    if kind == TAKE:
        plain = _plain_take(position, moves.depth_of(move))
    elif position.debt != NO_CARD and not moves.uses(move, position.debt):
        return leaves_debt_payable(position, move)
    else:
        plain = _plain_play(position, move)
    return plain or can_finish(position.trying(move))


def _plain_play(position: Position, play: i64) -> bool:
    """Whether the wilds owed after it, which are the only debts then, will plainly have places."""
    kind, terms = moves.kind_of(play), position.terms
    if terms.cards_to_keep:
        return False
    owed = position.wild_debts + (1 if kind == STEAL else 0)
    # The play may itself fill a place on the table, so there must be one to spare.
    if owed == 0 or (terms.wild_back and owed < position.table.room):
        return True
    return kind == MELD and owed + 3 <= terms.limit_for(moves.shape_of(play))


def _plain_take(position: Position, depth: i64) -> bool:
    if depth == 1 and not position.top_is_debt():
        return True
    # The cards above the deepest could only help.
    hand, deepest = position.hand().copy(), position.pile[len(position.pile) - depth]
    hand.add(deepest)
    return plainly_payable(position, hand, deepest)


def out_of_order(position: Position, kind: i64) -> str:
    """The objection to any move of this kind just now, or ALLOWED."""
    phase = position.phase
    if phase == OVER:
        return "round_over"
    if phase == OFFER:
        return ALLOWED if kind in (CALL, PASS) else "call_or_pass"
    if kind == CALL:
        return "nothing_to_call"
    if phase == CALLED:
        return ALLOWED if kind == DISCARD else "caller_must_discard"
    if kind in (DRAW, TAKE):
        return ALLOWED if phase == PICKUP else "already_picked_up"
    if kind == PASS:
        return ALLOWED if phase == PICKUP else "cannot_pass"
    return "pick_up_first" if phase == PICKUP else ALLOWED


def _against_take(position: Position, depth: i64) -> str:
    if position.began_floating:
        return "floating"
    if not 1 <= depth <= len(position.pile):
        return "pile_too_small"
    deepest = position.pile[len(position.pile) - depth]
    return ALLOWED if position.takeable() & bit(deepest) else "needs_pair"


def _against_discard(position: Position, card: i64) -> str:
    if position.discardable() & bit(card):
        return ALLOWED
    if not position.hand().holds(card):
        return "not_in_hand"
    if position.in_debt():
        return "in_debt"
    return "just_taken" if card == position.banned else "must_lay_off"


def _against_meld(position: Position, move: i64) -> str:
    rest = position.hand().copy()
    for place in range(3):
        card = moves.meld_card(move, place)
        if not rest.holds(card):
            return "not_in_hand"
        rest.remove(card)
        declared = moves.wild_places_of(move) >> place & 1 == 1
        if declared != position.terms.is_wild(card):
            return "not_a_meld"
        if not declared and cards_for(moves.shape_of(move), place) & bit(card) == 0:
            return "not_a_meld"
    return _against_terms(position.terms, moves.shape_of(move), count(moves.wild_places_of(move)))


def _against_terms(terms: Terms, shape: i64, wilds: i64) -> str:
    if shape & RUN == 0:
        if terms.set_ranks & bit(shape) == 0:
            return "no_twos"
    elif terms.run_places >> (shape & 15) & 7 != 7:
        return "no_twos" if terms.run_places else "no_runs"
    if wilds > terms.most_wilds:
        return "one_wild" if terms.most_wilds == 1 else "needs_natural"
    return ALLOWED


def _against_lay_off(position: Position, card: i64, move: i64) -> str:
    if moves.index_of(move) >= len(position.table.melds):
        return "no_such_meld"
    meld = position.table.melds[moves.index_of(move)]
    if meld.takes(card, moves.spot_of(move)):
        return "stole_from" if position.is_closed(moves.index_of(move), card) else ALLOWED
    return "does_not_fit" if meld.room else "meld_full"


def _against_steal(position: Position, move: i64) -> str:
    if not position.terms.steals:
        return "no_stealing"
    if moves.index_of(move) >= len(position.table.melds):
        return "no_such_meld"
    meld, place = position.table.melds[moves.index_of(move)], moves.spot_of(move)
    if place >= meld.size or meld.wilds >> place & 1 == 0:
        return "no_wild_there"
    return ALLOWED if meld.thieves(place) & bit(moves.card_of(move)) else "cannot_steal"
