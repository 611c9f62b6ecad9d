"""Spreads a match over this machine's cores."""

import os
import queue
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice

from rummy5000.arena.match import GameResult, Match
from rummy5000.arena.supervisor import Supervisor


def play_locally(match: Match, workers: int | None = None) -> Generator[GameResult, None, None]:
    """Yield each game's result as it ends, so in no fixed order. The default is all cores."""
    workers = min(workers or _cores(), match.games)
    supervisors = [Supervisor(match) for _ in range(workers)]
    idle: queue.SimpleQueue[Supervisor] = queue.SimpleQueue()
    for supervisor in supervisors:
        idle.put(supervisor)

    def play(number: int) -> GameResult:
        supervisor = idle.get()
        try:
            return supervisor.play(number)
        finally:
            idle.put(supervisor)

    numbers = iter(range(match.games))
    running: set[Future[GameResult]] = set()
    # The threads only wait; the work is done in each supervisor's child.
    with ThreadPoolExecutor(workers) as threads:
        try:
            while True:
                due = islice(numbers, workers - len(running))
                running |= {threads.submit(play, number) for number in due}
                if not running:
                    return
                ended, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in ended)
        finally:
            for supervisor in supervisors:
                supervisor.close()


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
