"""What a table asks of the coach. They share a layer, so the server introduces them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rummy5000.engine.round import Round
from rummy5000.engine.view import View
from rummy5000.protocol.messages import HintStep
from rummy5000.protocol.state import Caption, PuzzleCard
from rummy5000.table.model.setup import Challenge
from rummy5000.words import Text

# The rest of the turn, for the seat whose view this is.
Adviser = Callable[[View], Sequence[HintStep]]
Guard = Callable[[str, Round, tuple[str, ...]], Text | None]
Captions = Callable[[str, View], Caption | None]
Marker = Callable[[Challenge, Round, int], PuzzleCard]


@dataclass(frozen=True)
class Tutor:
    # Runs in a worker, on the view of the seat to move.
    hint: Adviser | None = None
    # Asked before a person's legal move, call or pass in a lesson, with the lesson's name, a copy
    # of the round and the moves. It answers with a reason to refuse them, or with None.
    guard: Guard | None = None
    # What a learner is told, from the lesson's name and their own view.
    captions: Captions | None = None
    # What is said of a puzzle, from the round and the number of moves that led up to it.
    marker: Marker | None = None
