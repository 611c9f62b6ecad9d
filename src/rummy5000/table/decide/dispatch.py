"""From a command to the events that it brings about, or to a refusal. Nothing is changed here."""

from typing import assert_never

from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.decide import calls, consent, dealing, seating, slow, turns
from rummy5000.table.model import events
from rummy5000.table.model.events import Event
from rummy5000.table.model.state import MOST_ENTRIES, Moment, Table
from rummy5000.table.tutor import Guide
from rummy5000.words import t

# Past its limit, a log has this much more room for agreeing to finish.
ENTRIES_TO_FINISH = 1000


def decide(
    table: Table, visitor: str, command: commands.Change, moment: Moment, guide: Guide
) -> list[Event]:
    """No events means that things are already as the command asks.

    Raises `Refusal`, or the engine's `IllegalMove`.
    """
    if not table.admits(visitor):
        raise Refusal("not_allowed", t("You are no longer at this table."))
    if table.is_full:
        require_finishing(table, command)
    guide.check_command(table, command)
    decided = events_of(table, visitor, command, table.attended(moment))
    if table.play and (moves := moves_in(decided)):
        guide.check_moves(table.play.round, moves)
    return decided


def require_finishing(table: Table, command: commands.Change) -> None:
    finishing = isinstance(command, commands.RequestFinish | commands.Vote)
    if not finishing or table.version >= MOST_ENTRIES + ENTRIES_TO_FINISH:
        reason = t(
            "This table has reached its limit of {limit} moves and changes. "
            "Go on at a new table. This one keeps its scores.",
            limit=MOST_ENTRIES,
        )
        raise Refusal("not_now", reason)


def moves_in(decided: list[Event]) -> tuple[str, ...]:
    match decided:
        case [*_, events.Played(moves=moves)]:
            return moves
        case [*_, events.Answered(move=move)] if move != calls.CHOOSE:
            return (move,)
        case [*_, events.WindowClosed(replies)]:
            return (replies[-1].move,)
        case _:
            return ()


def events_of(table: Table, visitor: str, command: commands.Change, moment: Moment) -> list[Event]:
    match command:
        case commands.Move():
            return turns.move(table, visitor, command)
        case commands.Undo():
            return turns.undo(table, visitor, command)
        case commands.Skip():
            return turns.skip(table, visitor)
        case commands.Call():
            return calls.call(table, visitor, command)
        case commands.Pass():
            return calls.let_go(table, visitor, command)
        case commands.Deal():
            table.require_host(visitor, moment)
            table.require_lobby()
            return dealing.start(table, moment)
        case commands.Cut():
            return dealing.cut(table, visitor, command, moment)
        case commands.Ready():
            return dealing.ready(table, visitor, command)
        case commands.Join():
            return seating.join(table, visitor, command)
        case commands.Leave():
            return seating.leave(table, visitor)
        case commands.AddPerson():
            return seating.add_person(table, visitor, command)
        case commands.AddBot():
            return seating.add_bot(table, visitor, command, moment)
        case commands.Remove():
            return seating.remove(table, visitor, command, moment)
        case commands.Arrange():
            return seating.arrange(table, visitor, command, moment)
        case commands.Configure():
            return seating.configure(table, visitor, command, moment)
        case commands.StandIn():
            return seating.stand_in(table, visitor, command, moment)
        case commands.ActAsHost():
            return seating.act_as_host(table, visitor, moment)
        case commands.RequestSeat():
            return consent.request_seat(table, visitor, command, moment)
        case commands.RequestFinish():
            return consent.request_closing(table, visitor, "finish", moment)
        case commands.Vote():
            return consent.vote(table, visitor, command, moment)
        case commands.StandingOrder():
            return slow.standing_order(table, visitor, command)
        case commands.ReadSheet():
            return slow.read_sheet(table, visitor, command)
        case commands.Say():
            return slow.say(table, visitor, command, moment)
        case _:
            assert_never(command)
