"""One scale of strength for bots and people: a Bradley-Terry fit to the results of rounds.

A point of rating is worth about a point a round, heads-up. docs/ratings.md has the method.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from math import exp, sqrt
from typing import Generic, NamedTuple, TypeVar

Who = TypeVar("Who", bound=Hashable)

# The level that fixes the scale.
YARDSTICK = "medium"
YARDSTICK_RATING = 1500
# Games are won on points, so a round counts as a whole win only with a lead this large.
WHOLE_WIN = 500
_SCALE = 250  # the gap in rating that multiplies the odds by e
# Shares of a win vary a quarter as much as whole wins and losses would, so each says more.
_ROUND_WEIGHT = 4.0
_CLOSE_ENOUGH = 0.001


class Rating(NamedTuple):
    value: float
    error: float  # one standard error


UNKNOWN = Rating(YARDSTICK_RATING, 1000)


class Bout(NamedTuple, Generic[Who]):
    """How one player fared against another: `share` runs from 0 for a loss to 1 for a win."""

    one: Who
    other: Who
    share: float
    weight: float


def bouts_of(players: Sequence[Who], scores: Sequence[float]) -> Iterator[Bout[Who]]:
    """Each pair in one round. They share its luck, so at a larger table each counts for less."""
    weight = _ROUND_WEIGHT * 2 / len(players)
    for (one, own), (other, theirs) in combinations(zip(players, scores, strict=True), 2):
        lead = max(-1.0, min(1.0, (own - theirs) / WHOLE_WIN))
        yield Bout(one, other, (1 + lead) / 2, weight)


def fit(bouts: Iterable[Bout[Who]], priors: Mapping[Who, Rating]) -> dict[Who, Rating]:
    """The likeliest ratings, given what was known before. A prior with no error stays as it is.

    Each error supposes that the others' ratings are right.
    """
    won: dict[Who, float] = defaultdict(float)
    met: dict[Who, dict[Who, float]] = {who: defaultdict(float) for who in priors}
    for one, other, share, weight in bouts:
        won[one] += weight * share
        won[other] += weight * (1 - share)
        met[one][other] += weight
        met[other][one] += weight
    ratings = dict(priors)
    unsettled = {who: prior for who, prior in priors.items() if prior.error}
    while True:  # Newton's method, for one player at a time
        furthest = 0.0
        for who, prior in unsettled.items():
            value = ratings[who].value
            pull = won[who] / _SCALE + (prior.value - value) / prior.error**2
            precision = 1 / prior.error**2
            for other, weight in met[who].items():
                chance = 1 / (1 + exp((ratings[other].value - value) / _SCALE))
                pull -= weight * chance / _SCALE
                precision += weight * chance * (1 - chance) / _SCALE**2
            step = max(-_SCALE, min(_SCALE, pull / precision))  # a longer one may overshoot
            ratings[who] = Rating(value + step, 1 / sqrt(precision))
            furthest = max(furthest, abs(step))
        if furthest < _CLOSE_ENOUGH:
            return ratings
