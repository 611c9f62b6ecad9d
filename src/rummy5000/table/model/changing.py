"""`dataclasses.replace` for a table, several times quicker. Every move needs it."""

from dataclasses import fields
from operator import attrgetter

from rummy5000.table.model.state import Table

FIELDS = frozenset(field.name for field in fields(Table))
# With the cached properties that depend only on the seats and the settings.
FIELDS_AND_LASTING = FIELDS | {"visitors", "people", "devices", "has_shared_device", "mode"}
# All that a move within a round changes.
IN_PLAY = {"version", "position", "moved_at", "changed_at", "play", "feed", "happenings"}
IN_PLAY |= {"hurried", "bot_moves"}
the_rest = attrgetter("phase", *FIELDS - IN_PLAY)


def changed(table: Table, **changes: object) -> Table:
    assert changes.keys() <= FIELDS
    kept = FIELDS if "seats" in changes or "settings" in changes else FIELDS_AND_LASTING
    values = vars(table) | changes
    for cached in values.keys() - kept:
        del values[cached]
    after = object.__new__(Table)
    object.__setattr__(after, "__dict__", values)
    return after


def differ_only_in_play(before: Table, after: Table) -> bool:
    return bool(the_rest(before) == the_rest(after))
