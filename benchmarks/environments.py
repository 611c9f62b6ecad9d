"""Steps a second of random play, each with its observation and mask, beside other environments.

It runs under the first release too, which has only the first row: `--also PYTHON` adds that, from
another environment's interpreter. For the peers: pip install open_spiel rlcard
"""

import argparse
import subprocess
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from random import Random
from statistics import median
from time import process_time

import numpy as np

Work = Iterator[int]  # does a little, and yields how many steps that was
TABLES = 256
rng = Random(1)


def pettingzoo() -> Work:
    from rummy5000.env import env

    table = env()
    while True:
        table.reset(seed=rng.getrandbits(32))
        steps = 0
        while not (seen := table.last())[2]:
            table.step(rng.choice(np.flatnonzero(seen[0]["action_mask"].view(bool))))
            steps += 1
        yield steps


def batched() -> Work:
    from rummy5000.lab import BatchEnv

    tables, chance = BatchEnv(TABLES, seed=1), np.random.default_rng(1)
    batch = tables.observe()
    while True:
        rows, actions = np.divmod(
            np.flatnonzero(batch.action_mask.view(bool)), batch.action_mask.shape[1]
        )
        counts = np.bincount(rows)
        batch = tables.step(actions[counts.cumsum() - 1 - chance.integers(counts)])
        yield TABLES


def rlcard() -> Work:
    import rlcard

    table = rlcard.make("gin-rummy", config={"seed": 1})
    while True:
        (state, _), steps = table.reset(), 0
        while not table.is_over():
            state, _ = table.step(rng.choice(list(state["legal_actions"])))
            steps += 1
        yield steps


def open_spiel() -> Work:
    import pyspiel

    game = pyspiel.load_game("gin_rummy")
    while True:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                np.array(state.observation_tensor(), np.float32)
                np.array(state.legal_actions_mask(), np.int8)
                steps += 1
            state.apply_action(rng.choice(state.legal_actions()))
        yield steps


def lap(work: Work) -> float:
    done, began = 0, process_time()
    while process_time() < began + 0.25:
        done += next(work)
    return done / (process_time() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--also", metavar="PYTHON")
    args = parser.parse_args()
    wanted: dict[str, Callable[[], Work]] = {
        "pettingzoo": pettingzoo,
        "rummy5000.lab": batched,
        "rlcard": rlcard,
        "pyspiel": open_spiel,
    }
    work = {start.__name__: start() for module, start in wanted.items() if find_spec(module)}
    laps = [{name: lap(each) for name, each in work.items()} for _ in range(7)]
    for name in work:
        print(
            f"{name:<12}{median(rates[name] for rates in laps):>10,.0f} steps a second", flush=True
        )
    if args.also:
        print(f"With {args.also}:", flush=True)
        subprocess.run([args.also, "-I", __file__], check=True)


if __name__ == "__main__":
    main()
