"""A table as it stands between two rounds, so that loading it folds one round at most.

A snapshot only saves time. One that this version cannot read is passed over for the log.
"""

from dataclasses import dataclass, fields, replace
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from rummy5000.table.model.state import Table

# Raise this whenever a field of Table changes its meaning.
FORMAT = 1


@dataclass(frozen=True)
class Snapshot:
    # Rounds and messages are in Table's schema, but a snapshot has no `play` and no `feed`.
    __pydantic_config__ = ConfigDict(arbitrary_types_allowed=True)

    format: int
    table: Table


SNAPSHOT = TypeAdapter(Snapshot)
FIELDS = {field.name for field in fields(Table)}


def snapshot_is_due(before: Table, after: Table) -> bool:
    return after.play is None and after.shuffle is not before.shuffle


def write_snapshot(table: Table) -> dict[str, Any]:
    assert table.play is None
    snapshot = Snapshot(FORMAT, replace(table, feed=()))
    stored: dict[str, Any] = SNAPSHOT.dump_python(snapshot, mode="json")
    return stored


def read_snapshot(stored: dict[str, Any]) -> Table | None:
    if stored.get("format") != FORMAT or set(stored["table"]) != FIELDS:
        return None
    try:
        return SNAPSHOT.validate_python(stored).table
    except ValidationError:
        return None
