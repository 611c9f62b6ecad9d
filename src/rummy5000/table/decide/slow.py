"""What a player of a slow game decides, apart from their turns."""

from rummy5000.protocol import commands
from rummy5000.table.model import events
from rummy5000.table.model.events import Event
from rummy5000.table.model.state import Table


def standing_order(table: Table, visitor: str, command: commands.StandingOrder) -> list[Event]:
    table.require_seat(visitor)
    unchanged = command.on == (visitor not in table.no_standing_order)
    return [] if unchanged else [events.StandingOrderSet(visitor, command.on)]


def read_sheet(table: Table, visitor: str, command: commands.ReadSheet) -> list[Event]:
    table.require_seat(visitor)
    unread = command.round in table.unread_by(visitor)
    return [events.SheetRead(visitor, command.round)] if unread else []
