"""Who is at a table now, on this server or another. None of this is saved."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from rummy5000.table.session.session import Session

# In milliseconds. Someone who leaves lingers a little, so that a reload does not make them away.
LINGER = 4000
# How long another server's report is believed. It sends one with each heartbeat.
REPORT_LIFE = 35_000
# A signal between servers holds a few kilobytes.
MAX_REPORTED = 100

Report = dict[str, Any]


class Presence:
    """Keeps a session's list of who is present, and `send`s this server's part to the others."""

    def __init__(self, session: Session, server: str, send: Callable[[Report], None]) -> None:
        self._session = session
        self._server = server
        self._send = send
        self._clock = session.ports.clock
        self._sockets: Counter[str] = Counter()
        self._lingering: dict[str, int] = {}
        self._elsewhere: dict[str, tuple[frozenset[str], int]] = {}
        self._reported: frozenset[str] | None = None

    def arrive(self, visitor: str) -> None:
        self._sockets[visitor] += 1
        self._update()

    def depart(self, visitor: str) -> None:
        self._sockets[visitor] -= 1
        if not self._sockets[visitor]:
            del self._sockets[visitor]
            self._lingering[visitor] = self._clock() + round(LINGER * self._session.ports.pace)

    def expire(self) -> None:
        if self._lingering or self._elsewhere:
            self._update()

    def _update(self) -> None:
        now = self._clock()
        self._lingering = {who: until for who, until in self._lingering.items() if until > now}
        self._elsewhere = {who: heard for who, heard in self._elsewhere.items() if heard[1] > now}
        here = self._here()
        if self._reported not in (None, here):
            self.report()
        self._session.set_present(here.union(*(there for there, _ in self._elsewhere.values())))

    def expiries(self) -> list[int]:
        return [*self._lingering.values(), *(until for _, until in self._elsewhere.values())]

    def report(self, asking: bool = False) -> None:
        """`asking` has the other servers answer with reports of their own."""
        self._reported = self._here()
        seated, awake = self._session.table.visitors, self._session.awake_since
        here = sorted(self._reported, key=lambda visitor: visitor not in seated)[:MAX_REPORTED]
        self._send({"server": self._server, "here": here, "awake": awake, "asking": asking})

    def hear(self, report: Report) -> None:
        session, visitors = self._session, frozenset(report["here"])
        self._elsewhere[report["server"]] = (visitors, self._clock() + REPORT_LIFE)
        self._update()
        # The table was not empty after all, so its countdowns are the other server's.
        if report["awake"] < session.awake_since and session.table.visitors & visitors:
            session.awake_since = report["awake"]
            session.show()
        if report["asking"]:
            self.report()

    def _here(self) -> frozenset[str]:
        return frozenset((*self._sockets, *self._lingering))
