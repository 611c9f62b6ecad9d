"""Plays games in a child process, so that no bot can take the match down with it."""

import os
import tempfile
import threading
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any

from rummy5000.arena import jobs
from rummy5000.arena.entrants import ArenaError
from rummy5000.arena.match import GameResult, Match
from rummy5000.arena.referee import Referee
from rummy5000.workers.process import ChildProcess, JobFailed, ProcessDied

IMPORT_SECONDS = 120.0
POLL_SECONDS = 0.05


class _Hung(Exception):
    """The child neither answered nor moved in time."""


class Supervisor:
    """Plays a match's games one at a time, starting a new child whenever one is lost.

    One thread plays; any thread may `close`.
    """

    def __init__(self, match: Match) -> None:
        self._match = match
        self._folder = tempfile.TemporaryDirectory(prefix="arena-", ignore_cleanup_errors=True)
        self._journal = Path(self._folder.name, "moves")
        self._journal.touch()
        self._child: ChildProcess | None = None
        self._closed = False
        self._lock = threading.Lock()

    def play(self, number: int) -> GameResult:
        child, match = self._child or self._start_child(), self._match
        os.truncate(self._journal, 0)
        game = child.submit(jobs.play_game, match, number, self._journal)
        referee = Referee(match, number)
        try:
            result: GameResult = self._await(game, match.move_seconds)
        except _Hung:
            detail = f"made no move in {match.move_seconds:g} s"
            return referee.salvage(self._abandon(child), "hung", detail)
        except (ProcessDied, JobFailed) as death:
            return referee.salvage(self._abandon(child), "crashed", f"ended its process ({death})")
        return result

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._child is not None:
                self._child.kill()
            self._folder.cleanup()

    def _start_child(self) -> ChildProcess:
        with self._lock:
            if self._closed:
                raise ArenaError("the match was stopped")
            child = self._child = ChildProcess()
        try:
            error = self._await(child.submit(jobs.import_bots, self._match), IMPORT_SECONDS)
        except _Hung:
            raise ArenaError(f"importing the bots took over {IMPORT_SECONDS:g} s") from None
        except (ProcessDied, JobFailed) as death:
            raise ArenaError(f"importing the bots ended their process ({death})") from None
        if error:
            raise error
        return child

    def _await(self, job: Future[Any], patience: float) -> Any:
        """Wait for as long as the journal never rests for `patience` seconds."""
        # Polls are counted, not the clock, so that a suspended laptop forfeits nobody.
        size, rested = 0, 0.0
        while not wait([job], POLL_SECONDS).done:
            size_before, size = size, self._journal.stat().st_size
            rested = rested + POLL_SECONDS if size == size_before else 0.0
            if rested >= patience:
                raise _Hung
        return job.result()

    def _abandon(self, child: ChildProcess) -> list[str]:
        """Kill the child, and return the moves of the game that it was playing."""
        child.kill()
        self._child = None
        *whole_lines, _ = self._journal.read_text(encoding="utf-8", errors="replace").split("\n")
        return whole_lines
