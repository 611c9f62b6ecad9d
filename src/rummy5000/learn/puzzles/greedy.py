"""The obvious way to play a turn, which a puzzle must defeat."""

from typing import NamedTuple

from rummy5000.engine.core.legal import legal_plays
from rummy5000.engine.core.position import Position
from rummy5000.protocol.state import Goal


class Greedy(NamedTuple):
    plays: list[int]
    points: int
    cards_left: int  # before the discard: one goes out, and none floats


def greedy_turn(start: Position, pickup: int, goal: Goal) -> Greedy:
    """Always the play that scores most at once, but keeping a last card to go out with."""
    seat, position, plays = start.seat, start.after(pickup), []
    while position.seat == seat:
        if goal == "go_out" and position.hand().size == 1 and not position.in_debt():
            break
        choices = [(position.after(play), play) for play in legal_plays(position)]
        if not choices:
            break
        position, play = max(choices, key=lambda choice: choice[0].hands[seat].points)
        plays.append(play)
    hand = position.hands[seat]
    return Greedy(plays, hand.points - start.hands[seat].points, hand.size)
