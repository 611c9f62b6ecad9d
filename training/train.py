"""Trains the expert's network by self-play on every core, with TD(λ) targets.

    pip install torch
    python training/train.py --out src/rummy5000/bots/evaluation/network.npz

Each generation plays some rounds with the network so far, then fits it to the latest rounds.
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

from rummy5000.bots.evaluation.feature_names import FEATURE_NAMES
from rummy5000.bots.evaluation.network import load_weights, save_weights

GENERATIONS_KEPT = 12


def main() -> None:
    import torch  # here, so that the processes that play need not load it
    from fitting import Fitter, untrained

    parser = argparse.ArgumentParser(description="Train the expert's network by self-play.")
    parser.add_argument("--generations", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=2000, help="in each generation")
    parser.add_argument("--rate", type=float, nargs=2, default=(3e-3, 1e-3), help="first and last")
    parser.add_argument("--hidden", type=int, nargs="+", default=(64, 24), help="layers' sizes")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--workers", type=int, help="processes; by default, one for each core")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()

    torch.manual_seed(args.seed)
    torch.set_num_threads(1)
    inputs, fitter = len(FEATURE_NAMES), None
    weights = load_weights(args.start) if args.start else untrained([inputs, *args.hidden])
    played: deque[list[Trail]] = deque(maxlen=GENERATIONS_KEPT)
    with ProcessPoolExecutor(args.workers, get_context("spawn")) as pool:
        for generation, rate in enumerate(np.geomspace(*args.rate, args.generations), start=1):
            seeds = [f"{args.seed} {generation} {at}" for at in range(0, args.rounds, SHARE)]
            shares = pool.map(partial(play, weights), seeds)
            played.append([trail for share in shares for trail in share])
            trails = [trail for each in played for trail in each]
            rows = np.frombuffer(b"".join(row for trail in trails for row in trail.rows), np.uint8)
            rows = rows.reshape(-1, inputs)
            fitter = fitter or Fitter(rows, weights)
            outputs = fitter.outputs(rows)
            # A lead is as often negative as positive, so a mean far from zero shows a fault.
            mean = np.mean(outputs)
            error = fitter.fit(rows, targets(trails, outputs), rate)
            save_weights(args.out, weights := fitter.weights())
            print(f"{generation}: mean {mean:+.2f}, error {error:.3f}", flush=True)


if __name__ == "__main__":
    main()
