"""A child process that runs jobs, and can be killed when one hangs.

The server's pools and the arena both use it. A signal or a watchdog thread would miss a job that
hangs in compiled code or swallows exceptions, and neither survives one that crashes Python.
"""

import contextlib
import marshal
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from rummy5000.workers.child import write_frame


class ProcessDied(Exception):
    """The process ended before it answered. `str()` gives its exit status."""


class JobFailed(Exception):
    """The job raised. `str()` is only the error's kind, since its message might name cards."""


class ChildProcess:
    """Runs module-level functions in the order given. No method waits for a job.

    `most_bytes` caps its memory, unless it is 0.
    """

    def __init__(self, niceness: int = 0, most_bytes: int = 0) -> None:
        options: dict[str, Any] = {}
        if sys.platform == "win32" and niceness:
            options["creationflags"] = subprocess.BELOW_NORMAL_PRIORITY_CLASS
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(niceness), str(most_bytes)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # out of reach of Ctrl-C, even while it imports
            # One thread for NumPy, since there is already a process for each core.
            # A fixed hash seed gives a bot's sets of cards the same order in every process.
            env={"OMP_NUM_THREADS": "1", **os.environ}
            | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0"},
            **options,
        )
        self._jobs: queue.SimpleQueue[tuple[bytes, Future[Any]] | None] = queue.SimpleQueue()
        threading.Thread(target=self._exchange, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def submit(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
        """The future raises `JobFailed` or `ProcessDied`. Only `kill` can cancel it."""
        outcome: Future[Any] = Future()
        outcome.set_running_or_notify_cancel()
        self._jobs.put((pickle.dumps((function, arguments)), outcome))
        return outcome

    def kill(self) -> None:
        """End the process and its thread. No job may be submitted afterwards."""
        self._process.kill()
        self._process.wait()
        self._jobs.put(None)

    def _exchange(self) -> None:
        jobs, outcomes = self._process.stdin, self._process.stdout
        assert jobs is not None
        assert outcomes is not None
        with contextlib.suppress(OSError), jobs, outcomes:  # closing a dead pipe may fail
            for job, outcome in iter(self._jobs.get, None):
                try:
                    write_frame(jobs, job)
                    succeeded, result = pickle.loads(marshal.load(outcomes))
                except (OSError, EOFError):
                    outcome.set_exception(ProcessDied(f"exit status {self._process.wait()}"))
                except Exception as error:  # a result that cannot be rebuilt here
                    outcome.set_exception(JobFailed(type(error).__name__))
                else:
                    if succeeded:
                        outcome.set_result(result)
                    else:
                        outcome.set_exception(JobFailed(result))


_START = "from rummy5000.workers.child import main; main()"
