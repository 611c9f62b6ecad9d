"""What a player missed: each move as their seat saw it, and the score sheets left for them."""

from collections import deque
from collections.abc import Sequence

from rummy5000.engine.round import hand_of
from rummy5000.protocol.messages import Frame, Missed, UnreadSheet
from rummy5000.table.fold.entries import fold
from rummy5000.table.model import events
from rummy5000.table.model.events import Entry
from rummy5000.table.model.state import Table
from rummy5000.table.present import prompts, sections
from rummy5000.table.present.scene import events_for, sole_seat

# A full table's moves between two turns are far fewer. Only a long break reaches this.
MOST_FRAMES = 200


def last_acted(table: Table, entries: Sequence[Entry], visitor: str) -> int:
    """The version at which this visitor last moved or sat down. `entries` are the log's latest."""
    own = table.seats_of(visitor)
    for age, entry in enumerate(reversed(entries)):
        for happened in entry.events:
            match happened:
                case events.Played(seat, by_bot=False) | events.SeatGiven(seat) if seat in own:
                    return table.version - age
    return 0


def missed(
    start: Table | None, entries: Sequence[Entry], visitor: str, after: int, unread: Sequence[int]
) -> Missed:
    """The moves after version `after`, and the sheets of the `unread` rounds, from `start` on."""
    moves: deque[tuple[Table, Table]] = deque(maxlen=MOST_FRAMES)
    sheets: dict[int, UnreadSheet] = {}
    table = start
    for entry in entries:
        before, table = table, fold([entry], table)
        if before is None or table.play is None:
            continue
        if table.version > after and table.happenings > before.happenings:
            moves.append((before, table))
        if table.play.seen.over and len(table.scores) in unread:
            sheets[len(table.scores)] = sheet(table, visitor)
    frames = [frame(then, visitor, before.happenings) for before, then in moves]
    if moves and (first := moves[0][0]).play:
        frames.insert(0, frame(first, visitor, first.happenings))
    return {"frames": frames, "sheets": list(sheets.values())}


def frame(table: Table, visitor: str, told: int) -> Frame:
    """The seat is the one held then, so a newcomer never sees what its last holder did."""
    seat = sole_seat(table, visitor)
    return {
        "version": table.version,
        "round": sections.round_(table),
        "board": sections.board(table),
        "melds": [sections.meld(meld) for meld in table.dealt.seen.melds],
        "hand": None if seat is None else hand_of(table.dealt.round, seat),
        "totals": table.totals,
        "events": events_for(table, visitor, told),
    }


def sheet(table: Table, visitor: str) -> UnreadSheet:
    scores = sections.result(table)
    assert scores is not None
    text = prompts.round_ending(table, sole_seat(table, visitor))
    return {"round": sections.round_(table), "result": {**scores, "text": text}}
