"""A turn: its moves, taking them back, and the moves that bots make."""

from collections.abc import Iterable
from random import Random

from rummy5000.bots import create_bot, level_for_move
from rummy5000.engine.errors import IllegalMove
from rummy5000.engine.round import Round
from rummy5000.engine.view import View
from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.model import events
from rummy5000.table.model.events import Event
from rummy5000.table.model.state import Play, Table
from rummy5000.words import t

# Stands in for people, and answers for the expert wherever there is no time to search.
QUICK_LEVEL = "medium"
SLOW_LEVEL = "expert"


def require_turn(table: Table, visitor: str, position: int) -> tuple[int, Play]:
    table.require_seat(visitor)
    table.require_position(position, "play")
    if table.seats[seat := table.mover].visitor != visitor:
        raise Refusal("not_your_turn", t("It is {name}’s turn.", name=table.name(seat)))
    return seat, table.dealt


def move(table: Table, visitor: str, command: commands.Move) -> list[Event]:
    seat, play = require_turn(table, visitor, command.at)
    played = events.Played(seat, as_printed(play.round, command.moves))
    return [events.StoodIn(seat, on=False), played] if table.seats[seat].stand_in else [played]


def as_printed(round_: Round, moves: Iterable[str]) -> tuple[str, ...]:
    """Check moves of one turn, and spell them out, so that the log never holds loose notation."""
    trial, before = round_.copy(), len(round_.moves)
    for number, text in enumerate(moves):
        if number:
            require_more(trial.view(None))
        trial.play(text)
    return tuple(str(played) for _, played in trial.moves[before:])


def require_more(seen: View) -> None:
    """Whether a further move was refused must tell nothing of a hidden card."""
    if seen.history[-1].move.kind == "draw":
        raise Refusal("not_allowed", t("A draw is a command of its own: look at the card first."))
    if seen.phase not in ("play", "discard"):
        raise Refusal("not_your_turn", t("The turn ends before the last of those moves."))


def undo(table: Table, visitor: str, command: commands.Undo) -> list[Event]:
    _, play = require_turn(table, visitor, command.at)
    if not play.checkpoints:
        raise Refusal("not_now", t("There is nothing to undo. A draw cannot be taken back."))
    return [events.Undone()]


def may_skip(table: Table, seat: int | None) -> bool:
    """Only a device that plays alone may hurry the bots: others would want to follow them."""
    alone = seat is not None and len(table.visitors) == 1
    return alone and table.bot_has_turn() and not table.hurried


def skip(table: Table, visitor: str) -> list[Event]:
    return [events.Hurried()] if may_skip(table, table.require_seat(visitor)) else []


def level_of(table: Table, seat: int, rng: Random) -> str:
    """For one move. Only the expert's needs a worker, whichever level plays it."""
    return level_for_move(table.seats[seat].bot or QUICK_LEVEL, rng)


def quick_move(level: str, view: View, seed: int) -> str:
    """The move of a bot that answers at once."""
    return str(create_bot(QUICK_LEVEL if level == SLOW_LEVEL else level, seed=seed).choose(view))


def next_in_script(table: Table) -> str | None:
    script = table.setup.script
    return script[table.bot_moves] if table.bot_moves < len(script) else None


def scripted_moves(table: Table, round_: Round) -> tuple[str, ...]:
    """The script's next move, if there is one and it is legal here."""
    text = next_in_script(table)
    try:
        return () if text is None else as_printed(round_, [text])
    except IllegalMove:
        return ()
