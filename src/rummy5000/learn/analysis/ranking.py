"""The ways to play a position, best first, by the search that the expert plays with."""

from dataclasses import dataclass
from math import exp, hypot, log, sqrt
from random import Random
from statistics import fmean, stdev

from rummy5000.bots.evaluation.features import unit
from rummy5000.bots.memory import recall
from rummy5000.bots.search.turns import Option, Search
from rummy5000.bots.search.worlds import Stakes
from rummy5000.coach.valuing import SMALLEST_MISTAKE, STANDARD_ERRORS, settle_endings
from rummy5000.engine.core.moves import Move
from rummy5000.engine.core.position import NOBODY
from rummy5000.engine.view import View

# The playouts' quick player is not a `medium` bot. These turn its log odds of going out first into
# theirs, as weights for `out_terms`. `benchmarks/chances.py --fit` finds them.
OUT_FIT = (0.76, 0.036, -0.343, -0.048, -0.076)
LONGEST_FITTED_ODDS = 129


def out_terms(odds: float, players: int) -> tuple[float, ...]:
    lead = log(min(max(odds, 1 / LONGEST_FITTED_ODDS), LONGEST_FITTED_ODDS))
    crowd = log(players - 1)
    return lead, 1, crowd, lead * lead, lead * crowd


@dataclass(frozen=True)
class Evaluation:
    """A draw or the rest of a turn, and the seat's expected lead in points when the round ends.

    `error` is the standard error that the playouts add to `value`. `margin` allows for the
    network's too: two options whose margins overlap are too close to call.
    """

    moves: tuple[Move, ...]
    value: float
    error: float
    margin: float = 0.0
    goes_out: float = 0.0  # the chance of being the first to
    wins: float | None = None  # the chance of winning the game, if that was asked for

    def is_close_to(self, other: "Evaluation") -> bool:
        return abs(self.value - other.value) < self.margin + other.margin


class Ranking:
    """One seat's options, each played out on the same guesses at the hidden cards."""

    def __init__(self, view: View, for_the_game: bool = False, seed: int | None = 0) -> None:
        if not view.legal_moves:
            raise ValueError("That needs the view of the seat to move, in a round not yet over.")
        self._outlook = outlook = recall(view)
        self._for_the_game = for_the_game
        self.search = Search(outlook, Stakes(outlook, view.totals, for_the_game), Random(seed))

    def evaluate(self, options: list[Option], playouts: int) -> list[Evaluation]:
        """In the order given."""
        if playouts < 2:
            raise ValueError(f"playouts must be at least 2, not {playouts}.")
        self.search.play_out(options, playouts)
        settle_endings(options)
        weight, found = self.search.trust(playouts), []
        # Luck that all the options share says nothing about any of them.
        luck = [fmean(world) for world in zip(*(each.payoffs for each in options), strict=True)]
        level = fmean(option.estimate for option in options)
        networks = SMALLEST_MISTAKE * unit(self._outlook.position.terms) / 2
        for option in options:
            edges = [payoff - shared for payoff, shared in zip(option.payoffs, luck, strict=True)]
            error = weight * stdev(edges) / sqrt(playouts)
            found.append(
                Evaluation(
                    moves=tuple(map(Move, option.moves)),
                    value=(1 - weight) * option.estimate + weight * (level + fmean(edges)),
                    error=error,
                    margin=hypot(networks, STANDARD_ERRORS * error),
                    goes_out=self._chance_of_going_out(option),
                    wins=fmean(option.chances) if self._for_the_game else None,
                )
            )
        return found

    def best_first(self, playouts: int) -> list[Evaluation]:
        return sorted(self.evaluate(self.search.options(), playouts), key=lambda each: -each.value)

    def _chance_of_going_out(self, option: Option) -> float:
        position, out = self._outlook.position, option.times_out
        if option.ends_round or position.went_out != NOBODY:
            return float(out > 0)
        # The halves keep a run of luck from passing for certainty.
        odds = (out + 0.5) / (len(option.payoffs) - out + 0.5)
        terms = zip(OUT_FIT, out_terms(odds, position.players), strict=True)
        return 1 / (1 + exp(-sum(weight * term for weight, term in terms)))
