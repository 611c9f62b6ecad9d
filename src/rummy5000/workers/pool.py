"""Pools of worker processes, with a time limit on every job and a cap on their memory.

`concurrent.futures` cannot stop one job that overruns, and one dead process breaks its whole pool.
"""

import asyncio
import os
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple, cast

from rummy5000.protocol.refusal import Busy
from rummy5000.words import Message, t
from rummy5000.workers.process import ChildProcess, JobFailed, ProcessDied

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Outcome = tuple[Any, Message | None]  # a result, or why there is none

# How long a job that nobody waits for may go on. Replacing its process would cost more, and a
# process that is still importing on a slow machine would never get as far as its first answer.
GRACE_SECONDS = 5.0
MAX_WORKER_BYTES = 512 * 2**20


class Worker:
    """A place in a pool, whose process is started when needed and replaced when lost."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: ChildProcess | None = None

    async def run(self, function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
        if self._process is None or not self._process.alive:
            await self.stop()
            self._process = ChildProcess(self._niceness, MAX_WORKER_BYTES)
        return await asyncio.wrap_future(self._process.submit(function, *arguments))

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            await asyncio.to_thread(process.kill)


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
        self._running: set[asyncio.Task[Outcome]] = set()

    async def run(
        self, function: Callable[[*Arguments], T], *arguments: *Arguments, timeout: float
    ) -> T:
        """Call a module-level function in a worker, or raise `Busy`. Time in the queue counts.

        A job that has not started by half-time never does. Otherwise, in a long queue, each would
        start just too late to finish, and the workers would be busy to no purpose.
        """
        if self._idle.empty() and self.waiting >= self._queue:
            self.outcomes["refused"] += 1
            raise Busy(t("The server has too much to think about just now. Try again shortly."))
        try:
            async with asyncio.timeout(timeout):
                worker = await self._next_worker(timeout / 2)
                task = asyncio.create_task(
                    self._attend(worker, function, arguments, timeout + self._grace)
                )
                self._running.add(task)
                task.add_done_callback(self._running.discard)
                result, failure = await asyncio.shield(task)
        except TimeoutError:
            self.outcomes["late"] += 1
            raise Busy(t("That took the server too long. Try again.")) from None
        self.outcomes["failed" if failure else "done"] += 1
        if failure:
            raise Busy(failure)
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

    async def _attend(
        self, worker: Worker, function: Callable[..., Any], arguments: tuple[Any, ...], limit: float
    ) -> Outcome:
        """See a job through, even if its caller has given up, and then free the worker."""
        try:
            async with asyncio.timeout(limit):
                return await worker.run(function, arguments), None
        except JobFailed as error:
            return None, t("The server could not finish that ({cause}).", cause=str(error))
        except (TimeoutError, ProcessDied, OSError, RuntimeError):  # or it could not be started
            await worker.stop()
            return None, t("The server could not finish that (its process stopped).")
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

    async def aclose(self) -> None:
        await asyncio.gather(self.live.close(), self.background.close())
