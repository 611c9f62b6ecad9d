"""How a round is likely to end once somebody has gone out, and the others have last turns."""

from typing import Final

from mypy_extensions import i64

from rummy5000.bots.memory import Outlook
from rummy5000.engine.core.position import NOBODY, OVER, Position
from rummy5000.engine.scoring import lead_of

_MELDED: Final = 0.5  # the share of a hand's worth that its last turn puts on the table
_TAKEN: Final = 0.3  # the chance that the next player's last turn scores the top discard


def in_last_turns(outlook: Outlook, position: Position) -> bool:
    """Whether the seat has just had its last turn, is having it, or waits for the others'."""
    if position.went_out == outlook.seat:
        return position.phase != OVER
    return position.went_out != NOBODY


def left_in_hand(outlook: Outlook, position: Position, seat: i64) -> float:
    """What another seat's cards are likely to be worth when the round ends."""
    worth = outlook.likely_worth(seat)
    return worth * (1.0 - _MELDED) if seat in position.still_to_play() else worth


def final_lead(outlook: Outlook, position: Position) -> float:
    """The seat's likely score for the round, less the others' average."""
    terms, me = position.terms, outlook.seat
    scores = [float(hand.points) for hand in position.hands]
    for seat in range(position.players):
        if seat == me:
            left = float(position.hands[me].worth())
        else:
            left = left_in_hand(outlook, position, seat)
            scores[seat] += outlook.likely_worth(seat) - left
        if terms.deduct_hand:
            scores[seat] -= left
        if terms.going_out_bonus:
            scores[position.went_out] += left
    if position.phase != OVER and position.seat != me and position.pile:
        scores[position.seat] += _TAKEN * float(terms.value(position.top_discard()))
    return lead_of(scores[me], sum(scores), position.players)
