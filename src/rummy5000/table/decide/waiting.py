"""No table waits for ever on one person: after a while, the others may go on without them."""

from rummy5000.table.decide import calls, dealing
from rummy5000.table.model.state import Moment, Table

# In milliseconds. These are people's patience, so a server's pace does not scale them.
PATIENCE = 60_000
LOBBY_PATIENCE = 180_000


def waited_for(table: Table, moment: Moment) -> list[int]:
    """The people who hold up a shared table, where no timer will move it on."""
    if len(table.visitors) < 2 or table.mode.keeps_seats:
        return []
    untimed = table.settings.turn_seconds is None
    match table.phase:
        case "lobby":
            host = table.seat_of(table.host(moment))
            return [seat for seat in table.people if seat == host]
        case "play" if untimed and table.turn is not None and not table.bot_has_turn():
            return [table.turn]
        case "call" if table.devices == 1 and table.window.calls == "relaxed":
            return calls.awaited(table)
        case "result" if untimed and table.ready:
            return dealing.not_ready(table, moment)
        case _:
            return []


def patience_ends(table: Table, moment: Moment) -> int:
    patience = LOBBY_PATIENCE if table.phase == "lobby" else PATIENCE
    return moment.counted_from(table.changed_at) + patience


def is_overdue(table: Table, seat: int, moment: Moment) -> bool:
    return seat in waited_for(table, moment) and moment.now >= patience_ends(table, moment)
