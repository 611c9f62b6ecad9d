"""The application's host on a server: a database, pools of processes, and limits."""

from collections.abc import Callable, Sequence

from starlette.requests import HTTPConnection

from rummy5000.app.host import Arguments, Host, Lane, T
from rummy5000.server.process.metrics import Metrics
from rummy5000.server.process.network import HomeNetwork
from rummy5000.server.push.sender import Sender
from rummy5000.server.requests.limits import Limiter
from rummy5000.server.settings import Settings
from rummy5000.storage.store import Store
from rummy5000.words import t
from rummy5000.workers.pool import Workers

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


class ServerHost(Host):
    """Opens the database, or raises `StorageError`."""

    limits: Limiter
    network: HomeNetwork
    push: Sender
    fault = t("The server ran into a fault of its own. Everything that was saved is safe.")

    def __init__(self, settings: Settings, push_services: Sequence[str] | None = None) -> None:
        self.settings = settings
        self.shared = store = Store(settings.database, self.now)
        self.logs, self.people, self.rule_sets = store.logs, store.people, store.rule_sets
        self.pools = Workers(settings.workers, settings.limits.queued_searches)
        self.workers = self.pools.background.size
        self.limits = Limiter(settings.limits)
        self.network = HomeNetwork(settings.lan_address)
        self.metrics = Metrics(store, self.pools, self.limits)
        self.push = Sender(store, push_services, settings.pace)
        self.pause_scale = settings.pace
        self.offline_edition = "/pocket/" if settings.pocket else None

    async def run(
        self, job: Callable[[*Arguments], T], *arguments: *Arguments, lane: Lane, seconds: float
    ) -> T:
        pool = self.pools.live if lane == "live" else self.pools.background
        return await pool.run(job, *arguments, timeout=seconds)

    def count_command(self, seconds: float) -> None:
        self.metrics.command_seconds.observe(seconds)

    def at_computer(self, connection: HTTPConnection) -> bool:
        """Whether this comes from a browser on the server's own computer, with nothing between."""
        return (
            self.settings.public_url is None
            and connection.client is not None
            and connection.client.host in LOOPBACK_NAMES
            and connection.url.hostname in LOOPBACK_NAMES
            and not any(header in connection.headers for header in PROXY_HEADERS)
        )

    def base_url(self, connection: HTTPConnection) -> str:
        """How a link for another device starts. It has no final slash."""
        if self.settings.public_url:
            return self.settings.public_url
        if self.network.url and self.at_computer(connection):
            return self.network.url
        scheme = "https" if connection.url.is_secure else "http"
        return f"{scheme}://{connection.url.netloc}"


def host_of(connection: HTTPConnection) -> ServerHost:
    host: ServerHost = connection.app.state.host
    return host
