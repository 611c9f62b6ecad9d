"""Whether the analysis board's chances come true.

python benchmarks/chances.py [--games N] [--seed S] [--fit]

`medium` bots play whole games, with two to eight players. Some positions of each game are written
as text and read back, so the board knows only what a player could enter. Its chances for the turn
that the bot then played are set against what happened.
"""

import argparse
from collections.abc import Iterator
from itertools import pairwise
from random import Random

import numpy as np

from rummy5000 import Round, Rules
from rummy5000.bots import create_bot
from rummy5000.engine.outcome import winner_of
from rummy5000.learn.analysis.ranking import Ranking
from rummy5000.records.position import read_position, write_position

POSITIONS_A_GAME = 13
PLAYOUTS = 64


def foretold(seed: int) -> Iterator[tuple[float, bool, float, bool]]:
    """For each position: the chance of going out, whether it did, and the same for the game."""
    rng, bot, players = Random(seed), create_bot("medium"), 2 + seed % 7
    totals, played, turns = [0] * players, 0, []
    while (winner := winner_of(totals, Rules(), played)) is None:
        round_ = Round.shuffled(players, played % players, rng.getrandbits(64), totals=totals)
        while (seat := round_.to_move) is not None:
            view = round_.view(seat)
            if view.phase == "pickup" or view.history[-1].move.kind == "draw":
                turns.append((view, round_))
            round_.play(bot.choose(view))
        totals, played = list(map(sum, zip(totals, round_.scores(), strict=True))), played + 1

    for view, round_ in rng.sample(turns, POSITIONS_A_GAME):
        moves = []
        for mover, move in round_.moves[len(view.history) :]:
            if mover != view.seat or (moves and moves[-1].kind in ("draw", "discard")):
                break
            moves.append(move)
        ranking = Ranking(read_position(write_position(view)).view, for_the_game=True, seed=seed)
        [told] = ranking.evaluate([ranking.after(moves)], PLAYOUTS)
        yield told.goes_out, round_.view(None).went_out == view.seat, told.wins, winner == view.seat


def report(title: str, chances: np.ndarray, happened: np.ndarray) -> None:
    print(f"\n{title}\n tenth  positions  said  happened")
    for low, high in pairwise(range(0, 101, 10)):
        inside = np.minimum(chances * 100 // 10, 9) == low // 10
        said, real = chances[inside].mean(), happened[inside].mean()
        print(f"{low:3}-{high:<3} {inside.sum():9} {said:6.1%} {real:8.1%}")


def correction(chances: np.ndarray, happened: np.ndarray) -> np.ndarray:
    """The slope and shift of log odds that fit best, by Newton's method."""
    unsure = (chances > 0) & (chances < 1)
    odds = np.log(chances[unsure] / (1 - chances[unsure]))
    rows, fitted = np.column_stack([odds, np.ones_like(odds)]), np.array([1.0, 0.0])
    for _ in range(20):
        said = 1 / (1 + np.exp(-rows @ fitted))
        curve = rows.T @ (rows * (said * (1 - said))[:, None])
        fitted += np.linalg.solve(curve, rows.T @ (happened[unsure] - said))
    return fitted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1540)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--fit", action="store_true", help="print what correction is still wanted")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    rows = np.array([row for seed in seeds for row in foretold(seed)], dtype=float).T
    for title, pair in (("Going out first", rows[:2]), ("Winning the game", rows[2:])):
        report(title, *pair)
        if arguments.fit:
            print("slope and shift:", correction(*pair).round(3))


if __name__ == "__main__":
    main()
