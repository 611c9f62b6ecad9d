"""The expert's turn for one seat, step by step and with reasons, from that seat's view alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from rummy5000.bots.levels.expert import Expert
from rummy5000.coach.reasons.sentences import in_words
from rummy5000.coach.reasons.steps import why
from rummy5000.coach.steps import pointers, steps_from
from rummy5000.engine.core.moves import Move
from rummy5000.engine.round import Round
from rummy5000.engine.view import MeldView, View
from rummy5000.protocol.messages import HintStep
from rummy5000.words import Text

THINK_MS = 1500
_SEED = 0  # so that asking twice gives the same advice

Moves = tuple[Move, ...]


@dataclass(frozen=True)
class Step:
    """What a player does in one go: a move, or the several that make a long meld."""

    moves: Moves
    words: Text
    message: Text  # the reason for it
    hand: tuple[str, ...]  # before it
    leaves: MeldView | None  # the meld that it makes or changes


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
            "hand": step.hand,
            "leaves": _roles(step.leaves) if step.leaves else None,
            **pointers(step.moves),
        }
        for step in hint(view).steps
    ]


def _roles(meld: MeldView) -> list[str]:
    return [f"={card.stands_for}" if card.wild else card.card for card in meld.cards]


def steps_of(moves: Moves, view: View) -> Iterator[Step]:
    """`moves` are a draw or a whole turn, for the seat whose view this is."""
    round_ = Round.sample(view, Random(_SEED))  # only this seat's view of it is read
    for step, words, before, after in steps_from(round_, moves):
        changed = next((meld for meld in after.melds if meld not in before.melds), None)
        yield Step(step, words, in_words(why(before, step, moves)), before.hand, changed)
        moves = moves[len(step) :]
