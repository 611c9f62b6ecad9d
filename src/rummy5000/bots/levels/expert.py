"""The strongest bot."""

from math import inf
from pathlib import Path
from random import Random
from time import monotonic

from rummy5000.bots.evaluation.network import WEIGHTS, trained_network
from rummy5000.bots.memory import recall
from rummy5000.bots.search.turns import Search
from rummy5000.bots.search.worlds import Stakes, game_may_end
from rummy5000.engine.core.moves import Move
from rummy5000.engine.view import View


class Expert:
    def __init__(self, rng: Random, think_ms: float | None, weights: str | None = None) -> None:
        self._rng = rng
        self._seconds = inf if think_ms is None else think_ms / 1000
        self._network = trained_network(Path(weights) if weights else WEIGHTS)

    def choose(self, view: View) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        return self.turn(view)[0]

    def turn(self, view: View) -> list[Move]:
        """A draw, or the moves with which it means to finish the turn."""
        deadline = monotonic() + self._seconds
        outlook = recall(view)
        stakes = Stakes(outlook, view.totals, game_may_end(outlook, view.totals))
        search = Search(outlook, stakes, self._rng, deadline, self._network)
        return [Move(code) for code in search.best(search.options()).moves]
