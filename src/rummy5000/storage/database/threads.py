"""Threads for calls that may never return. Unlike an executor's, they do not hold up an exit."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


class Threads:
    """`answered_at` is when a call last returned, on the monotonic clock."""

    def __init__(self, count: int, name: str) -> None:
        self.answered_at = time.monotonic()
        self._calls: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None]
        self._calls = SimpleQueue()
        self._threads = [Thread(target=self._serve, name=name, daemon=True) for _ in range(count)]
        for thread in self._threads:
            thread.start()

    def run(self, call: Callable[[], T]) -> asyncio.Future[T]:
        """If the future is done before the call's turn comes, the call is not made."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._calls.put((call, outcome))
        return outcome

    def stop(self, patience: float = 0) -> None:
        """Wait this many seconds at most for the calls under way."""
        for _ in self._threads:
            self._calls.put(None)
        give_up = time.monotonic() + patience
        for thread in self._threads if patience else ():
            thread.join(give_up - time.monotonic())

    def _serve(self) -> None:
        for call, outcome in iter(self._calls.get, None):
            if outcome.done():
                continue
            result, error = None, None
            try:
                result = call()
            except Exception as raised:
                error = raised
            self.answered_at = time.monotonic()
            with contextlib.suppress(RuntimeError):  # the loop closed while the call was stuck
                outcome.get_loop().call_soon_threadsafe(settle, outcome, result, error)


def settle(outcome: asyncio.Future[Any], result: object, error: Exception | None = None) -> None:
    if outcome.done():
        return
    if error:
        outcome.set_exception(error)
    else:
        outcome.set_result(result)
