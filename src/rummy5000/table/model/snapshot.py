"""A table as it stands between two rounds, so that loading it folds one round at most.

A snapshot only saves time. One that this version cannot read is passed over for the log.
"""

from dataclasses import dataclass, fields
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from rummy5000.table.model.state import Table

# Raise this whenever a field of Table changes its meaning.
FORMAT = 1


@dataclass(frozen=True)
class Snapshot:
    # The engine's types stand in Table's schema, but never in a snapshot, which has no `play`.
    __pydantic_config__ = ConfigDict(arbitrary_types_allowed=True)

    format: int
    table: Table


SNAPSHOT = TypeAdapter(Snapshot)
FIELDS = {field.name for field in fields(Table)}


def write_snapshot(table: Table) -> dict[str, Any]:
    assert table.play is None
    stored: dict[str, Any] = SNAPSHOT.dump_python(Snapshot(FORMAT, table), mode="json")
    stored["table"]["feed"] = []
    return stored


def read_snapshot(stored: dict[str, Any]) -> Table | None:
    if stored.get("format") != FORMAT or set(stored["table"]) != FIELDS:
        return None
    try:
        return SNAPSHOT.validate_python(stored).table
    except ValidationError:
        return None
