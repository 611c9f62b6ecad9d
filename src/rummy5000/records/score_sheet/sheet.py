"""What a score sheet holds."""

from dataclasses import dataclass, field

from rummy5000.records.rules_entries import NamedRules

MAX_NAME_LENGTH = 40
MAX_ROUNDS = 1000
MAX_SCORE = 999_999


@dataclass(frozen=True)
class SheetRound:
    scores: tuple[int, ...]
    dealer: int | None = None
    wild: str | None = None
    """The rank that the dealer turned up, or "JK" for a joker."""


@dataclass(frozen=True)
class ScoreSheet:
    names: tuple[str, ...]
    rounds: tuple[SheetRound, ...] = ()
    start: tuple[int, ...] | None = None
    """Totals brought from elsewhere, before the first round."""
    rules: NamedRules | None = None
    """The house rules, which an export carries."""
    stopped: bool = False
    """Whether the players agreed to finish short of the target."""
    late: int = field(default=0, compare=False)
    """How many of the rounds came after the win, as a correction can leave them."""

    @property
    def totals(self) -> tuple[int, ...]:
        start = self.start or (0,) * len(self.names)
        rows = [start, *(round_.scores for round_ in self.rounds[: len(self.rounds) - self.late])]
        return tuple(sum(column) for column in zip(*rows, strict=True))
