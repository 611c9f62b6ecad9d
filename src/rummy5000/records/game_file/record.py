"""What a game file holds.

A record says what was written down; `replay` decides whether it is a legal game. Fields named
for lines tell where the reader found a thing, for messages, and play no part in equality.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Self

from rummy5000.engine.round import Round
from rummy5000.engine.rules import Rules
from rummy5000.records.text import printable
from rummy5000.words import ExplainedError, Text, t

FORMAT = "rummy5000 game"
VERSION = 2

# Moves that the seat's own player did not choose, and which a review must not blame on them.
Mark = Literal["stand-in", "lost-race"]


class GameFileError(ExplainedError, ValueError):
    """A game file that cannot be read, or that does not hold a legal game."""

    def __init__(self, cause: Text, line: int | None = None) -> None:
        placed = t("line {line}: {cause}", line=str(line), cause=cause)
        super().__init__(cause if line is None else placed)
        self.args = cause, line
        self.cause = printable(str(cause))
        self.line = line

    def __str__(self) -> str:
        return printable(str(self.message))


@dataclass(frozen=True)
class Player:
    """Who holds a seat. `bot` is a label, such as a level; it is None for a person."""

    name: str
    bot: str | None = None


@dataclass(frozen=True)
class Commitment:
    """The hash published before the cut, the salt that opens it, and the cards the cut moved."""

    salt: str
    hash: str
    cut: int


@dataclass(frozen=True)
class MoveRecord:
    """One move, in notation."""

    seat: int
    move: str
    mark: Mark | None = None
    line: int | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class RoundRecord:
    """One deal and its moves. `deck` is as dealt: already cut, top card first.

    `played_by` has the seats that someone other than the game's last holder played, and who.
    """

    dealer: int
    deck: tuple[str, ...]
    moves: tuple[MoveRecord, ...] = ()
    commitment: Commitment | None = None
    scores: tuple[int, ...] | None = None
    lines: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)
    played_by: tuple[tuple[int, Player], ...] = ()

    def error(self, cause: Text, keyword: str) -> GameFileError:
        """At the line that starts with this keyword."""
        return GameFileError(cause, self.lines.get(keyword))

    @classmethod
    def of(cls, round_: Round) -> Self:
        """Write down a round as far as it has gone."""
        return cls(
            dealer=round_.dealer,
            deck=tuple(round_.deck),
            moves=tuple(MoveRecord(seat, str(move)) for seat, move in round_.moves),
            scores=tuple(round_.scores()) if round_.over else None,
        )


@dataclass(frozen=True)
class GameRecord:
    """A game, finished or not. `starting_totals` are scores brought from elsewhere."""

    players: tuple[Player, ...]
    rules: Rules = field(default_factory=Rules)
    rounds: tuple[RoundRecord, ...] = ()
    starting_totals: tuple[int, ...] | None = None
    agreed_finish: bool = False
    players_line: int | None = field(default=None, compare=False, repr=False)

    def players_of(self, round_: RoundRecord) -> tuple[Player, ...]:
        """By seat, who played one of the rounds."""
        others = dict(round_.played_by)
        return tuple(others.get(seat, player) for seat, player in enumerate(self.players))
