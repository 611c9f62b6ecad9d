"""What people who play at different times leave behind: standing orders and short messages."""

from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.model import events
from rummy5000.table.model.events import Event
from rummy5000.table.model.names import is_blank, is_unprintable
from rummy5000.table.model.state import Moment, Table
from rummy5000.words import t

MAX_MESSAGE = 200
MOST_A_MINUTE = 6


def standing_order(table: Table, visitor: str, command: commands.StandingOrder) -> list[Event]:
    table.require_seat(visitor)
    unchanged = command.on == (visitor not in table.no_standing_order)
    return [] if unchanged else [events.StandingOrderSet(visitor, command.on)]


def read_sheet(table: Table, visitor: str, command: commands.ReadSheet) -> list[Event]:
    table.require_seat(visitor)
    unread = command.round in table.unread_by(visitor)
    return [events.SheetRead(visitor, command.round)] if unread else []


def say(table: Table, visitor: str, command: commands.Say, moment: Moment) -> list[Event]:
    table.require_seat(visitor)
    if not table.setup.with_friends or not table.settings.messages:
        raise Refusal("not_allowed", t("Messages are turned off at this table."))
    text = clean_message(command.text)
    lately = [said for said in table.messages if abs(moment.now - said.time) < 60_000]
    if sum(said.visitor == visitor for said in lately) >= MOST_A_MINUTE:
        reason = t("You can send {most} messages a minute. Wait a moment.", most=MOST_A_MINUTE)
        raise Refusal("too_fast", reason)
    return [events.Said(visitor, text)]


def clean_message(typed: str) -> str:
    text = " ".join(typed.split())
    if len(text) > MAX_MESSAGE:
        reason = t("A message can have at most {most} characters.", most=MAX_MESSAGE)
        raise Refusal("malformed", reason)
    if is_blank(text):
        raise Refusal("malformed", t("Type a message first."))
    if any(map(is_unprintable, text)):
        raise Refusal("malformed", t("That message has a character that cannot be shown."))
    return text
