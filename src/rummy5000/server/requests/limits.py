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
from rummy5000.words import in_turn, t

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
    """A token bucket for each budget and client."""

    def __init__(self, limits: Limits, clock: Callable[[], float] = time.monotonic) -> None:
        self.sockets = Sockets(limits)
        self.refused = dict.fromkeys(REFUSALS, 0)
        self._clock = clock
        self._rates: dict[str, Rate] = {budget: getattr(limits, budget) for budget in REFUSALS}
        # By client: how many tokens were left, and when.
        self._left = {
            budget: LRUCache[str, tuple[float, float]](REMEMBERED_CLIENTS) for budget in REFUSALS
        }

    def allows(self, budget: host.Budget, client: str) -> bool:
        tokens = self._tokens(budget, client)
        if tokens < 1:
            self.refused[budget] += 1
            return False
        self._left[budget][client] = tokens - 1, self._clock()
        return True

    def spend(self, budget: host.Budget, client: str) -> None:
        if not self.allows(budget, client):
            minutes = (1 - self._tokens(budget, client)) / self._rates[budget].per_minute
            seconds = str(math.ceil(60 * minutes))
            message = in_turn(REFUSALS[budget], t("Try again in {seconds} s.", seconds=seconds))
            raise Refused(429, message, headers={"Retry-After": seconds})

    def refund(self, budget: host.Budget, client: str) -> None:
        self._left[budget][client] = self._tokens(budget, client) + 1, self._clock()

    def _tokens(self, budget: host.Budget, client: str) -> float:
        rate, now = self._rates[budget], self._clock()
        tokens, then = self._left[budget].get(client, (rate.burst, now))
        return min(rate.burst, tokens + (now - then) * rate.per_minute / 60)
