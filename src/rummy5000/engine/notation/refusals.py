"""The referee's objections, as sentences for a player."""

from collections.abc import Sequence

from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import ACE, KING, NAMES, NO_CARD, names_of, rank_of
from rummy5000.engine.core.melds import Meld, picture
from rummy5000.engine.core.position import NOBODY, PICKUP, Position
from rummy5000.engine.core.referee import objection, out_of_order
from rummy5000.engine.errors import IllegalMove
from rummy5000.engine.names import card_list, card_symbol, debts_named, rank_plural
from rummy5000.words import Message, Text, capitalised, in_turn, listed, t, tn

_SENTENCES = {
    "round_over": t("This round is over."),
    "call_or_pass": t("The last discard can be called. Call “Rummy!” or pass."),
    "nothing_to_call": t("“Rummy!” is only for a card just discarded that fits a meld."),
    "caller_must_discard": t("After calling “Rummy!” you only discard."),
    "already_picked_up": t("You cannot pick up again. Play, or discard to end your turn."),
    "pick_up_first": t("Pick up first: draw from the stock or take from the pile."),
    "stock_empty": t("The stock is empty. Take from the pile, or pass."),
    "floating": t("You are floating, so you may not take from the pile."),
    "needs_natural": t("At this table a new meld needs at least one card that is not wild."),
    "one_wild": t("At this table a new meld starts as three cards, with at most one wild."),
    "no_runs": t("At this table only sets may be melded, not runs."),
    "no_twos": t("At this table there are no 2s, so no wild stands for one."),
    "no_stealing": t("Wilds cannot be stolen at this table."),
}


def refusal(position: Position, move: int) -> IllegalMove:
    """The error for a move that the referee objects to."""
    code = objection(position, move)
    return IllegalMove(code, _reason(position, move, code))


def cannot_play(position: Position, cards: Sequence[int]) -> IllegalMove | None:
    """Why these cards cannot go on the table now, whatever they might make there."""
    if out_of_order(position, moves.MELD):
        return refusal(position, moves.MELD)
    return _not_in_hand(position, cards)


def _not_in_hand(position: Position, cards: Sequence[int]) -> IllegalMove | None:
    held = position.hand().cards()
    for card in cards:
        if cards.count(card) > held.count(card):
            reason = t("The {card} is not in your hand.")
            if card in held:
                reason = t("You do not hold another {card}.")
            return IllegalMove("not_in_hand", reason.filled(card=_symbol(card)))
    return None


def not_a_meld(position: Position, cards: Sequence[int]) -> IllegalMove:
    naturals = [card for card in cards if not position.terms.is_wild(card)]
    ranks = {rank_of(card) for card in naturals}
    if len(cards) < 3:
        return IllegalMove("not_a_meld", t("A new meld needs at least three cards."))
    if not position.terms.run_places:
        reason = t("{cards} are not a set (one rank), and this table plays no runs.")
    elif {KING, ACE, 2} <= ranks and len({NAMES[card][-1] for card in naturals}) == 1:
        reason = t(
            "An ace is low or high, never both: a run cannot go from the king round to the 2."
        )
    else:
        reason = t("{cards} are neither a set (one rank) nor a run (one suit, in a row).")
    return IllegalMove("not_a_meld", reason.filled(cards=card_list(names_of(bytes(cards)))))


def _symbol(card: int) -> Text:
    return card_symbol(NAMES[card])


def _reason(position: Position, move: int, code: str) -> Text:
    if code == "nothing_to_call" and not position.terms.calls:
        return t("There is no calling “Rummy!” at this table.")
    if code == "nothing_to_call" and position.went_out != NOBODY:
        return t("Nobody may call “Rummy!” once a player has gone out.")
    if code == "pick_up_first" and not position.stock_size:
        return t("Pick up first. The stock is empty, so take from the pile or pass.")
    if code in _SENTENCES:
        return _SENTENCES[code]
    match code:
        case "cannot_pass" if position.phase == PICKUP:
            return t("You may only pass your turn when the stock is empty.")
        case "cannot_pass":
            return t("You cannot pass now. Discard to end your turn.")
        case "pile_too_small" if not position.pile:
            return t("The pile holds no cards.")
        case "pile_too_small":
            return tn(
                "The pile holds {count} card.", "The pile holds {count} cards.", len(position.pile)
            )
        case "needs_pair":
            return _why_no_pair(position, position.pile[-moves.depth_of(move)])
        case "not_in_hand" if error := _not_in_hand(position, moves.cards_of(move)):
            return error.message
        case "not_a_meld":
            return not_a_meld(position, moves.cards_of(move)).message
        case "in_debt":
            return capitalised(
                t("{cards} must be melded before you discard.", cards=_owed(position))
            )
        case "just_taken":
            return t(
                "You just took the {card}, so it may not go straight back.",
                card=_symbol(position.banned),
            )
        case "must_lay_off":
            return t(
                "You began this turn floating and the {card} can be laid off, so lay it off.",
                card=_symbol(moves.card_of(move)),
            )
        case "no_such_meld" if not position.table.melds:
            return t("There is no such meld: the table has none.")
        case "no_such_meld":
            return t(
                "There is no such meld: the table has {count}.", count=len(position.table.melds)
            )
        case "cannot_finish":
            return _why_stuck(position, move)
    return _why_not_on_meld(position, move, code)


def _owed(position: Position) -> Message:
    natural = None if position.debt == NO_CARD else NAMES[position.debt]
    return debts_named(natural, position.wild_debts)


def _why_no_pair(position: Position, deepest: int) -> Message:
    if position.terms.is_wild(deepest):
        return t("At this table the deepest card that you take may not be a wild.")
    return t(
        "To take the {card} at this table you must already hold two {ranks}.",
        card=_symbol(deepest),
        ranks=rank_plural(NAMES[deepest][:-1]),
    )


def _why_stuck(position: Position, move: int) -> Message:
    keep = t("At this table you must keep a card to discard.")
    if moves.kind_of(move) == moves.TAKE:
        why = _why_no_take(position, moves.depth_of(move))
    elif (after := position.after(move)).in_debt():
        why = t("After that you could not meld {cards}, as you must this turn.", cards=_owed(after))
    else:
        return keep
    return in_turn(keep, why) if position.terms.cards_to_keep else why


def _why_no_take(position: Position, depth: int) -> Message:
    if depth > 1:
        why = t("To take {depth} cards you must meld the {card} this turn, and you cannot.")
    elif position.terms.top_discard_is_debt:
        why = t(
            "To take the top card at this table you must meld the {card} this turn, and you cannot."
        )
    else:
        why = t(
            "Play has stalled, so to take the top card you must meld the {card} this turn, "
            "and you cannot."
        )
    return why.filled(depth=depth, card=_symbol(position.pile[-depth]))


def _why_not_on_meld(position: Position, move: int, code: str) -> Text:
    index = moves.index_of(move)
    meld = position.table.melds[index]
    card = position.top_discard() if moves.kind_of(move) == moves.CALL else moves.card_of(move)
    named = {"card": _symbol(card), "meld": picture(meld, index).name}
    if code == "meld_full":
        why = t("There is no more room in {meld}: it holds at most {most} cards.")
    elif code == "stole_from":
        why = t("You stole from {meld}, so you may lay no wild on it this turn.")
    elif code == "no_wild_there" and meld.wilds:
        why = t("There is no wild at that place in {meld}.")
    elif code == "no_wild_there":
        why = t("There is no wild in {meld}.")
    elif code == "cannot_steal":
        return _why_no_steal(meld, card, moves.spot_of(move), named)
    elif not meld.is_run and moves.spot_of(move) != moves.ON_SET:
        why = t("Leave out low and high: {meld} has no ends.")
    elif meld.end_for(card) >= 0:
        why = t("The {card} does not fit that end of {meld}.")
    else:
        why = t("The {card} does not fit {meld}.")
    return why.filled(most=meld.size, **named)


def _why_no_steal(meld: Meld, card: int, place: int, named: dict[str, Text]) -> Message:
    if meld.terms.is_wild(card):
        return t("Only a card that is not wild can steal a wild.")
    thieves = [_symbol(other) for other in range(len(NAMES)) if meld.thieves(place) >> other & 1]
    if not thieves:
        return t("No card can steal that wild from {meld}.", **named)
    others = listed(thieves, "or")
    return t(
        "The {card} cannot steal that wild from {meld}; the {others} could.", others=others, **named
    )
