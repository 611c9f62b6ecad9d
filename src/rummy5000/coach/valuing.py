"""The expert's ranking of turns, and what a decision cost. Only a view comes in: no hindsight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt
from random import Random
from statistics import fmean

import numpy as np

from rummy5000.bots.evaluation.features import unit
from rummy5000.bots.memory import Outlook, recall
from rummy5000.bots.search.turns import Option, Search
from rummy5000.bots.search.worlds import Stakes, game_may_end
from rummy5000.coach.reasons.turn import Turn
from rummy5000.engine.core.cards import NAMES
from rummy5000.engine.core.moves import Move
from rummy5000.engine.view import View

WORLDS = 200
RIVALS = 3
STANDARD_ERRORS = 2.5
# The network has errors of its own, which no number of playouts shows. In units, like a wild.
SMALLEST_MISTAKE = 0.1
_SAME_VALUE = 0.01
_UNUSED = Random(0)


@dataclass(frozen=True)
class Loss:
    """The first `sound` moves cost nothing. `better` is how to go on from there, and `worse` is
    the rest of the turn that was played: where that stopped short, as the expert would finish it.
    """

    points: float
    error: float
    rival: Option
    sound: int
    better: tuple[Move, ...]
    worse: tuple[Move, ...]
    unless_taken: tuple[str, ...] = ()  # it costs nothing if the seat comes back for these


def ranked_turns(view: View) -> list[tuple[Move, ...]]:
    """Ways to go on, each a draw or a whole turn, best first by the network alone."""
    options = _Weighing(view, recall(view), for_the_game=False).search.options()
    return [tuple(map(Move, option.moves)) for option in options]


def quick_value(outlook: Outlook) -> float:
    """The seat's expected lead, by the network, if the quick player finishes its turn."""
    stakes = Stakes(outlook, (0,) * outlook.position.players, False)
    return Search(outlook, stakes, _UNUSED, deadline=0).option_after([]).estimate


def settle_endings(options: Sequence[Option]) -> None:
    """Turns that end the round differ by what their playouts show, whatever the network guessed."""
    endings = [option for option in options if option.ends_round]
    for option in endings[1:]:
        option.estimate = endings[0].estimate + fmean(option.payoffs) - fmean(endings[0].payoffs)


def loss_of(view: View, moves: Sequence[Move]) -> Loss | None:
    """What these moves gave away, or None if that cannot be told from nothing."""
    outlook = recall(view)
    played = [move.code for move in moves]
    in_points = _Weighing(view, outlook, for_the_game=False)
    options = in_points.search.options()
    begun = [option for option in options if option.moves[: len(played)] == played]
    chosen = begun[0] if begun else in_points.search.option_after(played)

    loss = in_points.loss(played, chosen, options) or in_points.overlooked(played, chosen, options)
    if not game_may_end(outlook, view.totals):
        return loss

    # Giving up points can be right now, and so can declining to go out.
    in_chances = _Weighing(view, outlook, for_the_game=True)
    if loss:
        return None if in_chances.excuses(chosen, loss.rival) else loss
    others = [option for option in options if option.ends_round != chosen.ends_round]
    return in_chances.loss(played, chosen, others)


class _Weighing:
    """Comparisons of two options, by the round's points or by the chance of winning the game."""

    def __init__(self, view: View, outlook: Outlook, for_the_game: bool) -> None:
        stakes = Stakes(outlook, view.totals, for_the_game)
        self.search = Search(outlook, stakes, Random(len(view.history)))
        self._view, self._outlook = view, outlook
        self._for_the_game = for_the_game
        self._smallest = SMALLEST_MISTAKE * unit(outlook.position.terms)

    def loss(self, played: list[int], chosen: Option, options: list[Option]) -> Loss | None:
        """Against the network's first choice that the playouts do not refute."""
        for option in options[:RIVALS]:
            if not self._for_the_game and option.estimate - chosen.estimate < self._smallest / 2:
                break
            rival, own = self._played_out(option, chosen)
            if self._for_the_game or not _clearly_behind(rival, own):
                points, error = self.search.gain(rival, own)
                if points < max(self._smallest, STANDARD_ERRORS * error):
                    break
                sound, better = self._parting(played, rival)
                worse = tuple(map(Move, chosen.moves[sound:]))
                return Loss(points, error, rival, sound, tuple(map(Move, better)), worse)
        return None

    def overlooked(self, played: list[int], chosen: Option, options: list[Option]) -> Loss | None:
        """A rich pickup that was passed over, valued as if its cards were then lost.

        The expert would come back for them next turn, so it finds the delay cheap.
        """
        outlook, depth = self._outlook, Move(played[0]).count
        for option in options[:RIVALS]:
            turn = Turn(outlook, [Move(code) for code in option.moves])
            scored = turn.scored_by_pickup(turn.taken)
            left = [card for card, _ in scored if card in turn.taken[: len(turn.taken) - depth]]
            if option.estimate <= chosen.estimate - self._smallest:
                break
            if len(turn.taken) <= depth or sum(p for _, p in scored) < unit(outlook.position.terms):
                continue
            position = outlook.position.copy()
            position.pile = bytes(card for card in position.pile if NAMES[card] not in left)
            if len(position.pile) < depth or not left:
                continue
            bare = Outlook(position, outlook.memory, outlook.unseen)
            without, with_them = (_Weighing(self._view, each, False) for each in (bare, outlook))
            [own] = without._played_out(without.search.option_after(played))
            [rival] = with_them._played_out(option)
            points, error = self.search.gain(rival, own)
            if points >= max(self._smallest, STANDARD_ERRORS * error):
                worse = tuple(map(Move, chosen.moves))
                return Loss(points, error, rival, 0, tuple(turn.moves), worse, tuple(left))
        return None

    def excuses(self, chosen: Option, rival: Option) -> bool:
        """Whether the chosen option does better, or as well and ends the round."""
        points, _ = self.search.gain(*self._played_out(rival, chosen))
        return points < 0 or (points == 0 and chosen.ends_round)

    def _played_out(self, *options: Option) -> list[Option]:
        fresh = [replace(option, payoffs=[], chances=[]) for option in options]
        self.search.play_out(fresh, WORLDS)
        settle_endings(fresh)
        return fresh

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


def _clearly_behind(option: Option, other: Option) -> bool:
    """By the playouts alone, which catch the network out in positions that it has seldom seen."""
    gaps = np.subtract(option.payoffs, other.payoffs)
    return bool(gaps.mean() + STANDARD_ERRORS * gaps.std() / sqrt(len(gaps)) < 0)
