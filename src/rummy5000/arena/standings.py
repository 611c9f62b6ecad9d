"""Win rates and margins, with 95% intervals.

The games of a mirrored set share their decks, so they are not independent; sets are. Each figure
is a ratio of sums over sets, and its variance comes from how the sets differ.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import NormalDist

from rummy5000.arena.match import GameResult, Match
from rummy5000.engine.scoring import lead_of

_Z = NormalDist().inv_cdf(0.975)
_T_FOR_FEW_DEGREES = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}

# One set's part of a ratio: (wins, games) or (points, rounds).
Sample = tuple[float, int]


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval, which one set alone cannot give."""

    value: float
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class Standing:
    """How one entrant did. `margin` is its points a round, less the average of the others'."""

    name: str
    wins: int
    forfeits: int
    win_rate: Estimate
    points: Estimate
    margin: Estimate


def standings(match: Match, results: Iterable[GameResult]) -> list[Standing]:
    """A standing for each entrant, in the order entered. The order of `results` has no effect."""
    in_order = sorted(results, key=lambda result: result.number)
    sets = [list(games) for _, games in groupby(in_order, lambda game: match.set_of(game.number))]
    return [_standing(match, entrant, sets) for entrant in range(len(match.entrants))]


def _standing(match: Match, entrant: int, sets: list[list[GameResult]]) -> Standing:
    wins, points, margins = [], [], []
    for games in sets:
        table = match.table(games[0].number)
        if entrant not in table:
            continue
        rounds = sum(game.rounds for game in games)
        own = sum(game.points[table.index(entrant)] for game in games)
        wins.append((sum(game.winner == entrant for game in games), len(games)))
        points.append((own, rounds))
        margins.append((lead_of(own, sum(sum(game.points) for game in games), len(table)), rounds))
    offenders = [game.forfeit.entrant for games in sets for game in games if game.forfeit]
    return Standing(
        name=match.names[entrant],
        wins=sum(won for won, _ in wins),
        forfeits=offenders.count(entrant),
        win_rate=estimate_rate(wins),
        points=estimate_mean(points),
        margin=estimate_mean(margins),
    )


def estimate_mean(samples: Sequence[Sample]) -> Estimate:
    """A ratio with Student's interval."""
    samples = [sample for sample in samples if sample[1]]
    mean = _ratio(samples)
    if len(samples) < 2:
        return Estimate(mean, None)
    reach = student(len(samples) - 1) * math.sqrt(_variance(samples))
    return Estimate(mean, (mean - reach, mean + reach))


def estimate_rate(samples: Sequence[Sample]) -> Estimate:
    """A share with Wilson's interval, for as many independent games as the sets are worth."""
    rate = _ratio(samples)
    if len(samples) < 2:
        return Estimate(rate, None)
    variance = _variance(samples)
    # Sets that all ended alike show no variance, so each is counted as just one game.
    worth = rate * (1 - rate) / variance if variance > 1e-18 else len(samples)
    weight = student(len(samples) - 1) ** 2 / worth
    centre = (rate + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return Estimate(
        rate, (max(0.0, min(rate, centre - reach)), min(1.0, max(rate, centre + reach)))
    )


def _ratio(samples: Sequence[Sample]) -> float:
    count = sum(size for _, size in samples)
    return sum(amount for amount, _ in samples) / count if count else 0.0


def _variance(samples: Sequence[Sample]) -> float:
    ratio = _ratio(samples)
    count = sum(size for _, size in samples)
    squares = sum((amount - ratio * size) ** 2 for amount, size in samples)
    return squares / count**2 * len(samples) / (len(samples) - 1)


def student(degrees: int) -> float:
    """The 97.5th percentile of Student's t, by the Cornish-Fisher series, good to 0.2%."""
    if degrees in _T_FOR_FEW_DEGREES:
        return _T_FOR_FEW_DEGREES[degrees]
    return (
        _Z
        + (_Z**3 + _Z) / (4 * degrees)
        + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * degrees**2)
        + (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / (384 * degrees**3)
    )
