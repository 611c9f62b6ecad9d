"""What a lesson is made of."""

from dataclasses import dataclass

from rummy5000.engine.rules.option_kinds import Cards
from rummy5000.words import Text

LEARNER, PARTNER = 0, 1
PARTNER_NAME = "Max"


@dataclass(frozen=True)
class Task:
    """One thing for the learner to do: `kind` is a move's, and `cards` are those it plays.

    A discard's card is only a suggestion, and any that the lesson can spare will do. A take's
    cards are unnamed, and go by `depth`.
    """

    kind: str
    why: Text
    how: Text
    instead: Text  # said when the learner does something else
    cards: tuple[str, ...] = ()
    depth: int = 0
    onto: int | None = None  # a meld's number

    @property
    def length(self) -> int:
        """In the engine's moves, where a longer meld is three cards and lay-offs."""
        return len(self.cards) - 2 if self.kind == "meld" else 1


@dataclass(frozen=True, kw_only=True)
class Lesson:
    name: str
    title: Text
    summary: Text
    emblem: Cards
    dealer: int
    deck: tuple[str, ...]
    script: tuple[str, ...]  # the partner's moves
    notes: tuple[Text, ...] = ()  # read before the first task
    tasks: tuple[Task, ...]
    closing: Text
