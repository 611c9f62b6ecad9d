"""Threads for calls that may never return. Unlike an executor's, they do not hold up an exit."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


class Threads:
    """`answered_at` is when a call last returned, on the monotonic clock."""

    def __init__(self, count: int, name: str) -> None:
        self.answered_at = time.monotonic()
        self._calls: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None]
        self._calls = SimpleQueue()
        self._count = count
        for _ in range(count):
            threading.Thread(target=self._serve, name=name, daemon=True).start()

    def run(self, call: Callable[[], T]) -> asyncio.Future[T]:
        """If the future is done before the call's turn comes, the call is not made."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._calls.put((call, outcome))
        return outcome

    def stop(self) -> None:
        for _ in range(self._count):
            self._calls.put(None)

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
