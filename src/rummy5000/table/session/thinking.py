"""A bot's move and a hint. Each is worked out from one seat's view alone."""

from collections.abc import Awaitable, Callable, Sequence

from rummy5000.bots import expert_move
from rummy5000.engine.view import View
from rummy5000.protocol import commands
from rummy5000.protocol.messages import Advice
from rummy5000.protocol.refusal import Busy, Refusal
from rummy5000.table.decide import calls, turns
from rummy5000.table.model.events import Event, Unrated
from rummy5000.table.model.state import Moment, Table
from rummy5000.table.ports import Ports
from rummy5000.table.present.cover import seat_in_front
from rummy5000.words import t

# With the quick bot's answer after it, a move still comes within a second.
MOVE_SECONDS = 0.85
# Well short of the silence after which a socket is dropped, since its other messages wait.
HINT_SECONDS = 10

Decision = Callable[[Table, Moment], Sequence[Event]]
Commit = Callable[[Decision], Awaitable[None]]


async def bot_moves(table: Table, ports: Ports, commit: Commit) -> tuple[str, ...]:
    play, seat = table.dealt, table.mover
    if scripted := turns.scripted_moves(table, play.round):
        return scripted
    level, seed = turns.level_of(table, seat, ports.rng), ports.rng.getrandbits(32)
    view = play.round.view(seat)
    if level == turns.SLOW_LEVEL and len(view.legal_moves) > 1:
        try:
            move = await ports.think(expert_move, view, seed, ports.think_ms, seconds=MOVE_SECONDS)
            return (move,)
        except Busy:
            await commit(_once(Unrated(len(table.scores) + 1, "busy")))
    return (turns.quick_move(level, view, seed),)


async def hint(
    table: Table, visitor: str, ask: commands.Hint, ports: Ports, commit: Commit
) -> Advice:
    view = view_to_advise(table, visitor, ask.at)
    if not table.settings.hints or ports.tutor.hint is None:
        raise Refusal("not_allowed", t("Hints are turned off at this table."))
    steps = await ports.think(ports.tutor.hint, view, seconds=HINT_SECONDS)
    if table.rated:
        await commit(_once(Unrated(len(table.scores) + 1, "hint")))
    return {"type": "answer", "id": ask.id, "at": ask.at, "steps": steps}


def _once(event: Unrated) -> Decision:
    return lambda table, _: () if (event.round, event.why) in table.unrated else (event,)


def view_to_advise(table: Table, visitor: str, position: int) -> View:
    """That of the seat to move, or of one that is offered a call."""
    if table.phase != "call":
        seat, play = turns.require_turn(table, visitor, position)
        return play.round.view(seat)
    seat = table.require_own(visitor, seat_in_front(table, visitor))
    if calls.require_window(table, seat, position).calls == "sharp":
        raise Refusal("not_allowed", t("Under Sharp eyes, spotting a call is up to you."))
    return calls.offered_to(table.dealt, seat).view(seat)
