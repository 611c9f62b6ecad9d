"""Prometheus metrics. They are served on a port of their own, never the public one."""

from collections.abc import Callable, Iterator

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, Metric
from prometheus_client.registry import Collector

from rummy5000.server.requests.limits import Limiter
from rummy5000.storage.store import Store
from rummy5000.workers.pool import Workers

SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics(Collector):
    def __init__(self, store: Store, workers: Workers, limits: Limiter) -> None:
        self._store, self._workers, self._limits = store, workers, limits
        self.registry = CollectorRegistry()
        self.registry.register(self)
        ProcessCollector(registry=self.registry)
        self._requests = Counter(
            "rummy5000_requests", "HTTP requests", ("route", "status"), registry=self.registry
        )
        self._request_seconds = self._histogram("request_seconds", "Time to start a response")
        self.command_seconds = self._histogram("command_seconds", "Time to answer a command")
        self.gauge("sockets", "Open sockets", lambda: limits.sockets.count)
        self.gauge("writes_waiting", "Writes awaiting a commit", lambda: store.database.backlog)
        self.gauge(
            "searches_waiting",
            "Searches awaiting a worker",
            lambda: workers.live.waiting + workers.background.waiting,
        )

    def gauge(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        Gauge(f"rummy5000_{name}", meaning, registry=self.registry).set_function(read)

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        self._request_seconds.observe(seconds)

    def _histogram(self, name: str, meaning: str) -> Histogram:
        return Histogram(f"rummy5000_{name}", meaning, buckets=SECONDS, registry=self.registry)

    def collect(self) -> Iterator[Metric]:
        """The counts that the lower layers keep as plain numbers."""
        store = self._store
        yield CounterMetricFamily("rummy5000_appends", "Commands saved", store.logs.appends)
        yield CounterMetricFamily(
            "rummy5000_database_faults", "Failed reads and commits", store.database.faults
        )

        refusals = CounterMetricFamily("rummy5000_refusals", "Past a limit", labels=["limit"])
        for name, count in {
            "sockets": self._limits.sockets.refused,
            **self._limits.refused,
        }.items():
            refusals.add_metric([name], count)
        yield refusals

        searches = CounterMetricFamily("rummy5000_searches", "Searches", labels=["pool", "outcome"])
        for name, pool in vars(self._workers).items():
            for outcome, count in list(pool.outcomes.items()):
                searches.add_metric([name, outcome], count)
        yield searches
