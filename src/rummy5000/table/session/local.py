"""Ports for a table that one program runs by itself, with nothing to wait for."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any, TypeVar

from rummy5000.table.model.events import Entry
from rummy5000.table.model.state import Table

T = TypeVar("T")


def run_now(work: Coroutine[Any, Any, T]) -> T:
    """Run one of a session's coroutines, whose ports never wait, with no event loop."""
    try:
        work.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    work.close()
    raise RuntimeError("A port waited, so this session needs an event loop.")


class MemoryLog:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = list(entries)
        self._commands: set[str] = set()

    async def append(
        self, entry: Entry, before: Table, after: Table, command_id: str | None
    ) -> bool:
        if before.version != len(self.entries) or command_id in self._commands:
            return False
        self.entries.append(entry)
        if command_id:
            self._commands.add(command_id)
        return True

    async def read(self, after_version: int) -> Sequence[Entry]:
        return self.entries[after_version:]

    async def holds(self, command_id: str) -> bool:
        return command_id in self._commands

    async def exists(self) -> bool:
        return True


async def think_inline(job: Callable[..., T], *arguments: object, seconds: float) -> T:
    """In the caller's own thread, for as long as it takes."""
    return job(*arguments)
