"""On a busy server commits are spaced, so that each wait for the disk saves several moves.

A few tables, however fast they play, never wait for company.
"""

import time
from collections.abc import Callable, Iterable

# So many different logs appended to in a second.
CROWD = 25
SPACING_SECONDS = 0.025


class Crowd:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._keys: set[str] = set()
        self._counted_since = self._committed_at = clock()
        self._is_crowded = False

    def committing(self, keys: Iterable[str]) -> None:
        now = self._committed_at = self._clock()
        self._keys.update(keys)
        if (seconds := now - self._counted_since) >= 1:
            self._is_crowded = len(self._keys) >= CROWD * seconds
            self._keys, self._counted_since = set(), now

    def pause_before_commit(self) -> float:
        return max(self._committed_at + SPACING_SECONDS - self._clock(), 0) * self._is_crowded
