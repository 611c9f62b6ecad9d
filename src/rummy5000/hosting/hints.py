"""A hint for the seat to move, worked out in a worker from that seat's view alone."""

from collections.abc import Sequence
from itertools import takewhile

from rummy5000.engine.core.moves import Move
from rummy5000.engine.view import View
from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.decide.turns import require_turn
from rummy5000.table.model.state import Table
from rummy5000.table.present.sections import Json
from rummy5000.table.tutor import Tutor
from rummy5000.workers import Pool

# Well short of the silence after which a socket is dropped, since its other messages wait.
PATIENCE_SECONDS = 10


async def answer(table: Table, visitor: str, ask: commands.Hint, tutor: Tutor, pool: Pool) -> Json:
    seat, play = require_turn(table, visitor, ask.at)
    if not table.settings.hints or tutor.hint is None:
        raise Refusal("not_allowed", "Hints are turned off at this table.")
    view = play.round.view(seat)
    advice = await pool.run(tutor.hint, view, timeout=PATIENCE_SECONDS)
    return {
        "type": "answer",
        "id": ask.id,
        "at": ask.at,
        "moves": [str(move) for move in advice.moves],
        "reason": advice.reason,
        **pointers(advice.moves, view),
    }


def pointers(moves: Sequence[Move], view: View) -> Json:
    """Where to look for the first step. A long meld is one step, though it is several moves."""
    first, *rest = moves
    step = [first]
    if first.kind == "meld":
        made = len(view.melds) + 1
        step += takewhile(lambda move: move.kind == "lay" and move.meld == made, rest)
    return {
        "cards": [card for move in step for card in move.cards],
        "melds": [first.meld] if first.meld else [],
        "depth": first.count or None,
        "stock": first.kind == "draw",
    }
