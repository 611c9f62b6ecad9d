"""What the expert makes of a position, and how a round ends when played out quickly."""

from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, stdev

from rummy5000.bots.memory import recall
from rummy5000.bots.search.playout import play_out
from rummy5000.bots.search.turns import Search
from rummy5000.bots.search.worlds import Stakes
from rummy5000.engine.core.moves import Move
from rummy5000.engine.round import Round, position_of
from rummy5000.engine.view import View


@dataclass(frozen=True)
class Evaluation:
    """A draw or the rest of a turn, and the seat's expected lead in points when the round ends.

    `error` is the standard error that the playouts add to `value`. The network's is not in it.
    """

    moves: tuple[Move, ...]
    value: float
    error: float


def evaluate(view: View, playouts: int = 200, seed: int | None = 0) -> list[Evaluation]:
    """The expert's options, best first, each played out on the same guesses at the hidden cards."""
    if not view.legal_moves:
        raise ValueError("evaluate needs the view of the seat to move, in a round not yet over.")
    if playouts < 2:
        raise ValueError(f"playouts must be at least 2, not {playouts}.")
    outlook = recall(view)
    search = Search(outlook, Stakes(outlook, view.totals, False), Random(seed))
    options = search.options()
    search.play_out(options, playouts)
    weight, found = search.trust(playouts), []
    # Luck that all the options share says nothing about any of them.
    luck = [fmean(world) for world in zip(*(option.payoffs for option in options), strict=True)]
    level = fmean(option.estimate for option in options)
    for option in options:
        edges = [payoff - shared for payoff, shared in zip(option.payoffs, luck, strict=True)]
        value = (1 - weight) * option.estimate + weight * (level + fmean(edges))
        error = weight * stdev(edges) / sqrt(playouts)
        found.append(Evaluation(tuple(map(Move, option.moves)), value, error))
    return sorted(found, key=lambda evaluation: -evaluation.value)


def playout(round_: Round) -> list[int]:
    """The scores if a quick player finished the round in every seat. The round is unchanged."""
    position = position_of(round_)
    play_out(position)
    return position.scores()
