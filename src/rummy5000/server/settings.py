"""What can be set about one server."""

from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

DEFAULT_PORT = 5050  # macOS keeps 5000 for AirPlay


def default_database() -> Path:
    return platformdirs.user_data_path("rummy5000", appauthor=False) / "rummy5000.db"


@dataclass(frozen=True)
class Rate:
    """`burst` at once, and then `per_minute`."""

    burst: int
    per_minute: float


@dataclass(frozen=True)
class Limits:
    """What one client may ask for. A whole household can share an address, so they are generous."""

    body_bytes: int = 5 * 1024 * 1024
    message_bytes: int = 64 * 1024
    sockets_per_client: int = 200
    sockets: int = 10_000
    queued_searches: int = 64
    requests: Rate = Rate(burst=1000, per_minute=6000)
    commands: Rate = Rate(burst=100, per_minute=3000)
    creations: Rate = Rate(burst=100, per_minute=10)
    uploads: Rate = Rate(burst=60, per_minute=30)
    downloads: Rate = Rate(burst=10, per_minute=1)
    wrong_codes: Rate = Rate(burst=20, per_minute=5)


@dataclass(frozen=True)
class Settings:
    # A SQLite file, or a postgresql:// URL.
    database: str | Path = field(default_factory=default_database)
    host: str = "127.0.0.1"
    # 0 takes any free port.
    port: int = DEFAULT_PORT
    # Whether to start open to the home network, and on which address if not the likeliest.
    lan: bool = False
    lan_address: str | None = None
    # What visitors type when a proxy stands in front, such as "https://cards.example.org".
    public_url: str | None = None
    # The addresses or networks of the proxies that are believed, when there is a public URL.
    proxies: tuple[str, ...] = ("127.0.0.1", "::1")
    # The header in which the proxies name the visitor.
    client_header: str = "X-Forwarded-For"
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    # Processes for search; None is one for each core.
    workers: int | None = None
    # Multiplies every pause at a table.
    pace: float = 1.0
    limits: Limits = Limits()
    # A folder that ./pocket wrote, to serve at /pocket/.
    pocket: Path | None = None

    @property
    def behind_tls(self) -> bool:
        return (self.public_url or "").startswith("https:")
