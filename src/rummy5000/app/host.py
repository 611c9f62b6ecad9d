"""All that the application needs of the world. A server is a host, and so are a browser and a test.

What a host lacks is None: the application asks for the capability, never for the kind of host.
"""

import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, Literal, Protocol, TypeVar, TypeVarTuple

from rummy5000.ports.logs import Json, LogStore
from rummy5000.ports.people import PeopleStore, RuleSetStore
from rummy5000.words import Text

if TYPE_CHECKING:
    from rummy5000.storage.store import Store

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# What one client may do only so often.
Budget = Literal["requests", "commands", "creations", "uploads", "downloads", "wrong_codes"]
# A table waits for a "live" job. A "study" job may queue, and a "file" job reads a user's file.
Lane = Literal["live", "study", "file"]
# Libraries that a browser downloads after the first deal.
Extra = Literal["numpy", "readers"]


class Limits:
    """None at all, as suits a device with one user."""

    def allows(self, budget: Budget, client: str) -> bool:
        """Use up one, if there is one."""
        return True

    def spend(self, budget: Budget, client: str) -> None:
        """Use up one, or raise `Refused`."""

    def refund(self, budget: Budget, client: str) -> None:
        """Give one back."""


class Push(Protocol):
    async def public_key(self) -> str: ...

    def check(self, endpoint: str, p256dh: str, auth: str) -> None:
        """Raise `Refused` unless this browser can be notified."""


class HomeNetwork(Protocol):
    """`url` is None while only the server's own computer can reach it."""

    url: str | None

    async def open(self) -> str: ...


class Backups(Protocol):
    most_megabytes: int

    async def write(self, settings: dict[str, str]) -> str: ...

    async def restore(self, data: bytes) -> Json: ...


class Host(ABC):
    logs: LogStore
    people: PeopleStore
    rule_sets: RuleSetStore
    limits = Limits()
    # What is said when the program itself fails.
    fault: Text

    # A store that many people share. Friends, rooms and slow games need one.
    shared: "Store | None" = None
    push: Push | None = None
    network: HomeNetwork | None = None
    backups: Backups | None = None
    # The address of an edition that works offline, if this host serves one.
    offline_edition: str | None = None

    # Every pause at a table is multiplied by this.
    pause_scale = 1.0
    think_ms = 250
    # How many jobs can run at once.
    workers = 1
    # Stacked decks for tests, top card first, dealt before any shuffled one.
    decks: Sequence[Sequence[str]] = ()

    @property
    def store(self) -> "Store":
        """For a route that needs the shared store, and so is offered only where there is one."""
        assert self.shared is not None
        return self.shared

    def now(self) -> float:
        """Seconds since the epoch."""
        return time.time()

    def chance(self, subject: str) -> Random:
        """For one table, or one other thing. A test gives each a seed of its own."""
        return secrets.SystemRandom()

    @abstractmethod
    async def run(
        self, job: Callable[[*Arguments], T], *arguments: *Arguments, lane: Lane, seconds: float
    ) -> T:
        """Call a module's function where it holds up no table, or raise `Busy`."""

    async def install(self, extra: Extra) -> None:  # noqa: B027 - most hosts have it already
        """Make it importable, or raise `Busy`."""

    def count_command(self, seconds: float) -> None:  # noqa: B027 - most hosts keep no count
        """A table took this long to answer one."""
