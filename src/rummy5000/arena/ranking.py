"""The entrants' ratings, and whether their order is beyond doubt.

The games of a set share their luck, so errors come from a jackknife: the fit is made again
without each of several groups of sets.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import sqrt
from statistics import pvariance

from rummy5000.arena.match import GameResult, Match
from rummy5000.arena.standings import Estimate, student
from rummy5000.bots.ratings import UNKNOWN, YARDSTICK, Bout, bouts_of, fit

MOST_GROUPS = 41
FIRST_LOOK = 10  # sets
# A match that may stop is looked at many times, so each look asks for half as much again as a
# 95% interval would: about three standard errors.
CAUTION = 1.5


class Ranking:
    """Ratings are on the ladder's scale if its yardstick was entered."""

    def __init__(self, match: Match, results: Iterable[GameResult]) -> None:
        specs = [entrant.spec.lower() for entrant in match.entrants]
        self._priors = dict.fromkeys(range(len(specs)), UNKNOWN)
        self.anchor = specs.index(YARDSTICK) if YARDSTICK in specs else 0
        self._priors[self.anchor] = UNKNOWN._replace(error=0)
        groups: dict[int, list[Bout[int]]] = defaultdict(list)
        for result in sorted(results, key=lambda result: result.number):
            groups[match.set_of(result.number) % MOST_GROUPS] += _bouts(match, result)
        pooled = [_pooled(group) for group in groups.values()]
        self._values = self._fit(pooled)
        self._refits = [self._fit(pooled[:at] + pooled[at + 1 :]) for at in range(len(pooled))]
        self.best_first = sorted(self._priors, key=lambda entrant: -self._values[entrant])

    def rating(self, entrant: int) -> Estimate:
        value = self._values[entrant]
        if len(self._refits) < 2:
            return Estimate(value, None)
        reach = _reach([refit[entrant] for refit in self._refits])
        return Estimate(value, (value - reach, value + reach))

    def is_clear(self) -> bool:
        """Whether each entrant is surely better than the next."""
        return len(self._refits) >= FIRST_LOOK and all(
            self._values[better] - self._values[worse]
            > CAUTION * _reach([refit[better] - refit[worse] for refit in self._refits])
            for better, worse in pairwise(self.best_first)
        )

    def _fit(self, groups: Sequence[list[Bout[int]]]) -> list[float]:
        ratings = fit((bout for group in groups for bout in group), self._priors)
        return [rating.value for rating in ratings.values()]


def until_clear(match: Match, games: Iterable[GameResult]) -> Iterator[GameResult]:
    """The results in order, so that where they stop does not depend on which came in first."""
    early: dict[int, GameResult] = {}
    results: list[GameResult] = []
    look_at = max(FIRST_LOOK * match.players, 2 * match.lap)
    for game in games:
        early[game.number] = game
        while len(results) in early:
            results.append(early.pop(len(results)))
            yield results[-1]
            if len(results) >= look_at and len(results) % match.lap == 0:
                if Ranking(match, results).is_clear():
                    return
                look_at += look_at // 2


def _bouts(match: Match, result: GameResult) -> Iterator[Bout[int]]:
    """Whoever forfeits a game loses every round of it, the unfinished one included."""
    table, rounds = match.table(result.number), list(result.scores)
    if result.forfeit:
        rounds.append((0,) * len(table))
    for scores in rounds:
        for bout in bouts_of(table, scores):
            if result.forfeit and result.forfeit.entrant in (bout.one, bout.other):
                yield bout._replace(share=float(result.forfeit.entrant == bout.other))
            else:
                yield bout


def _pooled(bouts: Iterable[Bout[int]]) -> list[Bout[int]]:
    """One bout for each pair, which fits the same and sooner."""
    won: dict[tuple[int, int], float] = defaultdict(float)
    met: dict[tuple[int, int], float] = defaultdict(float)
    for one, other, share, weight in bouts:
        won[one, other] += share * weight
        met[one, other] += weight
    return [Bout(*pair, won[pair] / weight, weight) for pair, weight in met.items()]


def _reach(refits: Sequence[float]) -> float:
    """Half the width of a 95% interval."""
    return student(len(refits) - 1) * sqrt((len(refits) - 1) * pvariance(refits))
