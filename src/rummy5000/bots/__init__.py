"""Computer players. Each sees only one seat's view, and returns one of its legal moves."""

from random import Random
from typing import Protocol

from rummy5000.bots.levels.beginner import Beginner
from rummy5000.bots.levels.easy import Easy
from rummy5000.bots.levels.medium import Medium
from rummy5000.engine.core.moves import Move
from rummy5000.engine.view import View

__all__ = ["LEVELS", "Bot", "create_bot"]

LEVELS = ("random", "beginner", "easy", "steady", "medium", "strong", "expert")
# A level between two others makes this share of its moves as the better one would. In the rest its
# attention lapses, and it plays as the worse. The shares put each halfway between the two.
_LAPSING = {"steady": (0.4, "medium", "easy"), "strong": (0.7, "expert", "medium")}


class Bot(Protocol):
    def choose(self, view: View) -> Move:
        """One of `view.legal_moves`."""


class _AtRandom:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        return self._rng.choice(view.legal_moves)


class _Lapsing:
    def __init__(self, level: str, rng: Random, think_ms: float | None) -> None:
        self._level, self._rng = level, rng
        self._bots = {each: _at_level(each, rng, think_ms, None) for each in _LAPSING[level][1:]}

    def choose(self, view: View) -> Move:
        return self._bots[level_for_move(self._level, self._rng)].choose(view)


class _InTurn:
    """A bot that says what is wrong when it is asked out of turn."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    def choose(self, view: View) -> Move:
        if not view.legal_moves:
            raise ValueError("A bot needs the view of the seat to move, in a round not yet over.")
        return self._bot.choose(view)


def create_bot(
    level: str, seed: int | None = None, think_ms: float | None = None, weights: str | None = None
) -> Bot:
    """A bot for one seat. A seed fixes its moves, unless `think_ms` limits the expert's time.

    `weights` is the file of another network for the expert.
    """
    if think_ms is not None and not think_ms > 0:
        raise ValueError(f"think_ms must be more than 0, not {think_ms}.")
    if weights is not None and level != "expert":
        raise ValueError("Only the expert takes weights.")
    return _InTurn(_at_level(level, Random(seed), think_ms, weights))


def level_for_move(level: str, rng: Random) -> str:
    """The level at which a bot makes its next move: its own, unless it lies between two others."""
    if level not in _LAPSING:
        return level
    attention, better, worse = _LAPSING[level]
    return better if rng.random() < attention else worse


def _at_level(level: str, rng: Random, think_ms: float | None, weights: str | None) -> Bot:
    if level in _LAPSING:
        return _Lapsing(level, rng, think_ms)
    match level:
        case "random":
            return _AtRandom(rng)
        case "beginner":
            return Beginner(rng)
        case "easy":
            return Easy()
        case "medium":
            return Medium()
        case "expert":
            # Only now, since it loads NumPy, which the others do without.
            from rummy5000.bots.levels.expert import Expert

            return Expert(rng, think_ms, weights)
    raise ValueError(f"There is no bot level {level!r:.60}. Choose from {', '.join(LEVELS)}.")


def expert_move(view: View, seed: int, think_ms: float | None) -> str:
    """As a job for another process, which need import only the bots."""
    return str(create_bot("expert", seed=seed, think_ms=think_ms).choose(view))
