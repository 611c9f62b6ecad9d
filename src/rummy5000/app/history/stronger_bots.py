"""When the first page suggests stronger opponents."""

from collections.abc import Iterable

from rummy5000.app.games.summary import Summary
from rummy5000.bots import LEVELS

WINS = 3
# How many finished games to look through, since some are with people or are daily deals.
GAMES_TO_READ = 20


def suggestion(finished: Iterable[Summary]) -> dict[str, list[str]] | None:
    """Each bot one level up, after three wins running against the same ones.

    `finished` are a visitor's tables, the latest first.
    """
    games = [game for game in finished if is_against_bots(game)][:WINS]
    if len(games) < WINS or any(game.winner != game.bots.index(None) for game in games):
        return None
    beaten, *earlier = [sorted(filter(None, game.bots)) for game in games]
    stronger = [LEVELS[min(LEVELS.index(level) + 1, len(LEVELS) - 1)] for level in beaten]
    if stronger == beaten or any(levels != beaten for levels in earlier):
        return None
    return {"beaten": beaten, "stronger": stronger}


def is_against_bots(game: Summary) -> bool:
    return game.bots.count(None) == 1 and not (game.day or game.former or game.next_leg)
