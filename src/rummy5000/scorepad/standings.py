"""How each name has done over many games, wherever they were played."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rummy5000.engine.players import name_key


@dataclass(frozen=True)
class PastGame:
    names: Sequence[str]
    scores: Sequence[Sequence[int]]
    """A row for each round. Totals brought forward are not here, so no round counts twice."""
    finished: bool
    winner: int | None
    bots: Sequence[str | None] = ()
    """By seat, the level of each bot."""


@dataclass
class Standing:
    name: str
    bot: str | None = None
    games: int = 0
    won: int = 0
    scores: list[int] = field(default_factory=list)

    @property
    def best(self) -> int:
        return max(self.scores)

    @property
    def average(self) -> float:
        return sum(self.scores) / len(self.scores)


def standings(games: Iterable[PastGame]) -> list[Standing]:
    """Most wins first, then the best average. A name keeps the spelling that comes first.

    Rounds count as soon as they are played, and a game once it is finished. A bot is never taken
    for a person of the same name.
    """
    found: dict[tuple[str, str | None], Standing] = {}
    for game in games:
        if not game.scores:
            continue
        for seat, name in enumerate(game.names):
            bot = game.bots[seat] if game.bots else None
            standing = found.setdefault((name_key(name), bot), Standing(name, bot))
            standing.scores += (row[seat] for row in game.scores)
            standing.games += game.finished
            standing.won += game.winner == seat
    return sorted(found.values(), key=lambda one: (-one.won, -one.average, one.name))
