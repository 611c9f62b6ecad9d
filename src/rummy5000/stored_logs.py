"""What a store of logs offers, whether it is a server's database or a phone's browser."""

import hashlib
import json
import secrets
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

Json = dict[str, Any]

# Letters and digits only, since chat apps drop a link's trailing "-" or "_".
ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
ID_LENGTH = 20
ROOM_PREFIX = "room:"
PASSER_BY_PREFIX = "passed:"


def new_id() -> str:
    """100 random bits."""
    return _spelled(secrets.token_bytes(ID_LENGTH))


def id_from(*content: object) -> str:
    """The same each time, for something that must be stored only once."""
    return _spelled(hashlib.sha256(json.dumps(content, separators=(",", ":")).encode()).digest())


def _spelled(bits: bytes) -> str:
    return "".join(ID_LETTERS[byte % len(ID_LETTERS)] for byte in bits[:ID_LENGTH])


def is_id(text: str) -> bool:
    return len(text) == ID_LENGTH and all(letter in ID_LETTERS for letter in text)


def room_as_member(room_id: str) -> str:
    """A family room is a member of its games, so they are listed as a visitor's are."""
    return ROOM_PREFIX + room_id


def as_passer_by(visitor: str) -> str:
    """The member for a game that names a visitor but is not in their lists, so erasing finds it."""
    return PASSER_BY_PREFIX + visitor


class Conflict(Exception):
    """Someone else appended first, or the log is gone. Nothing was saved."""


@dataclass(frozen=True, slots=True)
class LogInfo:
    """What a listing needs. Times are seconds since the epoch."""

    id: str
    kind: str
    owner: str
    code: str | None
    version: int
    finished: bool
    summary: Json
    created_at: float
    updated_at: float
    due_at: float | None = None


@dataclass(frozen=True, slots=True)
class Loaded:
    """A log at one moment: its latest snapshot, if any, and the events since."""

    info: LogInfo
    snapshot: Json | None
    events: list[Json]


@dataclass(frozen=True, slots=True)
class Receipt:
    """The version that an append reached. If `repeated`, that was earlier, and nothing is new."""

    version: int
    answer: Json | None
    repeated: bool


class LogStore(Protocol):
    """`storage.Logs` says what each method does. Any may raise `NotSaved`."""

    async def create(
        self,
        kind: str,
        owner: str,
        events: Sequence[Json] = (),
        *,
        summary: Json | None = None,
        finished: bool = False,
        short_code: bool = False,
        join: Iterable[str] = (),
        log_id: str | None = None,
    ) -> LogInfo: ...

    async def append(
        self,
        log_id: str,
        expected: int,
        events: Sequence[Json],
        *,
        command_id: str | None = None,
        summary: Json | None = None,
        snapshot: Json | None = None,
        finished: bool | None = None,
        join: Collection[str] = (),
        leave: Collection[str] = (),
    ) -> Receipt: ...

    async def receipt(self, log_id: str, command_id: str) -> Receipt | None: ...

    async def info(self, log_id: str) -> LogInfo | None: ...

    async def load(self, log_id: str) -> Loaded | None: ...

    async def read(self, log_id: str, after: int = 0) -> list[Json]: ...

    async def wait(self, log_id: str, after: int, timeout: float) -> None: ...

    async def of_visitor(
        self,
        visitor_id: str,
        kind: str | None = None,
        *,
        finished: bool | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[LogInfo]: ...

    async def delete(self, log_id: str, owner: str) -> bool: ...
