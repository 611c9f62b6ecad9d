"""What one decision cost. Only the seat's view comes in, so hindsight cannot."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from rummy5000.bots.features import unit
from rummy5000.bots.memory import Outlook, recall
from rummy5000.bots.search import Option, Search
from rummy5000.bots.worlds import Stakes, game_may_end
from rummy5000.engine.moves import Move
from rummy5000.engine.view import View

WORLDS = 200
STANDARD_ERRORS = 2.5
# The network has errors of its own, which no number of playouts shows. In units, like a wild.
SMALLEST_MISTAKE = 0.1
_SAME_VALUE = 0.01


@dataclass(frozen=True)
class Loss:
    """The first `sound` moves cost nothing; `better` is how to go on from there."""

    points: float
    error: float
    sound: int
    better: tuple[Move, ...]
    for_the_game: bool


def loss_of(view: View, moves: Sequence[Move]) -> Loss | None:
    """What these moves gave away, or None if that cannot be told from nothing."""
    outlook = recall(view)
    played = [move.code for move in moves]
    in_points = _Weighing(view, outlook, for_the_game=False)
    options = in_points.search.options()
    begun = [option for option in options if option.moves[: len(played)] == played]
    chosen = begun[0] if begun else in_points.search.option_after(played)

    # The network alone picks the rival, so the playouts that test it cannot have flattered it.
    loss = in_points.loss(played, chosen, options[0])
    if not game_may_end(outlook, view.totals):
        return loss

    # Giving up points can be right now, and so can declining to go out.
    in_chances = _Weighing(view, outlook, for_the_game=True)
    if loss:
        return loss if in_chances.is_worse(chosen, options[0]) else None
    rival = next((option for option in options if option.ends_round != chosen.ends_round), None)
    return in_chances.loss(played, chosen, rival) if rival else None


class _Weighing:
    """Comparisons of two options, by the round's points or by the chance of winning the game."""

    def __init__(self, view: View, outlook: Outlook, for_the_game: bool) -> None:
        stakes = Stakes(outlook, view.totals, for_the_game)
        self.search = Search(outlook, stakes, Random(len(view.history)))
        self._for_the_game = for_the_game
        self._smallest = SMALLEST_MISTAKE * unit(outlook.position.terms)

    def loss(self, played: list[int], chosen: Option, rival: Option) -> Loss | None:
        if not self._for_the_game and rival.estimate - chosen.estimate < self._smallest / 2:
            return None
        points, error = self._gain(rival, chosen)
        if points < max(self._smallest, STANDARD_ERRORS * error):
            return None
        sound, better = self._parting(played, rival)
        return Loss(points, error, sound, tuple(map(Move, better)), self._for_the_game)

    def is_worse(self, chosen: Option, rival: Option) -> bool:
        points, error = self._gain(rival, chosen)
        return points > STANDARD_ERRORS * error

    def _gain(self, option: Option, over: Option) -> tuple[float, float]:
        option.payoffs, over.payoffs = [], []
        self.search.play_out([option, over], WORLDS)
        return self.search.gain(option, over)

    def _parting(self, played: list[int], rival: Option) -> tuple[int, list[int]]:
        """The last point in the played moves from which as good a turn could still be had."""
        for sound in range(len(played) - 1, 0, -1):
            if rival.moves[:sound] == played[:sound]:
                return sound, rival.moves[sound:]
            if not self._for_the_game:
                onward = self.search.option_after(played[:sound])
                if onward.estimate > rival.estimate - _SAME_VALUE:
                    return sound, onward.moves[sound:]
        return 0, rival.moves
