"""On a busy server work is spaced out into batches, which cost far less than its pieces would.

A few tables, however fast they play, never wait for company.
"""

import time
from collections.abc import Callable, Hashable, Iterable


class Crowd:
    """Batches are `spacing` seconds apart while `size` different keys are served in a second."""

    def __init__(
        self, size: int, spacing: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._size = size
        self._spacing = spacing
        self._clock = clock
        self._keys: set[Hashable] = set()
        self._counted_since = self._served_at = clock()
        self._is_crowded = False

    def serving(self, keys: Iterable[Hashable]) -> None:
        now = self._served_at = self._clock()
        self._keys.update(keys)
        if (seconds := now - self._counted_since) >= 1:
            self._is_crowded = len(self._keys) >= self._size * seconds
            self._keys, self._counted_since = set(), now

    def pause(self) -> float:
        """The seconds until the next batch."""
        return max(self._served_at + self._spacing - self._clock(), 0) * self._is_crowded
