"""The expert's move for one seat, and why, from that seat's view alone."""

from dataclasses import dataclass
from random import Random

from rummy5000.bots.levels.expert import Expert
from rummy5000.coach.reasons import reason_for
from rummy5000.engine.core.moves import Move
from rummy5000.engine.view import View

THINK_MS = 1500
_SEED = 0  # so that asking twice gives the same advice


@dataclass(frozen=True)
class Hint:
    """`moves` are a draw, or the rest of the turn. `reason` is one sentence on how they begin."""

    moves: tuple[Move, ...]
    reason: str


def hint(view: View, think_ms: float | None = THINK_MS) -> Hint:
    if not view.legal_moves:
        raise ValueError("A hint needs the view of the seat to move, in a round not yet over.")
    moves = tuple(Expert(Random(_SEED), think_ms).turn(view))
    return Hint(moves, reason_for(moves, view))
