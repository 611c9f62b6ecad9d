"""The jobs that `rummy5000 dataset` gives its workers."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from rummy5000 import Rules
from rummy5000.arena import Entrant
from rummy5000.cli.inputs import open_game
from rummy5000.cli.report import UserError
from rummy5000.lab import Encoder
from rummy5000.lab.dataset import Deal, Shard, self_play, shard_of


def in_order(
    job: Callable[[Any], Shard], tasks: Iterable[Any], workers: int
) -> Generator[Shard, None, None]:
    """Unlike `Executor.map`, it keeps only a few tasks ahead of its reader."""
    if workers == 1:
        yield from map(job, tasks)
        return
    running: deque[Future[Shard]] = deque()
    pool = ProcessPoolExecutor(workers, get_context("spawn"))
    try:
        for task in tasks:
            running.append(pool.submit(job, task))
            if len(running) > 2 * workers:
                yield running.popleft().result()
        yield from (future.result() for future in running)
    except BrokenExecutor:
        raise UserError("a worker's process ended before its rounds were done") from None
    finally:
        pool.shutdown(cancel_futures=True)


def played(entrant: Entrant, rules: Rules, deals: list[Deal]) -> Shard:
    make_bot = entrant.load()
    rounds = [self_play(make_bot, rules, deal) for deal in deals]
    return shard_of(rounds, Encoder(rounds[0].players, rules))


def read(players: int, rules: Rules, path: Path) -> Shard:
    game = open_game(path)
    if (len(game.record.players), game.record.rules) != (players, rules):
        raise UserError(
            f"{path} has other rules or another number of players than the "
            "files before it, so it needs a data set of its own"
        )
    return shard_of([each for each in game.rounds if each.over], Encoder(players, rules))
