"""The referee's objections, as sentences for a player."""

from collections import Counter
from collections.abc import Sequence

from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import ACE, NAMES, NO_CARD, names_of, rank_of
from rummy5000.engine.core.melds import Meld, picture
from rummy5000.engine.core.position import PICKUP, Position
from rummy5000.engine.core.referee import objection
from rummy5000.engine.errors import IllegalMove
from rummy5000.engine.names import card_symbol, listed, meld_name

_SENTENCES = {
    "round_over": "This round is over.",
    "call_or_pass": "The last discard can be called. Call “Rummy!” or pass.",
    "nothing_to_call": "“Rummy!” is only for a card just discarded that fits a meld.",
    "caller_must_discard": "After calling “Rummy!” you only discard.",
    "already_picked_up": "You cannot pick up again. Play, or discard to end your turn.",
    "pick_up_first": "Pick up first: draw from the stock or take from the pile.",
    "stock_empty": "The stock is empty. Take from the pile, or pass.",
    "floating": "You are floating, so you may not take from the pile.",
    "needs_natural": "At this table a new meld needs at least one card that is not wild.",
    "no_stealing": "Wilds cannot be stolen at this table.",
}


def refusal(position: Position, move: int) -> IllegalMove:
    """The error for a move that the referee objects to."""
    code = objection(position, move)
    return IllegalMove(code, _reason(position, move, code))


def out_of_order_refusal(position: Position, code: str) -> IllegalMove:
    return IllegalMove(code, _reason(position, 0, code))


def not_in_hand(position: Position, cards: Sequence[int]) -> IllegalMove | None:
    missing = Counter(cards) - Counter(position.hand().cards())
    for card in missing:
        if position.hand().holds(card):
            return IllegalMove("not_in_hand", f"You do not hold another {_symbol(card)}.")
        return IllegalMove("not_in_hand", f"The {_symbol(card)} is not in your hand.")
    return None


def not_a_meld(position: Position, cards: Sequence[int]) -> IllegalMove:
    naturals = [card for card in cards if not position.terms.is_wild(card)]
    ranks = {rank_of(card) for card in naturals}
    if len(cards) < 3:
        reason = "A new meld needs at least three cards."
    elif {13, ACE, 2} <= ranks and len({NAMES[card][-1] for card in naturals}) == 1:
        reason = "An ace is low or high, never both: a run cannot go from the king round to the 2."
    else:
        shown = listed([card_symbol(card) for card in names_of(bytes(cards))])
        reason = f"{shown} are neither a set (one rank) nor a run (one suit, in a row)."
    return IllegalMove("not_a_meld", reason)


def _symbol(card: int) -> str:
    return str(card_symbol(NAMES[card]))


def _reason(position: Position, move: int, code: str) -> str:
    if code == "nothing_to_call" and not position.terms.calls:
        return "There is no calling “Rummy!” at this table."
    if code == "pick_up_first" and not position.stock_size:
        return "Pick up first. The stock is empty, so take from the pile or pass."
    if code in _SENTENCES:
        return _SENTENCES[code]
    match code:
        case "cannot_pass" if position.phase == PICKUP:
            return "You may only pass your turn when the stock is empty."
        case "cannot_pass":
            return "You cannot pass now. Discard to end your turn."
        case "pile_too_small":
            size = len(position.pile)
            return f"The pile holds {size or 'no'} card{'' if size == 1 else 's'}."
        case "not_in_hand":
            return str(not_in_hand(position, moves.cards_of(move)))
        case "not_a_meld":
            return str(not_a_meld(position, moves.cards_of(move)))
        case "in_debt":
            owed = _owed(position)
            return f"{owed[0].upper()}{owed[1:]} must be melded before you discard."
        case "just_taken":
            return f"You just took the {_symbol(position.banned)}, so it may not go straight back."
        case "must_lay_off":
            card = _symbol(moves.card_of(move))
            return f"You began this turn floating and the {card} can be laid off, so lay it off."
        case "no_such_meld":
            size = len(position.table.melds)
            return f"There is no such meld: the table has {size or 'none'}."
        case "cannot_finish":
            return _why_stuck(position, move)
    return _why_not_on_meld(position, move, code)


def _owed(position: Position) -> str:
    debts = [] if position.debt == NO_CARD else [f"the {_symbol(position.debt)}"]
    if position.wild_debts:
        debts.append("a wild" if position.wild_debts == 1 else f"{position.wild_debts} wilds")
    return listed(debts)


def _why_stuck(position: Position, move: int) -> str:
    after = position.after(move)
    keeping = " and keep a card to discard" if position.terms.cards_to_keep else ""
    if moves.kind_of(move) == moves.TAKE:
        depth = moves.depth_of(move)
        deepest = _symbol(position.pile[-depth])
        if depth > 1:
            why = f"To take {depth} cards"
        elif position.terms.top_discard_is_debt:
            why = "To take the top card at this table"
        else:
            why = "Play has stalled, so to take the top card"
        return f"{why} you must meld the {deepest} this turn{keeping}, and you cannot."
    if not after.in_debt():
        return "At this table you must keep a card to discard."
    return f"After that you could not meld {_owed(after)}{keeping}, as you must this turn."


def _why_not_on_meld(position: Position, move: int, code: str) -> str:
    index = moves.index_of(move)
    meld = position.table.melds[index]
    name = str(meld_name(picture(meld, index)))
    card = position.top_discard() if moves.kind_of(move) == moves.CALL else moves.card_of(move)
    if code == "meld_full":
        return f"There is no more room in {name}: it holds at most {meld.size} cards."
    if code == "no_wild_there":
        return f"There is no wild {'at that place ' if meld.wilds else ''}in {name}."
    if code == "cannot_steal":
        return _why_no_steal(meld, card, moves.spot_of(move), name)
    if not meld.is_run and moves.spot_of(move) != moves.ON_SET:
        return f"Leave out low and high: {name} has no ends."
    if meld.end_for(card) >= 0:
        return f"The {_symbol(card)} does not fit that end of {name}."
    return f"The {_symbol(card)} does not fit {name}."


def _why_no_steal(meld: Meld, card: int, place: int, name: str) -> str:
    if meld.terms.is_wild(card):
        return "Only a card that is not wild can steal a wild."
    thieves = [_symbol(other) for other in range(len(NAMES)) if meld.thieves(place) >> other & 1]
    if not thieves:
        return f"No card can steal that wild from {name}."
    others = listed(thieves, "or")
    return f"The {_symbol(card)} cannot steal that wild from {name}; the {others} could."
