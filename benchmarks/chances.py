"""Whether the analysis board's chances come true.

python benchmarks/chances.py [--positions N] [--seed S] [--fit]

`medium` bots play whole games, with two to eight players. Some positions of each game are written
as text and read back, so the board knows only what a player could enter. Its chances for the turn
that the bot then played are set against what happened.
"""

import argparse
from collections.abc import Iterator
from itertools import count, islice
from random import Random

import numpy as np

from rummy5000 import Round, Rules
from rummy5000.bots import create_bot
from rummy5000.engine.outcome import winner_of
from rummy5000.learn.analysis import ranking
from rummy5000.records.position import read_position, write_position

# Of all decisions. A fixed number from each game would favour short games, which leaders win.
SHARE = 0.045
FIT_GAMES = 1350  # the first seeds, which are kept for `--fit`
PLAYOUTS = 64


def foretold(seed: int) -> Iterator[tuple[float, ...]]:
    """The game, its players, the chance of going out, whether it did, and the same for winning."""
    rng, bot, players = Random(seed), create_bot("medium"), 2 + seed % 7
    totals, played, turns = [0] * players, 0, []
    while (winner := winner_of(totals, Rules(), played)) is None:
        round_ = Round.shuffled(players, played % players, rng.getrandbits(64), totals=totals)
        while (seat := round_.to_move) is not None:
            view = round_.view(seat)
            begins = view.phase == "pickup" or view.history[-1].move.kind == "draw"
            if begins and rng.random() < SHARE:
                turns.append((view, round_))
            round_.play(bot.choose(view))
        totals, played = list(map(sum, zip(totals, round_.scores(), strict=True))), played + 1

    for view, round_ in turns:
        moves = []
        for mover, move in round_.moves[len(view.history) :]:
            if mover != view.seat or (moves and moves[-1].kind in ("draw", "discard")):
                break
            moves.append(move)
        board = ranking.Ranking(read_position(write_position(view)).view, True, seed)
        played_turn = board.search.option_after([move.code for move in moves])
        [told] = board.evaluate([played_turn], PLAYOUTS)
        went_out = round_.view(None).went_out == view.seat
        yield seed, players, told.goes_out, went_out, told.wins, winner == view.seat


def report(title: str, games: np.ndarray, chances: np.ndarray, happened: np.ndarray) -> None:
    """Positions of one game share its luck, so the standard error goes by games."""
    print(f"\n{title}\n tenth  positions   said  happened  error")
    tenths = np.minimum(chances * 10 // 1, 9)
    for tenth in np.unique(tenths):
        inside = tenths == tenth
        gaps = (happened - chances)[inside]
        by_game = np.bincount((games[inside] - games.min()).astype(int), gaps - gaps.mean())
        error = np.linalg.norm(by_game) / len(gaps)
        said, real = chances[inside].mean(), happened[inside].mean()
        print(f"{tenth / 10:5.0%}+ {len(gaps):10} {said:6.1%} {real:9.1%} {error:6.1%}")


def fitted(players: np.ndarray, chances: np.ndarray, happened: np.ndarray) -> np.ndarray:
    """The correction for chances that have had none, by Newton's method."""
    unsure = (chances > 0) & (chances < 1)
    odds = chances[unsure] / (1 - chances[unsure])
    rows = np.array(list(map(ranking.out_terms, odds, players[unsure])))
    weights = np.zeros(rows.shape[1])
    for _ in range(20):
        said = 1 / (1 + np.exp(-rows @ weights))
        curve = rows.T @ (rows * (said * (1 - said))[:, None])
        weights += np.linalg.solve(curve, rows.T @ (happened[unsure] - said))
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--positions", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=FIT_GAMES, help="of the first game")
    parser.add_argument("--fit", action="store_true", help="find OUT_FIT afresh")
    arguments = parser.parse_args()
    if arguments.fit:
        ranking.OUT_FIT = (1, 0, 0, 0, 0)
    seeds = range(FIT_GAMES) if arguments.fit else count(arguments.seed)
    found = (row for seed in seeds for row in foretold(seed))
    games, players, *rows = np.array(list(islice(found, arguments.positions)), dtype=float).T
    report("Going out first", games, *rows[:2])
    report("Winning the game", games, *rows[2:])
    if arguments.fit:
        print("OUT_FIT:", fitted(players, *rows[:2]).round(3))


if __name__ == "__main__":
    main()
