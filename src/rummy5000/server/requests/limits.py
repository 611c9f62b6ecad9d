"""Keep count of what each client asks for. Counts are this process's own, and live in memory."""

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Callable

from cachetools import LRUCache
from starlette.requests import HTTPConnection

from rummy5000.app import host
from rummy5000.app.exchange import Refused
from rummy5000.server.settings import Limits, Rate
from rummy5000.words import Text, in_turn, t

REMEMBERED_CLIENTS = 50_000
REFUSALS = {
    "requests": t("Too many requests came from your address."),
    "commands": t("That was too many commands at once."),
    "creations": t("You have started a great many just now."),
    "uploads": t("You have sent a great many files just now."),
    "downloads": t("That was too many downloads at once."),
    "wrong_codes": t("That was too many wrong codes."),
}


def client_of(connection: HTTPConnection) -> str:
    """The client's address. An IPv6 household holds a whole /64, so that counts as one."""
    host = connection.client.host if connection.client else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


class Allowance:
    """A token bucket for each client."""

    def __init__(self, rate: Rate, refusal: Text, clock: Callable[[], float] = time.monotonic):
        self.refusal = refusal
        self.refused = 0
        self._burst = rate.burst
        self._per_second = rate.per_minute / 60
        self._clock = clock
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(REMEMBERED_CLIENTS)

    def allows(self, client: str) -> bool:
        """Use up one, if there is one."""
        tokens = self._tokens(client)
        if tokens < 1:
            self.refused += 1
            return False
        self._buckets[client] = tokens - 1, self._clock()
        return True

    def spend(self, client: str) -> None:
        if not self.allows(client):
            seconds = math.ceil((1 - self._tokens(client)) / self._per_second)
            message = in_turn(self.refusal, t("Try again in {seconds} s.", seconds=str(seconds)))
            raise Refused(429, message, headers={"Retry-After": str(seconds)})

    def refund(self, client: str) -> None:
        self._buckets[client] = self._tokens(client) + 1, self._clock()

    def _tokens(self, client: str) -> float:
        if client not in self._buckets:
            return self._burst
        tokens, then = self._buckets[client]
        return min(self._burst, tokens + (self._clock() - then) * self._per_second)


class Sockets:
    """How many sockets are open, in all and for each client, and how many have closed."""

    def __init__(self, limits: Limits) -> None:
        self.count = 0
        self.closed = 0
        self.refused = 0
        self._limits = limits
        self._by_client: Counter[str] = Counter()

    def enter(self, client: str) -> None:
        if self.count >= self._limits.sockets:
            self.refused += 1
            raise Refused(503, t("This server is full. Try again shortly."))
        if self._by_client[client] >= self._limits.sockets_per_client:
            self.refused += 1
            raise Refused(429, t("Too many tables are open from your address. Close some."))
        self.count += 1
        self._by_client[client] += 1

    def leave(self, client: str) -> None:
        self.count -= 1
        self.closed += 1
        self._by_client[client] -= 1
        if not self._by_client[client]:
            del self._by_client[client]


class Limiter(host.Limits):
    def __init__(self, limits: Limits) -> None:
        self.sockets = Sockets(limits)
        self.budgets = {name: Allowance(getattr(limits, name), REFUSALS[name]) for name in REFUSALS}

    def allows(self, budget: host.Budget, client: str) -> bool:
        return self.budgets[budget].allows(client)

    def spend(self, budget: host.Budget, client: str) -> None:
        self.budgets[budget].spend(client)

    def refund(self, budget: host.Budget, client: str) -> None:
        self.budgets[budget].refund(client)
