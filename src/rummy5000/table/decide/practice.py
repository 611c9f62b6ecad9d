"""Bring a new table to a position from an earlier round, so that it can be tried again."""

from collections.abc import Iterator

from rummy5000.engine.errors import IllegalMove
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.decide import calls, turns
from rummy5000.table.fold.entries import fold
from rummy5000.table.model import events
from rummy5000.table.model.events import Entry, Event, Reply
from rummy5000.table.model.state import Table
from rummy5000.words import in_turn, t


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
