"""Why a hint's step is made. A reason speaks of that step, and never of a later one."""

from collections.abc import Iterator, Sequence

from rummy5000.bots.evaluation.patterns import partners, run_cards
from rummy5000.bots.memory import Outlook, recall
from rummy5000.coach.reasons import sentences as say
from rummy5000.coach.reasons.differences import explain
from rummy5000.coach.reasons.sentences import Reason
from rummy5000.coach.reasons.turn import Turn
from rummy5000.coach.valuing import ranked_turns
from rummy5000.engine.core.cards import CARD_OF, bit
from rummy5000.engine.core.moves import DRAW, Move
from rummy5000.engine.view import View


def why(view: View, step: Sequence[Move], turn: Sequence[Move]) -> tuple[Reason, ...]:
    """`turn` is the step and all that follows it."""
    outlook, first = recall(view), step[0]
    if Turn(outlook, turn).goes_out:
        return (say.goes_out(view),)
    if first.kind in ("meld", "lay", "steal", "rummy"):
        return tuple(_for_a_play(view, outlook, step, turn))
    if len(view.legal_moves) == 1:
        if first.kind != "draw":
            return (say.ONLY_MOVE,)
        return (say.NO_PICKUP if view.hand else say.FLOATING,)
    if first.kind == "take":
        return explain(view, turn, [Move(DRAW)])
    rivals = [rival for rival in ranked_turns(view) if rival[0] != first]
    if first.kind == "discard":
        # A player would ask first why a play is passed over, and then why this card goes.
        rivals.sort(key=lambda rival: rival[0].kind == "discard")
    found = explain(view, turn, rivals[0]) if rivals else (say.JUDGEMENT,)
    if first.kind == "discard" and found[0].kind != "holds" and _is_loose(outlook, first.cards[0]):
        more = found if found[0].kind == "discard" else ()
        return (say.LOOSE.of(card=first.cards[0]), *more)
    return found


def _for_a_play(
    view: View, outlook: Outlook, step: Sequence[Move], turn: Sequence[Move]
) -> Iterator[Reason]:
    played, first = Turn(outlook, step), step[0]
    cards = [card for move in step for card in move.cards]
    if owed := [card for card in cards if card in view.debts]:
        yield say.OWED.of(card=owed[0])
    if first.kind == "steal":
        worth = played.stolen.get(cards[0])
        yield say.STEALS.of(card=cards[0], points=worth) if worth else say.FREES.of(card=cards[0])
        return
    yield say.SCORES.of(points=played.points)
    whole = Turn(outlook, turn)
    meld = whole.end.table.melds[(first.meld or len(view.melds) + 1) - 1]
    lays_a_wild = any(map(view.is_wild, cards)) and meld.wilds and view.rules.steal != "off"
    if lays_a_wild and not whole.at_large(meld.steals):
        yield say.SAFE_WILDS


def _is_loose(outlook: Outlook, name: str) -> bool:
    position, card = outlook.position, CARD_OF[name]
    hand, own = position.hand(), bit(card)
    mates = partners(own, run_cards(position.terms)) & hand.naturals() & ~own
    wanted = position.terms.wilds | position.table.fits | position.table.steals
    return not mates and hand.copies(card) == 1 and not own & wanted
