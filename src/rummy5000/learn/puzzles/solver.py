"""Every way to play one turn without drawing, and the best of them for each goal.

Nothing is estimated or pruned. Positions that differ only in what standard rules ignore (the order
of the melds, which wild lies where, who laid a natural card) are searched once.
"""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from rummy5000.engine.core import moves
from rummy5000.engine.core.legal import legal_moves, legal_plays
from rummy5000.engine.core.melds import Meld
from rummy5000.engine.core.position import PICKUP, PLAY, Position
from rummy5000.protocol.state import Goal

NEVER = 1000  # the steals and plays of a way out that does not exist


class TooLargeError(Exception):
    """The turn has more positions than the solver was allowed."""


class Prospect(NamedTuple):
    """The best that the rest of a turn holds. Of equal turns, the fewest steals, then plays."""

    most: tuple[int, int, int]  # the points still to add, less the steals, less the plays
    out: tuple[int, int]  # the steals and plays of a way out


class Solver:
    def __init__(self, start: Position, most_positions: int) -> None:
        self._seat = start.seat
        self._most_positions = most_positions
        self._prospects: dict[object, Prospect] = {}
        self._outlines: dict[Meld, tuple[int, ...]] = {}
        self._chances: dict[object, float] = {}
        self.goal: Goal = "go_out" if self._prospect(start).out[0] < NEVER else "most_points"

    def points(self, position: Position) -> int:
        return position.hands[self._seat].points

    def keeps_best(self, position: Position, move: int) -> bool:
        """Whether the best that this position holds can still be had after a pickup or play."""
        after = position.after(move)
        if self.goal == "go_out":
            return self._prospect(after).out[0] < NEVER
        best = self.points(position) + self._prospect(position).most[0]
        return self.points(after) + self._prospect(after).most[0] == best

    def best_line(self, position: Position) -> list[int]:
        """The pickup and plays of a best turn, without its discard."""
        line: list[int] = []
        aim = attrgetter("out" if self.goal == "go_out" else "most")
        while not self._may_stop(position):
            best = self._prospect(position)
            line.append(next(move for move, by in self._by_each(position) if aim(by) == aim(best)))
            position = position.after(line[-1])
        return line

    def chance(self, position: Position) -> float:
        """How often a player who chose at random among pickups and plays would find a best turn."""
        if self._may_stop(position):
            return 1.0
        key = self._key(position)
        if key not in self._chances:
            choices = options(position)
            good = [position.after(move) for move in choices if self.keeps_best(position, move)]
            self._chances[key] = sum(map(self.chance, good)) / len(choices)
        return self._chances[key]

    def _may_stop(self, position: Position) -> bool:
        if position.seat != self._seat:
            return True
        if position.phase != PLAY or position.in_debt():
            return False
        if self.goal == "go_out":
            return position.hand().size == 1
        return self._prospect(position).most[0] == 0

    def _prospect(self, position: Position) -> Prospect:
        if position.seat != self._seat:  # the turn has ended, by floating
            return Prospect((0, 0, 0), (NEVER, NEVER))
        key = self._key(position)
        if (known := self._prospects.get(key)) is not None:
            return known
        if len(self._prospects) >= self._most_positions:
            raise TooLargeError
        may_discard = position.phase == PLAY and not position.in_debt()
        most = (0, 0, 0) if may_discard else (-1_000_000, 0, 0)
        out = (0, 0) if may_discard and position.hand().size == 1 else (NEVER, NEVER)
        for _, by in self._by_each(position):
            most, out = max(most, by.most), min(out, by.out)
        self._prospects[key] = found = Prospect(most, out)
        return found

    def _by_each(self, position: Position) -> Iterator[tuple[int, Prospect]]:
        """Each move, with the prospect of a turn that goes on with it."""
        before = self.points(position)
        for move in options(position):
            after = position.after(move)
            (points, steals, plays), (steals_out, plays_out) = self._prospect(after)
            stole = moves.kind_of(move) == moves.STEAL
            most = (points + self.points(after) - before, steals - stole, plays - 1)
            yield move, Prospect(most, (steals_out + stole, plays_out + 1))

    def _key(self, position: Position) -> object:
        hand, outlines = position.hand(), self._outlines
        melds = sorted([outlines.get(meld) or self._outline(meld) for meld in position.table.melds])
        naturals = hand.naturals()
        held = naturals, hand.twice & naturals, hand.wilds
        return (position.phase, held, position.debt, position.wild_debts, *melds)

    def _outline(self, meld: Meld) -> tuple[int, ...]:
        """All that matters of a meld: what it takes, and which of its wilds are whose."""
        own = sum(1 << place for place, owner in enumerate(meld.owners) if owner == self._seat)
        wilds = (meld.wilds & own, meld.wilds & ~own)
        if not meld.is_run:
            wilds = (int(wilds[0]).bit_count(), int(wilds[1]).bit_count())
        self._outlines[meld] = outline = (meld.shape, meld.size, *wilds)
        return outline


def options(position: Position) -> list[int]:
    """The pickups from the pile, or after one the melds, lay-offs and steals."""
    if position.phase == PICKUP:
        return [move for move in legal_moves(position) if moves.kind_of(move) == moves.TAKE]
    return legal_plays(position)
