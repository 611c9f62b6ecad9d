"""Where the levels stand, and where a player's decisions and results put them among those."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import hypot, sqrt
from typing import NamedTuple

from rummy5000.bots.ratings import Rating, bouts_of, fit


class Rung(NamedTuple):
    rating: int  # from the arena
    looseness: float  # from benchmarks/rating.py


LADDER = {
    "expert": Rung(1578, -0.92),
    "strong": Rung(1540, -0.66),
    "medium": Rung(1500, 0.0),
    "steady": Rung(1444, 0.63),
    "easy": Rung(1385, 1.0),
    "beginner": Rung(1355, 1.17),
    # The floor. Losses say little below `easy`, so it is set far out to keep ratings steady.
    "random": Rung(1267, 2.5),
}
# Standard errors of a rating from decisions alone. The second never shrinks: the same losses can
# mean a little more or less in another style of play than the bots'.
ROUND_ERROR, STYLE_ERROR = 80, 20
# Points added to each divisor, since a quiet round may hold no chance to go wrong.
_STEADYING = 20
_PERSON = ""


class Losses(NamedTuple):
    """The points given away by a player, and by two bots in the very same positions."""

    own: int
    easy: int
    medium: int


@dataclass(frozen=True)
class RatedRound:
    """`scores` has the player's first, then those of `opponents`, which are levels."""

    opponents: tuple[str, ...]
    scores: tuple[int, ...]
    losses: Losses


def looseness(rounds: Iterable[Losses]) -> float:
    """-1 for giving nothing away, 0 for as much as `medium`, and 1 for as much as `easy`."""
    own, easy, medium = map(sum, zip(*rounds, strict=True))
    gap = max(easy - medium, medium / 2) if own > medium else medium
    return float((own - medium) / (gap + _STEADYING))


def rating_by_losses(rounds: Iterable[Losses]) -> float:
    """Between the two levels whose looseness is nearest, and never below the last."""
    loose = min(looseness(rounds), LADDER["random"].looseness)
    upper, lower = next(pair for pair in pairwise(LADDER.values()) if loose <= pair[1].looseness)
    way_down = (loose - upper.looseness) / (lower.looseness - upper.looseness)
    return upper.rating + way_down * (lower.rating - upper.rating)


def rating_of(rounds: Sequence[RatedRound]) -> Rating:
    """Decisions settle it soonest, so they are the fit's prior, which the results then move."""
    priors = {level: Rating(rung.rating, 0) for level, rung in LADDER.items()}
    priors[_PERSON] = Rating(
        rating_by_losses(each.losses for each in rounds),
        hypot(ROUND_ERROR / sqrt(len(rounds)), STYLE_ERROR),
    )
    bouts = (bout for each in rounds for bout in bouts_of((_PERSON, *each.opponents), each.scores))
    return fit(bouts, priors)[_PERSON]
