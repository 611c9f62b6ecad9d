"""What the expert would gain by looking ahead at its close decisions, with two players.

The search tries the best few options in sampled worlds, where the network plays on to the seat's
next turn and values that. Wherever it overrules the network, both options are played to the end
from the true hands, on the same shuffles of the stock. Their differences add up to the gain, with
far less noise than a match has. The round itself goes on as the expert plays it.
"""

import argparse
import sys
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import numpy as np

from rummy5000 import Move, Round, View
from rummy5000.bots.evaluation.network import Network, trained_network
from rummy5000.bots.memory import Memory, look, recall
from rummy5000.bots.search.turns import Search
from rummy5000.bots.search.worlds import Stakes, Worlds
from rummy5000.engine.core.position import OVER, PICKUP, Position
from rummy5000.engine.round import position_of

sys.path.append(str(Path(__file__).parents[1] / "training"))
from self_play import options

CLOSE = 12  # points behind the best
FINALISTS = 3
WORLDS = 32
TRUST = 0.5  # the search's share in an option's value
SHUFFLES = 20
FIRST_SEED = 900_000
QUICK = Network(*([each.astype(np.float32) for each in layers] for layers in trained_network()))


def copy_of(memory: Memory, view: View, position: Position) -> Memory:
    other = Memory(position, view)
    other.shown, other.turns = [hand.copy() for hand in memory.shown], memory.turns
    for name in ("unplayed", "declined", "discards", "left", "draws", "quiet"):
        setattr(other, name, getattr(memory, name).copy())
    return other


def lead_after(moves: list[int], world: Position, memory: Memory, view: View, far: bool) -> float:
    """When the round ends if `far`, or else as the network sees it at the seat's next pickup."""
    position, memory, seat = world.copy(), copy_of(memory, view, world), world.seat
    while True:
        for move in moves:
            memory.watch(position, move)
            position.apply(move)
        if position.phase == OVER:
            return position.scores()[seat] - position.scores()[1 - seat]
        best = options(QUICK.appraisal(look(position, memory)))[0]
        if not far and position.phase == PICKUP and position.seat == seat:
            return best.value
        moves = best.moves


def decide(round_: Round, rng: Random) -> tuple[list[int], float | None]:
    """The expert's moves, and what the search gains if it would make others."""
    view = round_.view(round_.to_move)
    outlook = recall(view)
    ranked = Search(outlook, Stakes(outlook, view.totals, False), rng).options()
    close = [each for each in ranked[:FINALISTS] if each.estimate > ranked[0].estimate - CLOSE]
    if len(close) == 1:
        return ranked[0].moves, None

    def mean_lead(moves: list[int], worlds: list[Position], far: bool) -> float:
        return fmean(lead_after(moves, world, outlook.memory, view, far) for world in worlds)

    deals = Worlds(outlook, rng)
    guesses = [deals.deal() for _ in range(WORLDS)]
    chosen = max(
        close,
        key=lambda o: (
            TRUST * mean_lead(o.moves, guesses, False) + (1 - TRUST) * o.estimate - o.cost
        ),
    )
    if chosen is ranked[0]:
        return ranked[0].moves, None
    truths = [position_of(round_) for _ in range(SHUFFLES)]
    for truth in truths:
        truth.stock = bytes(rng.sample(truth.stock[: truth.stock_size], truth.stock_size))
    gain = mean_lead(chosen.moves, truths, True) - mean_lead(ranked[0].moves, truths, True)
    return ranked[0].moves, gain


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=150)
    gains, overruled = [], 0
    for number in range(1, parser.parse_args().rounds + 1):
        round_, rng, found = Round.shuffled(2, seed=FIRST_SEED + number), Random(number), []
        while not round_.over:
            moves, gain = decide(round_, rng)
            found += [] if gain is None else [gain]
            for move in moves:
                round_.play(Move(move))
        gains.append(sum(found) / 2)  # for one seat
        overruled += len(found)
        if number % 10 == 0:
            reach = 1.96 * stdev(gains) / number**0.5
            gain_so_far = f"{fmean(gains):+.1f} ± {reach:.1f} points a round"
            print(f"{number} rounds, {overruled} choices changed: {gain_so_far}", flush=True)


if __name__ == "__main__":
    main()
