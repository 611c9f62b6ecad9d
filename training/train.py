"""Trains the expert's networks by self-play, with TD(λ) targets. docs/training.md has the method.

    pip install -r training/pins.txt
    python training/train.py --out src/rummy5000/bots/evaluation/network.npz

The same command goes on with a run that was stopped.
"""

import argparse
import hashlib
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are too small to share out

import numpy as np
import promotion
import self_play
from run_folder import RunFolder, write_json, write_whole

from rummy5000.bots.evaluation.network import load_network, save_network

GENERATIONS_KEPT = 12
SHARE = 100  # rounds that a process plays at a time
# A run can go on only if these are as they were.
SETTINGS = ("generations", "rounds", "rate", "hidden", "seed")


def arguments() -> argparse.Namespace:
    def count(text: str) -> int:
        if int(text) < 1:
            raise argparse.ArgumentTypeError(f"must be at least 1, not {text}")
        return int(text)

    parser = argparse.ArgumentParser(description="Train the expert's networks by self-play.")
    add = parser.add_argument
    add("--out", type=Path, required=True, help="replaced only if the new weights beat it")
    add("--generations", type=count, default=100)
    add("--rounds", type=count, default=8000, help="in each generation")
    add("--rate", type=float, nargs=2, default=[3e-3, 5e-4], help="first and last")
    add("--hidden", type=count, nargs="+", default=[96, 32], help="layers' sizes")
    add("--start", type=Path, help="weights to go on from")
    add("--trial", type=count, default=8000, help="rounds against the old weights at each table")
    add("--workers", type=count, help="processes; by default, one for each core")
    add("--scheduler", metavar="ADDRESS", help="play on this Dask scheduler's workers")
    add("--seed", type=int, default=0)
    return parser.parse_args()


@contextmanager
def players(args: argparse.Namespace) -> Iterator[Executor]:
    if args.scheduler:
        from distributed import Client

        with Client(args.scheduler) as client:
            client.upload_file(self_play.__file__)
            yield client.get_executor(pure=False)
    else:
        with ProcessPoolExecutor(args.workers, get_context("spawn")) as pool:
            yield pool


def train(args: argparse.Namespace, run: RunFolder) -> float:
    """Each generation plays with the networks so far, then fits them. Returns processor seconds."""
    from fitting import Learner  # here, so that the processes that play need not load PyTorch

    learner = Learner(load_network(args.start) if args.start else None, args.hidden, args.seed)
    if run.checkpoint.exists():
        learner.restore(run.checkpoint)
    sizes = [min(SHARE, args.rounds - first) for first in range(0, args.rounds, SHARE)]
    rates = np.geomspace(*args.rate, args.generations)
    with players(args) as pool:
        for generation in range(learner.generations + 1, args.generations + 1):
            began = time.process_time()
            due = [share for share in range(len(sizes)) if not run.has(generation, share)]
            seeds = [f"{args.seed} {generation} {share}" for share in due]
            play = partial(self_play.play, learner.network())
            played = pool.map(play, seeds, [sizes[share] for share in due])
            for share, rounds in zip(due, played, strict=True):
                run.save(generation, share, rounds)

            kept = range(max(1, generation + 1 - GENERATIONS_KEPT), generation + 1)
            latest = run.load(kept[-1:], len(sizes))
            report = learner.learn(run.load(kept, len(sizes)), latest, rates[generation - 1])
            learner.seconds += latest.seconds.sum().item() + time.process_time() - began
            write_whole(run.checkpoint, learner.save)
            run.forget(generation + 1 - GENERATIONS_KEPT)
            print(f"{generation}: {report}", flush=True)
    save_network(run.candidate, learner.network())
    return learner.seconds


def commit() -> str | None:
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    try:
        return subprocess.check_output(command, cwd=Path(__file__).parent, text=True).strip()
    except (OSError, subprocess.CalledProcessError):  # as in a source package
        return None


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def main(args: argparse.Namespace) -> None:
    if not args.out.parent.is_dir():
        raise ValueError(f"There is no folder {args.out.parent}.")
    for weights in (args.start, args.out if args.out.exists() else None):
        if weights:
            load_network(weights)  # to find out before the run, not after it
    settings = {key: getattr(args, key) for key in SETTINGS}
    settings["start"] = digest(args.start) if args.start else None
    run = RunFolder(args.out.with_suffix(".run"), settings)
    source, seconds = commit(), train(args, run)
    manifest: dict[str, Any] = {
        "sha256": digest(run.candidate),
        "commit": source,
        "command": shlex.join(["python", *sys.argv]),
        **settings,
        "self_play_seeds": f"'{args.seed} GENERATION SHARE', for each share of {SHARE} rounds",
        "processor_seconds": round(seconds, 1),
    }
    if args.out.exists():
        where = args.workers, args.scheduler
        margins = promotion.trial(run.candidate, args.out, args.trial, args.seed, *where)
        for table, margin in margins.items():
            print(f"With {table} players: {margin.value:+.1f} points a round")
        if not promotion.wins(margins):
            sys.exit(f"{args.out} is kept. The new weights are in {run.candidate}.")
        manifest["beat"] = digest(args.out)
        manifest["margins"] = {table: asdict(margin) for table, margin in margins.items()}
    write_whole(args.out, lambda file: file.write(run.candidate.read_bytes()))
    write_json(args.out.with_suffix(".json"), manifest)
    print(f"Wrote {args.out} and {args.out.with_suffix('.json')}.")


if __name__ == "__main__":
    try:
        main(arguments())
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")
