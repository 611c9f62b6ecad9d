"""What a shared store tells the servers that follow a log."""

from dataclasses import dataclass

from rummy5000.ports.logs import Json


@dataclass(frozen=True, slots=True)
class Changed:
    """The log has reached this version, by this process's hand or another's.

    Another server may send the `event` of that version along, which saves reading it.
    """

    version: int
    event: Json | None = None


@dataclass(frozen=True, slots=True)
class Signal:
    """Word from another server that is not kept, such as who is present."""

    payload: Json


@dataclass(frozen=True, slots=True)
class Missed:
    """Notices may have been lost, or the log deleted: read it again."""


Notice = Changed | Signal | Missed
