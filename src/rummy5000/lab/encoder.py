"""Views and moves as arrays and numbers, the same in both environments and in a data set."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rummy5000.bots.memory import as_dealt
from rummy5000.engine.core.moves import Move
from rummy5000.engine.errors import IllegalMove
from rummy5000.engine.round import Round
from rummy5000.engine.rules import STANDARD, Rules
from rummy5000.engine.scoring import leads
from rummy5000.engine.view import View
from rummy5000.lab.actions import Actions, Sizes
from rummy5000.lab.observation import POINTS_UNIT, Parts, layout
from rummy5000.lab.watched import Watched, write_rows

Observations = NDArray[np.float32]
Masks = NDArray[np.int8]


class Encoder:
    """For one number of players and one set of rules, which fix the arrays' sizes."""

    def __init__(self, players: int = 2, rules: Rules | None = None) -> None:
        self.players, self.rules = players, rules or STANDARD
        sizes = Sizes(players, self.rules)
        self._actions, self._parts = Actions(sizes), Parts(sizes)
        self.action_count: int = self._actions.count
        self.action_blocks = self._actions.blocks
        self.observation_parts = {
            name: slice(part.start, part.stop) for name, part in self._parts.ranges.items()
        }
        lengths, *bounds = zip(*layout(sizes).values(), strict=True)
        self.low, self.high = (np.repeat(bound, lengths).astype(np.float32) for bound in bounds)
        self._fractions = slice(
            self._parts.ranges["points"].start, self._parts.ranges["totals"].stop
        )

    def encode(self, view: View) -> tuple[Observations, Masks]:
        """A seat's observation, and its mask of legal actions."""
        if view.seat is None:
            raise ValueError("A watcher's view cannot be encoded: give a seat's.")
        [observation], [mask] = self.rows([self._follow(view)], [view.seat])
        return observation, mask

    def action_for(self, move: Move, view: View) -> int:
        """The action that makes one of the view's legal moves."""
        if move not in view.legal_moves:
            raise IllegalMove("illegal_action", f"{move} is not among the legal moves.")
        return self.number(move, self._follow(view))

    def move_for(self, action: int, view: View) -> Move:
        if not view.legal_moves:
            raise IllegalMove("illegal_action", "No action is legal now; see action_mask.")
        return Move(self._follow(view).move_for(int(action)))

    def watch(self, dealt: Round) -> Watched:
        return Watched(dealt, self._parts, self._actions)

    def number(self, move: Move, watched: Watched) -> int:
        return self._actions.number(move.code, watched.position)

    def rows(self, rounds: list[Watched], seats: list[int]) -> tuple[Observations, Masks]:
        """Those of one seat in each round."""
        length, actions = self._parts.length, self.action_count
        rows, masks, fractions = write_rows(rounds, seats, actions)
        observations = np.frombuffer(rows, np.uint8).reshape(-1, length).astype(np.float32)
        observations[:, self._fractions] = np.fromiter(fractions, np.float32).reshape(
            len(seats), -1
        )
        return observations, np.frombuffer(masks, np.int8).reshape(-1, actions)

    def _follow(self, view: View) -> Watched:
        if (view.players, view.rules) != (self.players, self.rules):
            raise ValueError("That view has other players or rules than this encoder was made for.")
        watched = self.watch(as_dealt(view))
        for event in view.history:
            watched.apply(event.move.code)
        return watched


def round_rewards(scores: Sequence[int]) -> list[float]:
    return leads([score / POINTS_UNIT for score in scores])
