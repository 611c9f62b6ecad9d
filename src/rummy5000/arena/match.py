"""What is to be played, and what comes of each game."""

import hashlib
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from math import comb
from typing import Literal

from rummy5000 import Game, Rules
from rummy5000.arena.entrants import ArenaError, Entrant
from rummy5000.engine.rules.house_rules import check_playable

MAX_ROUNDS = 1000
MOVE_SECONDS = 10.0
MOST_TABLES = 5000

Offence = Literal["raised", "illegal", "hung", "crashed"]


@dataclass(frozen=True)
class Match:
    """A run of games, numbered from 0, each of which depends only on this and its number.

    Games come in sets, of one game for each seat. A set's games have the same decks and dealers,
    and the bots move one seat round from each to the next, so all are dealt the same luck.

    With a `table_size` it is a round robin: in a lap, every table of that size plays one set.
    """

    entrants: tuple[Entrant, ...]
    games: int
    seed: int = 0
    rules: Rules = field(default_factory=Rules)
    max_rounds: int = MAX_ROUNDS
    move_seconds: float = MOVE_SECONDS
    keep_files: bool = False
    table_size: int | None = None

    def __post_init__(self) -> None:
        bots, players = len(self.entrants), self.players
        if not 2 <= players <= 8:
            more = "; --round-robin takes more" if players > 8 else ""
            raise ArenaError(f"a match needs 2 to 8 bots, not {players}{more}")
        if bots < players:
            raise ArenaError(f"{bots} bots cannot fill a table of {players}")
        if self.lap > MOST_TABLES * players:
            raise ArenaError(
                f"{bots} bots make {self.lap // players:,} tables of {players}, "
                f"and the most is {MOST_TABLES:,}"
            )
        if self.table_size and self.games < self.lap:
            raise ArenaError(f"it takes {self.lap:,} games for every table to play")
        try:
            check_playable(self.rules, players)
        except ValueError as error:
            raise ArenaError(str(error)) from None

    @property
    def players(self) -> int:
        return self.table_size or len(self.entrants)

    @property
    def lap(self) -> int:
        return games_in_a_lap(len(self.entrants), self.players)

    @property
    def names(self) -> list[str]:
        """A name for each entrant, numbered where one bot is entered more than once."""
        specs = [entrant.spec for entrant in self.entrants]
        return [
            spec if specs.count(spec) == 1 else f"{spec} #{specs[: index + 1].count(spec)}"
            for index, spec in enumerate(specs)
        ]

    def set_of(self, number: int) -> int:
        return number // self.players

    def table(self, number: int) -> tuple[int, ...]:
        """The entrants who play a game, in the order entered."""
        tables = _tables(len(self.entrants), self.players)
        return tables[self.set_of(number) % len(tables)]

    def seating(self, number: int) -> list[int]:
        """The entrant in each seat."""
        count, order = self.players, list(self.table(number))
        # Following a careless player is worth points, so neighbours change from set to set.
        if count > 2:
            order.sort(key=lambda entrant: self._seed_for("order", self.set_of(number), entrant))
        return [order[(seat + number) % count] for seat in range(count)]

    def new_game(self, number: int) -> Game:
        seed = self._seed_for("decks", self.set_of(number))
        return Game(players=self.players, dealer=0, rules=self.rules, seed=seed)

    def bot_seed(self, number: int, seat: int) -> int:
        """Goes with the seat, so that two copies of one bot mirror each other exactly."""
        return self._seed_for("bot", self.set_of(number), seat)

    def _seed_for(self, *purpose: object) -> int:
        digest = hashlib.sha256(repr((self.seed, *purpose)).encode()).digest()
        return int.from_bytes(digest[:8]) >> 1


def games_in_a_lap(bots: int, players: int) -> int:
    return comb(bots, players) * players


@cache
def _tables(bots: int, players: int) -> list[tuple[int, ...]]:
    return list(combinations(range(bots), players))


@dataclass(frozen=True)
class Forfeit:
    """Which entrant broke off a game, in which round, and how."""

    entrant: int
    round: int
    offence: Offence
    detail: str


@dataclass(frozen=True)
class GameResult:
    """One game. `winner` is an entrant.

    `points` and each finished round's `scores` are in the order of `Match.table`.
    """

    number: int
    winner: int | None
    points: tuple[int, ...]
    rounds: int
    forfeit: Forfeit | None = None
    file: str | None = None
    scores: tuple[tuple[int, ...], ...] = ()

    @property
    def stopped(self) -> bool:
        """Whether it ran into the limit on rounds."""
        return self.winner is None and self.forfeit is None
