"""Rounds as arrays to learn from: a row for each decision that had more than one legal move."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rummy5000.bots import Bot
from rummy5000.engine.round import Round
from rummy5000.engine.rules import Rules
from rummy5000.lab.encoder import Encoder, round_rewards


def self_play(
    make_bot: Callable[[int], Bot], rounds: int, players: int, rules: Rules, seed: int
) -> Iterator[Round]:
    rng = Random(seed)
    for number in range(rounds):
        round_ = Round.shuffled(players, number % players, rng.getrandbits(64), rules)
        bots = [make_bot(rng.getrandbits(32)) for _ in range(players)]
        while (seat := round_.to_move) is not None:
            round_.play(bots[seat].choose(round_.view(seat)))
        yield round_


def arrays(rounds: Iterable[Round], encoder: Encoder) -> dict[str, NDArray[Any]]:
    """The rounds are over, and have the encoder's players and rules."""
    columns: dict[str, list[Any]] = defaultdict(list)
    for number, round_ in enumerate(rounds):
        dealt = Round(round_.players, round_.dealer, round_.deck, round_.rules, round_.totals)
        watched, rewards = encoder.watch(dealt), round_rewards(round_.scores())
        for seat, move in round_.moves:
            if len(watched.legal()) > 1:
                [observation], [mask] = encoder.rows([(watched, seat)])
                row = {
                    "observation": observation,
                    "action_mask": mask,
                    "action": encoder.number(move, watched),
                    "reward": np.float32(rewards[seat]),
                    "seat": seat,
                    "round": number,
                }
                for name, value in row.items():
                    columns[name].append(value)
            watched.apply(move.code)
    return {name: np.array(column) for name, column in columns.items()}
