"""How each person has done over many games, wherever they were played."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Player:
    """Told apart by `key` alone, since people change their names, and share them."""

    key: str
    name: str = field(compare=False)
    bot: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class PastGame:
    """`players` and `scores` have a row for each round, by seat.

    `finishers` has the player in each seat at the end, if the game ended here.
    Totals brought forward are in `totals` only, so no round counts twice.
    """

    players: Sequence[Sequence[Player]]
    scores: Sequence[Sequence[int]]
    finishers: Sequence[Player]
    totals: Sequence[int]
    winner: int | None


@dataclass
class Standing:
    """`ahead_of` counts the games that this person finished with more points than each other."""

    person: Player
    games: int = 0
    won: int = 0
    scores: list[int] = field(default_factory=list)
    ahead_of: Counter[Player] = field(default_factory=Counter)

    @property
    def best(self) -> int:
        return max(self.scores)

    @property
    def average(self) -> float:
        return sum(self.scores) / len(self.scores)


def standings(games: Iterable[PastGame]) -> list[Standing]:
    """Most wins first, then the best average. A person keeps the name that comes first.

    A round counts as soon as it is played, for whoever played it. A game counts once it is
    finished, for those who played its last round.
    """
    found: dict[Player, Standing] = {}
    for game in games:
        for players, scores in zip(game.players, game.scores, strict=True):
            for person, score in zip(players, scores, strict=True):
                found.setdefault(person, Standing(person)).scores.append(score)
        for seat, person in enumerate(game.finishers):
            standing = found.setdefault(person, Standing(person))
            standing.games += 1
            standing.won += game.winner == seat
            for other, theirs in zip(game.finishers, game.totals, strict=True):
                if other != person:
                    standing.ahead_of[other] += game.totals[seat] > theirs
    played = (one for one in found.values() if one.scores)
    return sorted(played, key=lambda one: (-one.won, -one.average, one.person.name))


def head_to_head(table: Sequence[Standing]) -> list[tuple[Player, int, int, Player]]:
    """Each two people who have finished a game together, and how often each came out ahead."""
    people = [one for one in table if one.person.bot is None]
    return [
        (one.person, one.ahead_of[other.person], other.ahead_of[one.person], other.person)
        for place, one in enumerate(people, start=1)
        for other in people[place:]
        if other.person in one.ahead_of
    ]
