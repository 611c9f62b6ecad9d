"""How a table's log begins: with a lobby, a deal, or a position from an earlier round."""

from collections.abc import Iterator
from dataclasses import replace

from rummy5000.engine.errors import IllegalMove
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.decide import calls, dealing, turns
from rummy5000.table.fold.entries import fold
from rummy5000.table.model import events
from rummy5000.table.model.events import Entry, Event, Opened, Reply
from rummy5000.table.model.setup import Setup
from rummy5000.table.model.state import Moment, Table
from rummy5000.table.ports import Ports
from rummy5000.words import in_turn, t


def opening_entries(owner: str, setup: Setup, ports: Ports) -> list[Entry]:
    """A lobby for friends; any other table is shuffled at once. Raises `Refusal`."""
    now = ports.clock()
    entries = [Entry(now, (Opened(owner, setup, rated=not setup.mode.one_round),))]
    table = fold(entries)
    table.require_seat(owner)
    if not setup.with_friends:
        moment = Moment(now, table.visitors, ports.rng)
        entries.append(Entry(now, tuple(dealing.start(table, moment))))
        entries += lead_up(fold(entries), now)
    return entries


def lead_up(table: Table, time: int) -> Iterator[Entry]:
    """Ordinary entries for the practice's moves. They count as a bot's, so none can be undone."""
    for move in table.setup.lead_up:
        if table.phase == "call" and not table.dealt.round.offered:
            table = fold([entry := Entry(time, (events.WindowClosed(()),))], table)
            yield entry
        try:
            table = fold([entry := Entry(time, (as_event(table, move),))], table)
        except IllegalMove as error:
            reason = in_turn(t("That position cannot be reached."), error.message)
            raise Refusal("not_allowed", reason) from None
        yield entry


def as_event(table: Table, move: str) -> Event:
    if table.play is None or table.play.round.to_move is None:
        raise Refusal("not_allowed", t("That position is not in a round in play."))
    round_, window = table.play.round, table.play.window
    if window is None:
        return events.Played(table.mover, turns.as_printed(round_, [move]), by_bot=True)
    passed = [Reply(seat, calls.PASS, by_bot=True) for seat, _ in window.answers]
    seat, *later = round_.offered[len(passed) :]
    if move == calls.PASS and later:
        return events.Answered(seat, move)
    return events.WindowClosed((*passed, Reply(seat, move, by_bot=True)))


def rematch_setup(table: Table) -> Setup:
    staying = [seat for seat in table.seats if seat.visitor not in table.erased]
    return Setup(
        seats=tuple(replace(seat, stand_in=False) for seat in staying),
        kind=table.setup.kind,
        rules=table.rules,
        rules_name=table.rules_name,
        settings=table.settings,
        first_dealer=table.first_dealer if len(staying) == len(table.seats) else None,
        room=table.setup.room,
    )
