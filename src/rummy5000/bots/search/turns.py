"""The expert's search: the network ranks the ways to play a turn.

Playouts test them for a review, and decide when the game may end, which the network cannot see.
Every option is played out on the same sampled worlds, so that luck cancels between them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import inf, sqrt
from random import Random
from statistics import fmean
from time import monotonic

import numpy as np

from rummy5000.bots.evaluation.features import unit
from rummy5000.bots.evaluation.network import Network, trained_network
from rummy5000.bots.memory import Outlook
from rummy5000.bots.search.planner import Line, plan
from rummy5000.bots.search.shortcuts import MOVE_COST, shortened, worth
from rummy5000.bots.search.worlds import Stakes, Worlds
from rummy5000.engine.core.legal import legal_moves
from rummy5000.engine.core.moves import DRAW
from rummy5000.engine.core.position import NOBODY, OFFER, OVER, PICKUP, Position

WIDTH = 4
DRAW_RIVALS = 5  # each card of a draw gets this share of the effort
MOST_PLAYOUTS = 1500
MOST_FINALISTS = 6
IN_THE_RUNNING = 0.3  # an option further behind than this many units is not played out
BATCH = 16  # worlds between looks at the clock
# Playouts count for this much of an option's value once there are many, and half that at HALFWAY.
TRUST = 0.2
HALFWAY = 100


@dataclass
class Option:
    """A whole turn, or a draw with the turn that would follow each card."""

    moves: list[int]
    estimate: float  # by the network: the seat's lead in points at the end of the round
    ends_round: bool = False
    after_draw: dict[int, list[int]] = field(default_factory=dict)
    payoffs: list[float] = field(default_factory=list)  # the lead, in each world
    chances: list[float] = field(default_factory=list)  # of winning the game
    times_out: int = 0  # in how many worlds the seat went out

    @property
    def cost(self) -> float:
        """Of its length, so that among options of equal worth the shortest is played."""
        return MOVE_COST * len(self.moves)

    def moves_in(self, world: Position) -> list[int]:
        if not self.after_draw:
            return self.moves
        return self.after_draw[world.stock[world.stock_size - 1]]


class Search:
    """One decision of the outlook's seat."""

    def __init__(
        self,
        outlook: Outlook,
        stakes: Stakes,
        rng: Random,
        deadline: float = inf,
        network: Network | None = None,
    ):
        self._outlook = outlook
        self._stakes = stakes
        self._worlds = Worlds(outlook, rng)
        self._deadline = deadline
        self._appraisal = (network or trained_network()).appraisal(outlook)
        self._judge = self._appraisal.judge

    def options(self) -> list[Option]:
        """Ways to go on, best first by the network."""
        position = self._outlook.position
        if position.phase in (PICKUP, OFFER):
            # Backwards, so that the draw is last and takes only the time that is left.
            moves = legal_moves(position)[::-1]
            options = [self.option_after([move], len(moves)) for move in moves]
        else:
            options = [_option(line) for line in self._turns(Line(position, []), WIDTH)]
        return sorted(options, key=lambda option: option.cost - option.estimate)

    def option_after(self, moves: Sequence[int], rivals: int = 1) -> Option:
        """The best turn that begins with these moves. A draw stands alone."""
        if list(moves) == [DRAW]:
            return self._draw()
        line = Line(self._outlook.position, [])
        for move in moves:
            line = line.then(move)
        return _option(self._turns(line, 0 if self._late() else WIDTH, rivals)[0])

    def _turns(self, start: Line, width: int, rivals: int = 1) -> list[Line]:
        """Best first; of those that are worth the same, the shortest."""
        turns = plan(start, self._judge, width, rivals)
        turns[:MOST_FINALISTS] = [shortened(start, t, self._judge) for t in turns[:MOST_FINALISTS]]
        return sorted({tuple(turn.moves): turn for turn in turns}.values(), key=worth, reverse=True)

    def _draw(self) -> Option:
        appraisal, unseen = self._appraisal, self._outlook.unseen
        option = Option([DRAW], 0.0)
        for card in set(unseen.cards()):
            if self._late():
                return Option([DRAW], appraisal.before_drawing())
            drawn = appraisal.after_drawing(card)
            best = plan(Line(drawn.outlook.position, [DRAW]), drawn.judge, 2, DRAW_RIVALS)[0]
            option.after_draw[card] = best.moves
            option.estimate += best.value * int(unseen.copies(card)) / int(unseen.size)
        return option

    def _late(self) -> bool:
        return monotonic() > self._deadline

    def _finalists(self, options: list[Option]) -> list[Option]:
        least = options[0].estimate - IN_THE_RUNNING * unit(self._outlook.position.terms)
        chosen = [option for option in options[:MOST_FINALISTS] if option.estimate >= least]
        # Whether to end the round now is the question, whatever the points say.
        others = (o for o in options if all(o.ends_round != c.ends_round for c in chosen))
        return [*chosen, *islice(others, 1)]

    def play_out(self, options: list[Option], worlds: int) -> None:
        """Try every option in so many more worlds."""
        for _ in range(worlds):
            world = self._worlds.deal()
            for option in options:
                payoff, chance, went_out = self._stakes.payoff(world, option.moves_in(world))
                option.payoffs.append(payoff)
                option.chances.append(chance)
                option.times_out += went_out

    def gain(self, option: Option, over: Option) -> tuple[float, float]:
        """How many points better one option is than another, and the standard error of that."""
        prior = option.estimate - over.estimate
        worlds = min(len(option.payoffs), len(over.payoffs))
        if worlds < 2:
            return prior, inf
        leads = np.subtract(option.payoffs[:worlds], over.payoffs[:worlds])
        gains, point = leads, 1.0
        if self._stakes.for_the_game:
            gains = np.subtract(option.chances[:worlds], over.chances[:worlds])
            gains *= self._stakes.game_points
            chance = fmean([*option.chances, *over.chances])
            point = 4 * chance * (1 - chance)  # points matter less as the game is decided
        # The network knows points better than the quick player, so it corrects the playouts.
        gains = gains + point * (1 - TRUST) * (prior - leads)
        weight = worlds / (worlds + HALFWAY)
        gain = weight * gains.mean() + (1 - weight) * point * prior
        return round(float(gain), 6), float(weight * gains.std() / sqrt(worlds))

    @staticmethod
    def trust(worlds: int) -> float:
        """The playouts' share in an option's value, when it is judged in points."""
        return TRUST * worlds / (worlds + HALFWAY)

    def best(self, options: list[Option]) -> Option:
        """For the game, play the finalists out, dropping those that fall clearly behind."""
        if not self._stakes.for_the_game:
            return options[0]
        running = self._finalists(options)
        played, check_at = 0, 4 * BATCH
        while len(running) > 1 and played < MOST_PLAYOUTS and not self._late():
            self.play_out(running, BATCH)
            played += BATCH * len(running)
            if len(running[0].payoffs) >= check_at:
                check_at *= 2
                leader = self._leader(running)
                gains = [(option, *self.gain(option, leader)) for option in running]
                running = [o for o, gain, error in gains if o is leader or gain + 2.5 * error > 0]
        return self._leader(running)

    def _leader(self, options: list[Option]) -> Option:
        return max(options, key=lambda option: self.gain(option, options[0])[0] - option.cost)


def _option(line: Line) -> Option:
    ends_round = line.position.phase == OVER or line.position.went_out != NOBODY
    return Option(line.moves, line.value, ends_round)
