"""Which of a person's rounds count, and how they stand after those."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rummy5000.bots import LEVELS
from rummy5000.engine.rules.house_rules import changed_keys
from rummy5000.learn.puzzles.themes import THEMES
from rummy5000.learn.rating.ladder import LADDER, Losses, RatedRound, rating_of
from rummy5000.records.game_file import GameRecord
from rummy5000.table.model.state import Table

MOST_ROUNDS = 100
RECENT_GAMES = 5  # that say what to practise
FIRST_OPPONENT = "beginner"
# These change how long a game lasts, and no round of it.
_OF_LENGTH = {"target", "rounds"}
_Z = 1.96  # standard errors in a 95% interval


@dataclass(frozen=True)
class GameSeen:
    """What is kept of a game against bots, as of its first `examined` rounds. A stored format."""

    played: float
    examined: int = 0
    rounds: tuple[RatedRound, ...] = ()
    beaten: str | None = None  # the strongest bot there, if the person won
    weaknesses: dict[str, int] = field(default_factory=dict)  # points lost, by theme of puzzle


def counts(table: Table, number: int, single: GameRecord, seat: int) -> bool:
    """A round counts if the person played it all, unhelped, by the standard rules."""
    [round_] = single.rounds
    return (
        table.rated
        and set(changed_keys(table.rules)) <= _OF_LENGTH
        and all(spoilt != number for spoilt, _ in table.unrated)
        and not any(move.seat == seat and move.mark == "stand-in" for move in round_.moves)
    )


def rated_round(single: GameRecord, seat: int, losses: Losses) -> RatedRound:
    scores = list(single.rounds[0].scores or ())
    opponents = tuple(player.bot for player in single.players if player.bot)
    return RatedRound(opponents, (scores.pop(seat), *scores), losses)


def standing(games: Iterable[GameSeen]) -> dict[str, Any]:
    """As the pages draw it. `rating` is None until a round has counted."""
    games = sorted(games, key=lambda game: game.played)
    # A game that went two ways on two devices has its first rounds twice.
    rounds = list(dict.fromkeys(each for game in games for each in game.rounds))[-MOST_ROUNDS:]
    beaten = {game.beaten for game in games if game.beaten}
    rungs = [LEVELS.index(FIRST_OPPONENT), *(LEVELS.index(level) + 1 for level in beaten)]
    rating = None
    if rounds:
        value, error = rating_of(rounds)
        rating = {"value": round(value), "margin": round(_Z * error), "rounds": len(rounds)}
        # Nobody is sent to beat bots far below them, one by one.
        surely = value - _Z * error
        rungs += [LEVELS.index(level) for level, rung in LADDER.items() if rung.rating < surely]
    weaknesses = sum((Counter(game.weaknesses) for game in games[-RECENT_GAMES:]), Counter[str]())
    themes = [theme for theme, _ in weaknesses.most_common() if theme in THEMES]
    return {
        "rating": rating,
        "next": LEVELS[min(max(rungs), len(LEVELS) - 1)],
        "beat_them_all": LEVELS[-1] in beaten,
        "practise": {"theme": themes[0], "title": THEMES[themes[0]].title} if themes else None,
    }
