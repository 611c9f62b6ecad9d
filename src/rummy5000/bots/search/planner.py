"""Ways to play the rest of a turn, found by a beam search under some judge."""

from collections.abc import Callable
from math import inf
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rummy5000.bots.search.playout import quick_discard, quick_move
from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import lowest
from rummy5000.engine.core.legal import legal_plays
from rummy5000.engine.core.position import CALLED, OFFER, PLAY, Position
from rummy5000.engine.scoring import lead_of

_EFFORT: Final = 600  # lines to look at, for each unit of width


@final
@mypyc_attr(acyclic=True)
class Line:
    """Some moves of one turn, and where they lead."""

    def __init__(self, position: Position, played: list[int]) -> None:
        self.position = position
        self.moves = played
        self.value = 0.0

    def then(self, move: i64) -> "Line":
        played = self.moves.copy()
        played.append(move)
        return Line(self.position.trying(move), played)

    def finished(self) -> bool:
        return self.position.phase not in (PLAY, CALLED)


Judge = Callable[[list[Line]], None]  # sets each line's value


def lead(position: Position, seat: i64) -> float:
    """A seat's points on the table, less the others' average. A card on offer counts as theirs."""
    total: i64 = 0
    if position.phase == OFFER:
        total = position.terms.value(position.top_discard())
    for hand in position.hands:
        total += hand.points
    return lead_of(float(position.hands[seat].points), float(total), position.players)


def quick_endings(line: Line) -> list[Position]:
    """Where a line may end, by the quick player: at its first chance, and once it has no play."""
    if line.finished():
        return [line.position]
    position = line.position.copy()
    while position.phase == PLAY and position.in_debt():
        position.apply(quick_move(position))
    endings: list[Position] = []
    while position.phase in (PLAY, CALLED):
        move = quick_move(position)
        if not endings and moves.kind_of(move) != moves.DISCARD and position.discardable():
            endings.append(position.trying(quick_discard(position)))
        position.apply(move)
    endings.append(position)
    return endings


def judge_by_endings(lines: list[Line], values_of: Callable[[list[Position]], list[float]]) -> None:
    """For a judge that knows only whole turns: a line is worth its better quick ending."""
    endings: list[Position] = []
    owners: list[Line] = []
    for line in lines:
        line.value = -inf
        for ending in quick_endings(line):
            endings.append(ending)
            owners.append(line)
    for at, value in enumerate(values_of(endings)):
        if value > owners[at].value:
            owners[at].value = value


def value_of(line: Line) -> float:
    return line.value


def best_first(lines: list[Line]) -> list[Line]:
    return sorted(lines, key=value_of, reverse=True)


def plan(start: Line, judge: Judge, width: i64, rivals: i64 = 1) -> list[Line]:
    """Whole turns that begin with this line, best first.

    The plans for one decision are rivals, and share its effort. Once that is spent, or at width 0,
    the quick player makes the plays.
    """
    seat = start.position.seat
    effort = _EFFORT * width // rivals
    turns: list[Line] = []
    beam = [start]
    while beam:
        reached: set[tuple[int, int, int, int, int, int]] = set()
        onward: list[Line] = []
        for line in beam:
            if line.finished():
                turns.append(line)
                continue
            plays = _plays(line.position, effort > 0)
            if effort > 0 or not plays:
                _add_discards(line, turns)
            effort -= len(plays) + line.position.hand().size
            for play in plays:
                after = line.then(play)
                gist = _gist(after.position, seat)
                if gist not in reached:
                    reached.add(gist)
                    (turns if after.finished() else onward).append(after)
        keep = width if effort > 0 else 1
        if len(onward) > keep:
            judge(onward)
            onward = best_first(onward)[:keep]
        beam = onward
    judge(turns)
    return best_first(turns)


def _plays(position: Position, thorough: bool) -> list[int]:
    if position.phase != PLAY:
        return []
    if thorough:
        return legal_plays(position)
    move = quick_move(position)
    return [] if moves.kind_of(move) == moves.DISCARD else [move]


def _add_discards(line: Line, turns: list[Line]) -> None:
    cards = line.position.discardable()
    while cards:
        turns.append(line.then(moves.discard(lowest(cards))))
        cards &= cards - 1


def _gist(position: Position, seat: i64) -> tuple[int, int, int, int, int, int]:
    """Lines that agree in all this are as good as each other."""
    hand, table = position.hands[seat], position.table
    owed = position.debt + 64 * position.wild_debts
    counts = owed + 4096 * (hand.size + 128 * hand.points)
    return hand.naturals(), hand.twice, table.fits, table.steals, position.closed, counts
