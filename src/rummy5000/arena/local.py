"""Spreads a match over this machine's cores."""

import os
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice

from rummy5000.arena.match import GameResult, Match
from rummy5000.arena.supervisor import Supervisor


def play_locally(match: Match, workers: int | None = None) -> Generator[GameResult, None, None]:
    """Yield each game's result as it ends, so in no fixed order. The default is all cores."""
    workers = min(workers or _cores(), match.games)
    supervisors = [Supervisor(match) for _ in range(workers)]
    idle, numbers = supervisors.copy(), iter(range(match.games))
    running: dict[Future[GameResult], Supervisor] = {}
    # The threads only wait; the work is done in each supervisor's child.
    with ThreadPoolExecutor(workers) as threads:
        try:
            while True:
                for number in islice(numbers, len(idle)):
                    supervisor = idle.pop()
                    running[threads.submit(supervisor.play, number)] = supervisor
                if not running:
                    return
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    idle.append(running.pop(future))
                    yield future.result()
        finally:
            for supervisor in supervisors:
                supervisor.close()


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
