"""The plainest way to play a turn.

The search does not mind laying a wild only to steal it back, but a player who is told to does.
"""

from collections import Counter, deque
from collections.abc import Iterator, Sequence

from rummy5000.bots.memory import Outlook
from rummy5000.coach.reasons.turn import Turn
from rummy5000.engine.core.legal import legal_moves, legal_plays
from rummy5000.engine.core.melds import Meld
from rummy5000.engine.core.moves import Move
from rummy5000.engine.core.position import PLAY

MOST_TRIES = 300


def plainest(outlook: Outlook, moves: Sequence[Move]) -> tuple[Move, ...]:
    """The fewest moves that leave the same melds, hand and points."""
    if not any(move.kind == "steal" for move in moves):
        return tuple(moves)
    goal = Turn(outlook, moves)
    opening = tuple(move for move in moves[:1] if move.kind in ("take", "rummy"))
    closing = tuple(move for move in moves[-1:] if move.kind == "discard")
    lines, wanted = deque([opening]), goal.placed
    seen: set[object] = set()
    while lines and len(seen) < MOST_TRIES:
        line = lines.popleft()
        position = Turn(outlook, line).end if line else outlook.position
        can_close = line and all(move.code in legal_moves(position) for move in closing)
        if can_close and _outcome(Turn(outlook, line + closing)) == _outcome(goal):
            return line + closing
        if position.phase != PLAY or len(line + closing) + 1 >= len(moves):
            continue
        for play in map(Move, legal_plays(position)):
            turn = Turn(outlook, (*line, play))
            if not turn.placed - wanted and (outcome := _outcome(turn)) not in seen:
                seen.add(outcome)
                lines.append((*line, play))
    return tuple(moves)


def _outcome(turn: Turn) -> object:
    """One wild is as good as another."""
    end = turn.end
    melds = Counter((meld.shape, tuple(sorted(_places(meld)))) for meld in end.table.melds)
    points = tuple(hand.points for hand in end.hands)
    return frozenset(melds.items()), points, turn.hand.naturals(), turn.hand.size, end.phase


def _places(meld: Meld) -> Iterator[tuple[int, int]]:
    """Each card and its owner."""
    for card, owner in zip(meld.cards, meld.owners, strict=True):
        yield (-1 if meld.terms.is_wild(card) else card), owner
