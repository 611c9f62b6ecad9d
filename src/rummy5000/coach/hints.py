"""The expert's turn for one seat, step by step and with reasons, from that seat's view alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from rummy5000.bots.levels.expert import Expert
from rummy5000.coach.reasons.sentences import in_words
from rummy5000.coach.reasons.steps import why
from rummy5000.coach.steps import Step, pointers, steps_from
from rummy5000.engine.core.moves import Move
from rummy5000.engine.round import Round
from rummy5000.engine.view import View
from rummy5000.protocol.messages import HintStep
from rummy5000.words import Text

THINK_MS = 1500
_SEED = 0  # so that asking twice gives the same advice

Moves = tuple[Move, ...]


@dataclass(frozen=True)
class Hint:
    """`moves` are a draw, or the rest of the turn. `reason` says why it begins so, in English."""

    moves: Moves
    reason: str
    steps: tuple[Step, ...] = field(default=(), repr=False)

    @property
    def message(self) -> Text:
        """The reason, for any language."""
        return self.steps[0].message if self.steps else self.reason


def hint(view: View, think_ms: float | None = THINK_MS) -> Hint:
    if not view.legal_moves:
        raise ValueError("A hint needs the view of the seat to move, in a round not yet over.")
    moves = tuple(Expert(Random(_SEED), think_ms).turn(view))
    steps = tuple(steps_of(moves, view))
    return Hint(moves, str(steps[0].message), steps)


def hint_steps(view: View) -> list[HintStep]:
    """A hint as a table sends it."""
    return [
        {
            "moves": [str(move) for move in step.moves],
            "text": step.words,
            "reason": step.message,
            "hand": step.before.hand,
            "leaves": _roles_after(step),
            **pointers(step.moves),
        }
        for step in hint(view).steps
    ]


def _roles_after(step: Step) -> list[str] | None:
    """Of the cards in the meld that it makes or changes."""
    meld = next((meld for meld in step.after.melds if meld not in step.before.melds), None)
    return [f"={c.stands_for}" if c.wild else c.card for c in meld.cards] if meld else None


def steps_of(moves: Moves, view: View) -> Iterator[Step]:
    """`moves` are a draw or a whole turn, for the seat whose view this is."""
    round_ = Round.sample(view, Random(_SEED))  # only this seat's view of it is read
    for step in steps_from(round_, moves):
        yield step._replace(message=in_words(why(step.before, step.moves, moves)))
        moves = moves[len(step.moves) :]
