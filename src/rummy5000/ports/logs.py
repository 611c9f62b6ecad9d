"""Versioned logs of events, and the lists that they are on."""

import hashlib
import json
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypedDict, Unpack

Json = dict[str, Any]

# Letters and digits only, since chat apps drop a link's trailing "-" or "_".
ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
ID_LENGTH = 20
LAST_VERSION = 2**31 - 1
# One or several kinds of log, or visitors.
OneOrMore = str | Collection[str]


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


def several(names: OneOrMore) -> Collection[str]:
    return [names] if isinstance(names, str) else names


# A visitor's id names the list of their own logs. Other lists have a colon in their names.


def room_games(room_id: str) -> str:
    return f"room:{room_id}"


def watched_by(visitor: str) -> str:
    """Games in which something may come to wait for a visitor: from an invitation to its result."""
    return f"watched:{visitor}"


def mentions(visitor: str) -> str:
    """Games that name a visitor but are not theirs, so that erasing finds them."""
    return f"passed:{visitor}"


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
class Outgoing:
    """A notification. `due_at` is when to send it, in seconds since the epoch."""

    visitor_id: str
    payload: Json
    due_at: float


class Beside(TypedDict, total=False):
    """What is saved along with some events. What is left out stays as it is.

    A store for one person needs no lists, deadlines or notifications, and ignores those.
    """

    summary: Json
    finished: bool
    join: Collection[str]  # the lists to put the log on
    due_at: float | None
    outbox: Sequence[Outgoing]


class BesideFirst(Beside, total=False):
    log_id: str  # in place of an unguessable one
    short_code: bool  # the log has one until it is finished


class BesideLater(Beside, total=False):
    command_id: str | None
    snapshot: Json  # the state after these events
    leave: Collection[str]
    public: bool  # the last event goes to other servers, where any user of the database can hear it
    # To erase a person: what replaces all the earlier events, and the log's time, which is kept.
    past: Sequence[Json]
    at: float


class Page(TypedDict, total=False):
    finished: bool | None
    limit: int | None
    offset: int


class LogStore(Protocol):
    """`storage.Logs` says what each method does. Any may raise `NotSaved`."""

    async def create(
        self, kind: str, owner: str, events: Sequence[Json] = (), **beside: Unpack[BesideFirst]
    ) -> LogInfo: ...

    async def append(
        self, log_id: str, expected: int, events: Sequence[Json], **beside: Unpack[BesideLater]
    ) -> bool: ...

    async def holds(self, log_id: str, command_id: str) -> bool: ...

    async def info(self, log_id: str) -> LogInfo | None: ...

    async def load(self, log_id: str) -> Loaded | None: ...

    async def read(self, log_id: str, after: int = 0, until: int = LAST_VERSION) -> list[Json]: ...

    async def wait(self, log_id: str, after: int, timeout: float) -> None: ...

    async def of_visitor(
        self, visitors: OneOrMore, kind: OneOrMore | None = None, **page: Unpack[Page]
    ) -> list[LogInfo]: ...

    async def count(
        self, visitors: OneOrMore, kind: OneOrMore | None = None, *, finished: bool | None = None
    ) -> int: ...

    async def is_member(self, log_id: str, visitors: OneOrMore) -> bool: ...

    async def delete(self, log_id: str, owner: OneOrMore) -> bool: ...
