"""Many rounds at once, stepped together with NumPy arrays."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rummy5000.engine.round import Round
from rummy5000.engine.rules import Rules
from rummy5000.lab.encoder import Encoder, Masks, Observations, round_rewards
from rummy5000.lab.watched import Watched, seats_to_move, step_all


class Batch(NamedTuple):
    """A row for each table, for the seat to move there.

    Where a round has just ended, `done` is true, `rewards` has each seat's, and the rest is of the
    next round.
    """

    observation: Observations
    action_mask: Masks
    seat: NDArray[np.int64]
    rewards: NDArray[np.float32]
    done: NDArray[np.bool_]


class BatchEnv:
    def __init__(
        self, tables: int, players: int = 2, rules: Rules | None = None, seed: int | None = None
    ) -> None:
        if tables < 1:
            raise ValueError(f"tables must be at least 1, not {tables}.")
        self.encoder = Encoder(players, rules)
        self._rng = Random(seed)
        self._rounds = [self._deal() for _ in range(tables)]

    def observe(self) -> Batch:
        seats = seats_to_move(self._rounds)
        return Batch(
            *self.encoder.rows(self._rounds, seats),
            seat=np.array(seats),
            rewards=np.zeros((len(seats), self.encoder.players), np.float32),
            done=np.zeros(len(seats), bool),
        )

    def step(self, actions: Sequence[int] | NDArray[np.integer]) -> Batch:
        """One action for each table. If any is masked, `IllegalMove` is raised and none is made."""
        if len(actions) != len(self._rounds):
            raise ValueError(f"There are {len(self._rounds)} tables, but {len(actions)} actions.")
        ended = {}
        for table in step_all(self._rounds, np.asarray(actions, np.int64).tolist()):
            ended[table] = round_rewards(self._rounds[table].position.scores())
            self._rounds[table] = self._deal()
        batch = self.observe()
        for table, rewards in ended.items():
            batch.rewards[table], batch.done[table] = rewards, True
        return batch

    def _deal(self) -> Watched:
        players, rng = self.encoder.players, self._rng
        dealer, seed = rng.randrange(players), rng.getrandbits(64)
        return self.encoder.watch(Round.shuffled(players, dealer, seed, self.encoder.rules))
