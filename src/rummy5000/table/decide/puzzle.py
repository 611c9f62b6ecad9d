"""A puzzle's table: one turn with no draw, after which nothing more happens."""

from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.model.events import Event, Played
from rummy5000.table.model.setup import Practice
from rummy5000.table.model.state import Table
from rummy5000.words import t

NO_DRAW = t("A puzzle has no draw: take from the pile.")
ENDED = t("That was the puzzle’s one turn.")


def has_ended(table: Table) -> bool:
    kind, play = table.setup.kind, table.play
    if not (isinstance(kind, Practice) and kind.puzzle and play):
        return False
    turn = play.seen.history[len(kind.moves) :]
    return bool(turn) and play.seen.to_move != turn[0].seat


def require_allowed(table: Table, command: commands.Change, decided: list[Event]) -> None:
    if isinstance(command, commands.Configure | commands.Join):
        return
    if has_ended(table):
        raise Refusal("not_now", ENDED)
    if isinstance(command, commands.StandIn):
        raise Refusal("not_allowed", t("A bot cannot stand in for you in a puzzle."))
    if any(isinstance(event, Played) and event.moves[0] in ("draw", "pass") for event in decided):
        raise Refusal("not_allowed", NO_DRAW)
