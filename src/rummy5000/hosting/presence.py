"""Who is at a table now, on this server or another. None of this is saved."""

from collections import Counter
from collections.abc import Iterable


class Presence:
    """Times are milliseconds. Whatever is not a live socket here counts only until it expires."""

    def __init__(self) -> None:
        self._sockets: Counter[str] = Counter()
        self._lingering: dict[str, int] = {}
        self._elsewhere: dict[str, tuple[frozenset[str], int]] = {}

    def arrive(self, visitor: str) -> None:
        self._sockets[visitor] += 1

    def depart(self, visitor: str, linger_until: int) -> None:
        """A visitor lingers a little, so that a reload does not make them away."""
        self._sockets[visitor] -= 1
        if not self._sockets[visitor]:
            del self._sockets[visitor]
            self._lingering[visitor] = linger_until

    def hear(self, server: str, visitors: Iterable[str], until: int) -> None:
        self._elsewhere[server] = (frozenset(visitors), until)

    def expire(self, now: int) -> None:
        self._lingering = {who: until for who, until in self._lingering.items() if until > now}
        self._elsewhere = {who: heard for who, heard in self._elsewhere.items() if heard[1] > now}

    def expiries(self) -> list[int]:
        return [*self._lingering.values(), *(until for _, until in self._elsewhere.values())]

    @property
    def here(self) -> frozenset[str]:
        return frozenset((*self._sockets, *self._lingering))

    @property
    def everywhere(self) -> frozenset[str]:
        return self.here.union(*(visitors for visitors, _ in self._elsewhere.values()))
