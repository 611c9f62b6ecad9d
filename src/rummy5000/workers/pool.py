"""Pools of worker processes, with a time limit on every job.

`concurrent.futures` cannot stop one job that overruns, and one dead process breaks its whole pool.
"""

import asyncio
import contextlib
import os
import pickle
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any, Self, TypeVar, TypeVarTuple, cast

from rummy5000.workers.child import LENGTH, frame

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# How long a job that nobody waits for may go on. Replacing its process would cost more, and a
# process that is still importing on a slow machine would never get as far as its first answer.
GRACE_SECONDS = 5.0


class WorkerError(Exception):
    """A job gave no result. The pool is still good for the next one."""


class Busy(WorkerError):
    """Too many jobs are waiting already."""


class TooSlow(WorkerError):
    """The time limit passed."""


class Worker:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: asyncio.subprocess.Process | None = None

    async def ask(self, job: bytes) -> tuple[bool, Any]:
        if self._process is None or self._process.returncode is not None:
            self._process = await self._start()
        jobs, outcomes = self._process.stdin, self._process.stdout
        assert jobs is not None
        assert outcomes is not None
        jobs.write(job)
        (length,) = LENGTH.unpack(await outcomes.readexactly(LENGTH.size))
        return cast(tuple[bool, Any], pickle.loads(await outcomes.readexactly(length)))

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    async def _start(self) -> asyncio.subprocess.Process:
        options: dict[str, Any] = {}
        if sys.platform == "win32":
            options["creationflags"] = subprocess.BELOW_NORMAL_PRIORITY_CLASS
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", "from rummy5000.workers.child import main; main()"),
            str(self._niceness),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # There is a worker for each core already, so NumPy gets one thread in each.
            env={**os.environ, "OMP_NUM_THREADS": "1", "PYTHONPATH": os.pathsep.join(sys.path)},
            **options,
        )


class Pool:
    """Up to `size` processes, each started when it is first needed."""

    def __init__(self, size: int, queue: int, niceness: int, grace: float = GRACE_SECONDS) -> None:
        self.size = size
        self.waiting = 0
        self.outcomes: Counter[str] = Counter()
        self._queue = queue
        self._grace = grace
        self._workers = [Worker(niceness) for _ in range(size)]
        # Last in, first out: a warm process is used again before a cold one is started.
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        for worker in self._workers:
            self._idle.put_nowait(worker)
        self._running: set[asyncio.Task[tuple[bool, Any]]] = set()

    async def run(
        self, function: Callable[[*Arguments], T], *arguments: *Arguments, timeout: float
    ) -> T:
        """Call a module-level function in a worker. Time spent in the queue counts.

        A job that has not started by half-time never does. Otherwise, in a long queue, each would
        start just too late to finish, and the workers would be busy to no purpose.
        """
        if self._idle.empty() and self.waiting >= self._queue:
            self.outcomes["refused"] += 1
            raise Busy("The server has too much to think about just now. Try again shortly.")
        job = frame((function, arguments))
        try:
            async with asyncio.timeout(timeout):
                worker = await self._next_worker(timeout / 2)
                task = asyncio.create_task(self._attend(worker, job, timeout + self._grace))
                self._running.add(task)
                task.add_done_callback(self._running.discard)
                succeeded, result = await asyncio.shield(task)
        except TimeoutError:
            self.outcomes["late"] += 1
            raise TooSlow("The search took too long.") from None
        self.outcomes["done" if succeeded else "failed"] += 1
        if not succeeded:
            raise WorkerError(f"The search failed ({result}).")
        return cast(T, result)

    async def close(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        await asyncio.gather(*(worker.stop() for worker in self._workers))

    async def _next_worker(self, patience: float) -> Worker:
        self.waiting += 1
        try:
            async with asyncio.timeout(patience):
                return await self._idle.get()
        finally:
            self.waiting -= 1

    async def _attend(self, worker: Worker, job: bytes, limit: float) -> tuple[bool, Any]:
        """See a job through, even if its caller has given up, and then free the worker."""
        try:
            async with asyncio.timeout(limit):
                return await worker.ask(job)
        except (OSError, EOFError, RuntimeError):  # overran, died, or could not be started
            await worker.stop()
            return False, "its process stopped"
        finally:
            self._idle.put_nowait(worker)


class Workers:
    """Two pools, so that a move at a table never queues behind a review.

    Both run below the server's priority, and reviews below moves.
    """

    def __init__(self, processes: int | None = None, queue: int = 64) -> None:
        size = processes or min(os.cpu_count() or 1, 8)
        self.live = Pool(size, queue, niceness=10)
        self.background = Pool(size, queue, niceness=19)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(self.live.close(), self.background.close())
