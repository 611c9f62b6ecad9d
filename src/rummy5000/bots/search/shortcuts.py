"""A turn without its idle steals, which a beam search makes because they cost it nothing."""

from collections.abc import Iterator

from rummy5000.bots.search.planner import Judge, Line, best_first
from rummy5000.engine.core import moves
from rummy5000.engine.core.referee import objection

# What a move must gain, in points, to be worth a watcher's time.
MOVE_COST = 0.5


def worth(line: Line) -> float:
    return line.value - MOVE_COST * len(line.moves)


def shortened(start: Line, turn: Line, judge: Judge) -> Line:
    """The shortest turn that is worth as much as this one, which began at `start`."""
    while others := list(_without_a_steal(start, turn.moves[len(start.moves) :])):
        judge(others)
        best = best_first(others)[0]
        if worth(best) < worth(turn):
            break
        turn = best
    return turn


def _without_a_steal(start: Line, played: list[int]) -> Iterator[Line]:
    """Each turn that lays a thief off, in place of stealing with it and laying the wild."""
    for at, steal in enumerate(played):
        if moves.kind_of(steal) != moves.STEAL:
            continue
        for later in range(at + 1, len(played)):
            wild = moves.card_of(played[later])
            if moves.kind_of(played[later]) == moves.LAY and start.position.terms.is_wild(wild):
                for end in (moves.ON_SET, moves.LOW, moves.HIGH):
                    lay = moves.lay(moves.card_of(steal), moves.index_of(steal), end)
                    shorter = [*played[:at], lay, *played[at + 1 : later], *played[later + 1 :]]
                    if line := _whole_turn(start, shorter):
                        yield line


def _whole_turn(line: Line, played: list[int]) -> Line | None:
    for move in played:
        if line.finished() or objection(line.position, move):
            return None
        line = line.then(move)
    return line if line.finished() else None
