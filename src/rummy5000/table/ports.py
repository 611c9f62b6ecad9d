"""What a table needs of whatever runs it.

The methods are coroutines, which needs no event loop: if none of them ever waits, then
`session.local.run_now` can drive the table from ordinary code.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol

from rummy5000.table.model.events import Entry
from rummy5000.table.model.setup import Setup
from rummy5000.table.model.state import Table
from rummy5000.table.tutor import Tutor

# Milliseconds since any fixed time.
Clock = Callable[[], int]
# `think(job, *arguments, seconds=limit)` runs slow work where the host likes, or raises `Busy`.
Think = Callable[..., Awaitable[Any]]


class Log(Protocol):
    """One table's stored entries. Any method may raise `NotSaved`."""

    async def append(
        self, entry: Entry, before: Table, after: Table, command_id: str | None
    ) -> bool:
        """Save the entry, unless the log has passed `before`, holds the command, or is gone."""

    async def read(self, after_version: int) -> Sequence[Entry]: ...

    async def holds(self, command_id: str) -> bool: ...

    async def exists(self) -> bool: ...


class Registry(Protocol):
    """The host's other tables, for a rematch, and what it remembers of a visitor."""

    async def create(self, owner: str, setup: Setup) -> str: ...

    async def delete(self, table_id: str, owner: str) -> None: ...

    async def remember_name(self, visitor: str, name: str) -> None: ...


@dataclass(frozen=True)
class Ports:
    """What all of a host's tables share. Every wait is multiplied by `pace`."""

    clock: Clock
    think: Think
    rng: Random
    tutor: Tutor = field(default_factory=Tutor)
    pace: float = 1.0
    # The limit on the expert's search, if any.
    think_ms: float | None = None
    # When no server was running. The host keeps it up to date.
    outages: Sequence[tuple[int, int]] = ()
