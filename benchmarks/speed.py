"""The engine's speed on one core, beside OpenSpiel's C++ gin_rummy if that is installed.

The workloads take turns, in short laps of CPU time, so that a noisy machine treats them alike.
"""

import argparse
import tracemalloc
from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from statistics import median
from time import process_time

from rummy5000 import Round
from rummy5000.bots.memory import recall
from rummy5000.bots.search.playout import play_out
from rummy5000.bots.search.worlds import Worlds
from rummy5000.engine.build import COMPILED

Work = Iterator[int]  # does a little, and yields how many moves or copies that was
OPTIONS = 6  # a search plays each sampled world out once for each option


def random_play(players: int) -> Work:
    rng = Random(1)
    for seed in count():
        round_, moves = Round.shuffled(players, seed=seed), 0
        while not round_.over:
            round_.play(rng.choice(round_.legal_moves()))
            moves += 1
        yield moves


def playouts(players: int) -> Work:
    rounds = [Round.shuffled(players, seed=seed) for seed in range(50)]
    deals = [Worlds(recall(round_.view(round_.to_move)), Random(1)) for round_ in rounds]
    while True:
        worlds = [deal.deal() for deal in deals]
        yield sum(play_out(world.copy()) for world in worlds for _ in range(OPTIONS))


def mid_round(players: int) -> Round:
    round_, rng = Round.shuffled(players, seed=1), Random(1)
    for _ in range(20):
        round_.play(rng.choice(round_.legal_moves()))
    return round_


def copies(copy: Callable[[], object]) -> Work:
    while True:
        for _ in range(1000):
            copy()
        yield 1000


def peer_work() -> dict[str, Work]:
    import pyspiel

    game, rng = pyspiel.load_game("gin_rummy"), Random(1)

    def play(state: pyspiel.State, most: int) -> int:
        moves = 0
        while moves < most and not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
        return moves

    def from_python() -> Work:
        while True:
            yield play(game.new_initial_state(), 10**6)

    def inside() -> Work:
        bots = [pyspiel.make_uniform_random_bot(seat, 1) for seat in range(2)]
        for seed in count():
            state = game.new_initial_state()
            pyspiel.evaluate_bots(state, bots, seed)
            yield sum(step.player >= 0 for step in state.full_history())

    state = game.new_initial_state()
    play(state, 20)
    return {"random play": from_python(), "playouts": inside(), "copies": copies(state.clone)}


def lap(work: Work, seconds: float) -> float:
    done, began = 0, process_time()
    while process_time() < began + seconds:
        done += next(work)
    return done / (process_time() - began)


def bytes_for_a_round(players: int) -> float:
    mid_round(players)  # what rounds share is not counted
    tracemalloc.start()
    rounds = [mid_round(players) for _ in range(200)]
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held / len(rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laps", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.25, help="of each lap")
    args = parser.parse_args()

    work: dict[tuple[str, object], Work] = {}
    for players in (2, 4, 8):
        work["random play", players] = random_play(players)
        work["playouts", players] = playouts(players)
        work["copies", players] = copies(mid_round(players).copy)
    try:
        work |= {(name, "peer"): each for name, each in peer_work().items()}
    except ImportError:
        print("To compare with the peer: pip install open_spiel")
    laps = [{key: lap(each, args.seconds) for key, each in work.items()} for _ in range(args.laps)]

    print(f"{'Compiled' if COMPILED else 'Pure Python'} engine; medians of {args.laps} laps")
    for name, who in sorted(work, key=str):
        line = f"{name:<12}{who!s:>5} {median(rates[name, who] for rates in laps):>12,.0f} a second"
        if who != "peer" and (name, "peer") in work:
            ratio = median(rates[name, who] / rates[name, "peer"] for rates in laps)
            line += f" {ratio:>7.1f}× the peer"
        print(line)
    for players in (2, 4, 8):
        print(f"memory {players:>10} {bytes_for_a_round(players):>12,.0f} bytes, 20 moves in")


if __name__ == "__main__":
    main()
