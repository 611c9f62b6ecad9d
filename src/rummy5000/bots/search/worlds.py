"""Guesses at the hidden cards, and how plans fare when the round is played out on them."""

from math import exp, sqrt
from random import Random
from typing import Final, final

from mypy_extensions import i64

from rummy5000.bots.evaluation.features import unit
from rummy5000.bots.evaluation.patterns import ACES, completers
from rummy5000.bots.memory import Outlook
from rummy5000.bots.search.playout import play_out
from rummy5000.engine.core.cards import bit
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.position import Position
from rummy5000.engine.core.terms import Terms
from rummy5000.engine.outcome import finish_reached, winner_of
from rummy5000.engine.scoring import lead_of

# How likely a hidden card is, against any other, given what its holder has done.
_LEFT_UNPLAYED: Final = 0.1  # it could have gone on the table
_ACE_KEPT: Final = 2.0  # nobody discards one, so they gather in hands
_PASSED_OVER: Final = 0.35  # with it, the pile held a meld that was not taken
_ROUND_SWING: Final = 1.75  # the scale of a round's luck in a logistic curve, in units
_SEAT_SWING: Final = 0.28  # more for each seat past four, as more hands go to whoever is out
_ROUND_PACE: Final = 3.5  # a leader's score in a round, in units


@final
class Worlds:
    """Deals the unseen cards in ways that agree with all that a seat has seen."""

    def __init__(self, outlook: Outlook, rng: Random) -> None:
        self._outlook = outlook
        self._random = rng.random
        self._cards = list(outlook.unseen.cards())

    def deal(self) -> Position:
        outlook, cards = self._outlook, self._cards
        world = outlook.position.copy()
        left: i64 = len(cards)
        for seat in range(world.players):
            if seat != outlook.seat:
                hand = outlook.memory.shown[seat].copy()
                hand.points = world.hands[seat].points
                while hand.size < world.hands[seat].size:
                    place = self._below(left)
                    if self._random() * _ACE_KEPT < self._likelihood(seat, hand, cards[place]):
                        hand.add(cards[place])
                        left -= 1
                        cards[place], cards[left] = cards[left], cards[place]
                world.hands[seat] = hand
        for last in range(left - 1, 0, -1):
            place = self._below(last + 1)
            cards[place], cards[last] = cards[last], cards[place]
        world.stock = bytes(cards[:left])
        return world

    def _below(self, limit: i64) -> i64:
        return i64(self._random() * float(limit))

    def _likelihood(self, seat: i64, hand: Hand, card: i64) -> float:
        memory = self._outlook.memory
        if hand.terms.is_wild(card):
            return 1.0
        if memory.unplayed[seat] & bit(card):
            return _LEFT_UNPLAYED
        cards = hand.naturals()
        newly_wanted = completers(cards | bit(card), 0) & ~completers(cards, 0)
        for discard in memory.declined[seat]:
            if newly_wanted & bit(discard):
                return _PASSED_OVER
        return _ACE_KEPT if ACES & bit(card) and memory.turns > 4 * len(memory.shown) else 1.0


@final
class Stakes:
    """What one seat plays for: points, or near the target the game."""

    def __init__(self, outlook: Outlook, totals: tuple[int, ...], for_the_game: bool) -> None:
        self._seat = outlook.seat
        self._totals = totals
        self._round_number = outlook.memory.round_number
        self.for_the_game = for_the_game
        # So that, in a close finish, a point is still worth about a point.
        self.game_points: float = 4.0 * _ROUND_SWING * unit(outlook.position.terms)

    def payoff(self, world: Position, played: list[int]) -> tuple[float, float, bool]:
        """Play these moves, and then the round out.

        Gives the seat's lead, its chance of the game, and whether it went out.
        """
        position, seat, chance = world.copy(), self._seat, 0.0
        for move in played:
            position.apply(move)
        play_out(position)
        scores = position.scores()
        if self.for_the_game:
            totals = [total + scores[each] for each, total in enumerate(self._totals)]
            chance = game_chances(totals, position.terms, self._round_number)[seat]
        lead = lead_of(float(scores[seat]), float(sum(scores)), position.players)
        return lead, chance, position.went_out == seat


def game_chances(totals: list[int], terms: Terms, played: int) -> list[float]:
    """Each seat's chance of winning the game, from the totals after so many rounds."""
    rules, points = terms.rules, unit(terms)
    winner = winner_of(totals, rules, played)
    if winner is not None:
        return [1.0 if seat == winner else 0.0 for seat in range(len(totals))]
    best = max(totals)
    rounds_left = 1.0 + float(max(0, rules.target - best)) / (_ROUND_PACE * points)
    if rules.rounds:
        rounds_left = min(rounds_left, float(max(1, rules.rounds - played)))
    swing = (_ROUND_SWING + _SEAT_SWING * max(0, len(totals) - 4)) * points * sqrt(rounds_left)
    odds = [exp(float(total - best) / swing) for total in totals]
    whole: float = sum(odds)
    return [each / whole for each in odds]


def game_may_end(outlook: Outlook, totals: tuple[int, ...]) -> bool:
    """Whether this is the last round, or anybody is within a good round of the target."""
    position = outlook.position
    reach = int(_ROUND_PACE * unit(position.terms))
    hopes = [totals[seat] + hand.points + reach for seat, hand in enumerate(position.hands)]
    return finish_reached(hopes, position.terms.rules, outlook.memory.round_number)
