"""Rounds followed move by move, so that a seat's row and mask are quick to give at any time."""

from typing import final

from mypy_extensions import i64

from rummy5000.bots.memory import Memory
from rummy5000.engine.core import moves
from rummy5000.engine.core.cards import CARD_OF, lowest
from rummy5000.engine.core.history import Step, debts_of
from rummy5000.engine.core.legal import all_but_discards, discards
from rummy5000.engine.core.position import OVER
from rummy5000.engine.errors import IllegalMove
from rummy5000.engine.round import Round, position_of
from rummy5000.lab.actions import Actions
from rummy5000.lab.observation import POINTS_UNIT, Parts, Sight


@final
class Watched:
    def __init__(self, dealt: Round, parts: Parts, actions: Actions) -> None:
        self.position = position_of(dealt)
        self._dealer: i64 = dealt.dealer
        self._shares = [max(-1.0, min(1.0, total / dealt.rules.target)) for total in dealt.totals]
        self._memory = Memory(self.position, dealt.view(None))
        self._pickups: list[Step] = []
        self._parts, self._actions = parts, actions
        self._sights: list[Sight | None] = [None] * self.position.players
        self._plays: list[int] | None = None

    def apply(self, move: i64) -> None:
        if moves.kind_of(move) in (moves.TAKE, moves.STEAL):
            self._pickups.append(Step(self.position, move))
        self._memory.watch_hand(self.position, move)
        self.position.apply(move)
        self._plays = None

    def _all_but_discards(self) -> list[int]:
        """Most moves are discards, which are quicker to go through as a mask."""
        if self._plays is None:
            self._plays = all_but_discards(self.position)
        return self._plays

    def move_for(self, action: int) -> int:
        cards = discards(self.position)
        while cards:
            if int(self._actions.discard(lowest(cards))) == action:
                return moves.discard(lowest(cards))
            cards &= cards - 1
        for move in self._all_but_discards():
            if int(self._actions.number(move, self.position)) == action:
                return move
        raise IllegalMove("illegal_action", f"Action {action} is not legal now; see action_mask.")

    def row(self, seat: i64) -> bytearray:
        """It is written over when this seat next looks."""
        position, sight, debts = self.position, self._sights[seat], b""
        if sight is None:
            sight = self._sights[seat] = Sight(self._parts, seat, self._dealer, position)
        if position.in_debt():
            debts = bytes([CARD_OF[debt] for debt in debts_of(position, self._pickups)])
        sight.update(position, self._memory.shown, debts)
        return sight.row

    def write_mask(self, seat: i64, mask: bytearray, start: i64) -> None:
        if seat == self.position.seat:
            for move in self._all_but_discards():
                mask[start + self._actions.number(move, self.position)] = 1
            cards = discards(self.position)
            while cards:
                mask[start + self._actions.discard(lowest(cards))] = 1
                cards &= cards - 1

    def add_fractions(self, seat: i64, fractions: list[float]) -> None:
        """The parts `points` and `totals`, which lie side by side."""
        position = self.position
        for _ in range(position.players):
            fractions.append(float(position.hands[seat].points) / POINTS_UNIT)
            seat = position.left_of(seat)
        for _ in range(position.players):
            fractions.append(self._shares[seat])
            seat = position.left_of(seat)


def write_rows(
    rounds: list[Watched], seats: list[int], actions: i64
) -> tuple[bytes, bytearray, list[float]]:
    """The rows, masks and fractions of one seat in each round, each end to end."""
    rows: list[bytearray] = []
    masks = bytearray(len(seats) * actions)
    fractions: list[float] = []
    for number, watched in enumerate(rounds):
        seat = seats[number]
        rows.append(watched.row(seat))
        watched.write_mask(seat, masks, number * actions)
        watched.add_fractions(seat, fractions)
    return b"".join(rows), masks, fractions


def step_all(rounds: list[Watched], actions: list[int]) -> list[int]:
    """Make one action in each round, or none if any is illegal. Returns the rounds that ended."""
    chosen = [watched.move_for(actions[number]) for number, watched in enumerate(rounds)]
    ended: list[int] = []
    for number, watched in enumerate(rounds):
        watched.apply(chosen[number])
        if watched.position.phase == OVER:
            ended.append(number)
    return ended


def seats_to_move(rounds: list[Watched]) -> list[int]:
    return [watched.position.seat for watched in rounds]
