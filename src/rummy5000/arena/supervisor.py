"""Plays games in a child process, so that no bot can take the match down with it.

A signal or a watchdog thread would miss a bot that hangs in compiled code or swallows exceptions,
and neither survives one that crashes the interpreter.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import IO, Any

from rummy5000.arena.entrants import ArenaError
from rummy5000.arena.match import GameResult, Match
from rummy5000.arena.referee import Referee

IMPORT_SECONDS = 120.0
POLL_SECONDS = 0.05


class _Hung(Exception):
    """The child neither answered nor moved in time."""


class _Died(Exception):
    """The child ended without being asked to."""


class _Child:
    """One run of the `child` module."""

    def __init__(self, journal: Path) -> None:
        self._journal = journal
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "rummy5000.arena.child", str(journal)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # out of reach of Ctrl-C, even while it imports
            # A fixed hash seed gives a bot's sets of cards the same order in every process.
            # One thread for NumPy, since there is already a process for each core.
            env={"OMP_NUM_THREADS": "1", **os.environ}
            | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0"},
        )
        assert self._process.stdin is not None
        self._requests = self._process.stdin
        self._answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._listen, args=(self._process.stdout,), daemon=True).start()

    def ask(self, request: object, patience: float) -> Any:
        """Wait for the answer for as long as the journal never rests for `patience` seconds."""
        os.truncate(self._journal, 0)
        with contextlib.suppress(OSError):  # a dead child is the listener's news to bring
            pickle.dump(request, self._requests)
            self._requests.flush()
        # Polls are counted, not the clock, so that a suspended laptop forfeits nobody.
        size, rested = 0, 0.0
        while rested < patience:
            try:
                answer = self._answers.get(timeout=POLL_SECONDS)
            except queue.Empty:
                size_before, size = size, self._journal.stat().st_size
                rested = rested + POLL_SECONDS if size == size_before else 0.0
                continue
            if isinstance(answer, Exception):
                raise answer
            return answer
        raise _Hung

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._requests.close()

    def _listen(self, answers: IO[bytes]) -> None:
        with answers, contextlib.suppress(EOFError, pickle.UnpicklingError):
            while True:
                self._answers.put(pickle.load(answers))
        self._answers.put(_Died(f"exit status {self._process.wait()}"))


class Supervisor:
    """Plays a match's games one at a time, starting a new child whenever one is lost.

    One thread plays; any thread may `close`.
    """

    def __init__(self, match: Match) -> None:
        self._match = match
        self._folder = tempfile.TemporaryDirectory(prefix="arena-", ignore_cleanup_errors=True)
        self._journal = Path(self._folder.name, "moves")
        self._journal.touch()
        self._child: _Child | None = None
        self._closed = False
        self._lock = threading.Lock()

    def play(self, number: int) -> GameResult:
        child = self._child or self._start_child()
        referee = Referee(self._match, number)
        try:
            result: GameResult = child.ask(number, self._match.move_seconds)
        except _Hung:
            detail = f"made no move in {self._match.move_seconds:g} s"
            return referee.salvage(self._abandon(child), "hung", detail)
        except _Died as death:
            return referee.salvage(self._abandon(child), "crashed", f"ended its process ({death})")
        return result

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._child is not None:
                self._child.kill()
            self._folder.cleanup()

    def _start_child(self) -> _Child:
        with self._lock:
            if self._closed:
                raise ArenaError("the match was stopped")
            child = self._child = _Child(self._journal)
        try:
            child.ask(self._match, IMPORT_SECONDS)
        except _Hung:
            raise ArenaError(f"importing the bots took over {IMPORT_SECONDS:g} s") from None
        except _Died as death:
            raise ArenaError(f"importing the bots ended their process ({death})") from None
        return child

    def _abandon(self, child: _Child) -> list[str]:
        """Kill the child, and return the moves of the game that it was playing."""
        child.kill()
        self._child = None
        *whole_lines, _ = self._journal.read_text(encoding="utf-8", errors="replace").split("\n")
        return whole_lines
