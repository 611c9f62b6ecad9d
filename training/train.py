"""Trains the expert's networks by self-play on every core, with TD(λ) targets.

    pip install torch
    python training/train.py --out src/rummy5000/bots/evaluation/network.npz

Each generation plays some rounds with the networks so far, then fits them to the latest rounds.
"""

import argparse
import os
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are too small to share out

import numpy as np
from self_play import SHARE, Trail, play, targets

from rummy5000.bots.evaluation.feature_names import CLUE_NAMES, FEATURE_NAMES
from rummy5000.bots.evaluation.network import Network, as_rows, load_network, save_network

GENERATIONS_KEPT = 12
GUESS_LAYER = 32
GUESS_RATE = 8e-3


def main() -> None:
    import torch  # here, so that the processes that play need not load it
    from fitting import Fitter, untrained
    from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

    parser = argparse.ArgumentParser(description="Train the expert's network by self-play.")
    parser.add_argument("--generations", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=8000, help="in each generation")
    parser.add_argument("--rate", type=float, nargs=2, default=(3e-3, 5e-4), help="first and last")
    parser.add_argument("--hidden", type=int, nargs="+", default=(96, 32), help="layers' sizes")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--workers", type=int, help="processes; by default, one for each core")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()

    torch.manual_seed(args.seed)
    torch.set_num_threads(1)
    network = Network(
        untrained([len(FEATURE_NAMES), *args.hidden]), untrained([len(CLUE_NAMES), GUESS_LAYER])
    )
    try:
        network = load_network(args.start) if args.start else network
    except ValueError as error:
        parser.error(str(error))
    if not args.out.parent.is_dir():
        parser.error(f"There is no folder {args.out.parent}.")
    value = guess = None
    played: deque[list[Trail]] = deque(maxlen=GENERATIONS_KEPT)
    with ProcessPoolExecutor(args.workers, get_context("spawn")) as pool:
        for generation, rate in enumerate(np.geomspace(*args.rate, args.generations), start=1):
            seeds = [f"{args.seed} {generation} {at}" for at in range(0, args.rounds, SHARE)]
            shares = pool.map(partial(play, network), seeds)
            played.append([trail for share in shares for trail in share])

            trails = [trail for each in played for trail in each]
            rows = as_rows([row for trail in trails for row in trail.rows])
            value = value or Fitter(rows, network.value, mse_loss)
            outputs = value.outputs(rows)
            # A lead is as often negative as positive, so a mean far from zero shows a fault.
            mean = np.mean(outputs)
            error = value.fit(rows, targets(trails, outputs), rate) ** 0.5

            rows = as_rows([row for trail in played[-1] for row in trail.clues])
            guess = guess or Fitter(rows, network.guess, binary_cross_entropy_with_logits)
            loss = guess.fit(
                rows, [held for trail in played[-1] for held in trail.held], GUESS_RATE
            )

            save_network(args.out, network := Network(value.weights(), guess.weights()))
            print(
                f"{generation}: mean {mean:+.2f}, error {error:.3f}, guess {loss:.3f}", flush=True
            )


if __name__ == "__main__":
    main()
