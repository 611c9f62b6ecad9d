"""A name for a mistake, and a sentence on what the better move has going for it."""

from collections import Counter
from collections.abc import Sequence

from rummy5000.bots.evaluation.patterns import partnered, partners
from rummy5000.bots.memory import Outlook, recall
from rummy5000.coach.reasons import after, at_large, reason_for, so_many, summary_of
from rummy5000.engine.core.cards import CARD_OF, bit
from rummy5000.engine.core.moves import Move
from rummy5000.engine.core.position import OVER, Position
from rummy5000.engine.names import card_symbol, listed
from rummy5000.engine.view import View

Moves = Sequence[Move]

MISSED_OUT = "Missed going out"


def explain(view: View, played: Moves, better: Moves, for_the_game: bool) -> tuple[str, str]:
    outlook = recall(view)
    could_be = after(outlook.position, better)
    if for_the_game and could_be.phase == OVER:
        return "A chance to end the round", "On these totals, ending it now is the best way to win."
    if for_the_game:
        return "Ended the round too soon", "On these totals, playing on is the best way to win."
    if view.phase in ("pickup", "offer"):
        fault = _pickup_fault(played[0], better[0])
        return MISSED_OUT if could_be.went_out == view.seat else fault, reason_for(better, view)
    title, reason = _play_fault(view, outlook, played, better)
    return title, reason or summary_of(better, view)


def _play_fault(
    view: View, outlook: Outlook, played: Moves, better: Moves
) -> tuple[str, str | None]:
    """The first difference between the two turns that a player would recognise."""
    start, seat = outlook.position, outlook.seat
    was, could_be = after(start, played), after(start, better)
    more = could_be.hands[seat].points - was.hands[seat].points
    if could_be.went_out == seat != was.went_out:
        return MISSED_OUT, None
    if _steals(better) > _steals(played):
        return "Missed a steal", None
    if played[-1].kind == "discard" and played[-1] != better[-1]:
        [card] = played[-1].cards
        gift = _gift(card, was, view, outlook.memory.shown[start.left_of(seat)].naturals())
        if gift and view.value(card) >= more:
            return "A costly discard", gift
        if len(played) == len(better) == 1:
            return "A costly discard", _broken_pair(card, start)
    if more > 0:
        return "Left points in hand", None
    risk, least = _thieves(outlook, was), _thieves(outlook, could_be)
    if risk > least:
        return "A wild in harm’s way", (
            f"{so_many(risk, 'card').capitalize()} could steal a wild of yours, "
            f"against {so_many(least, 'card') if least else 'none'} after the better move."
        )
    spent = Counter(c for move in played if move.kind != "discard" for c in move.cards)
    kept = [card_symbol(c) for c in spent - Counter(c for move in better for c in move.cards)]
    if more < 0 and kept:
        return "Played too soon", f"The {listed(kept)} can do more for you in hand, for now."
    return "A better way to play it", None


def _thieves(outlook: Outlook, position: Position) -> int:
    """How many cards could steal one of the seat's wilds from the table."""
    cards = 0
    for meld in position.table.melds:
        for place in range(meld.size):
            if meld.owners[place] == outlook.seat:
                cards |= meld.thieves(place)
    return at_large(outlook, position, cards)


def _pickup_fault(played: Move, better: Move) -> str:
    if better.kind == "rummy":
        return "Missed a “Rummy!”" if played.kind == "pass" else "A better place for it"
    if played.kind == "rummy":
        return "A call not worth making"
    if better.count > played.count:
        return "Missed a pickup" if played.kind != "take" else "Did not dig deep enough"
    return "Dug too deep" if played.count > 1 else "A poor pickup"


def _gift(card: str, position: Position, view: View, next_hand: int) -> str | None:
    """What a discard visibly offers the others."""
    name, mask = card_symbol(card), bit(CARD_OF[card])
    if view.is_wild(card):
        return f"The {name} is wild: whoever gets it can score {view.value(card)}."
    if card[0] == "A":
        return f"The {name} is worth {view.value(card)}, and the next player may simply take it."
    if position.table.steals & mask:
        return f"The {name} can steal a wild, for whoever picks it up."
    if position.table.fits & mask:
        return f"The {name} fits a meld on the table, so anyone can score it."
    if partners(next_hand) & mask:
        return f"The {name} goes with a card that the next player is known to hold."
    return None


def _broken_pair(card: str, start: Position) -> str | None:
    if partnered(start.hand()) & bit(CARD_OF[card]):
        return f"The {card_symbol(card)} was one card short of a meld."
    return None


def _steals(moves: Moves) -> int:
    return sum(move.kind == "steal" for move in moves)
