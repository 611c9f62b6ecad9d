"""The puzzles' page, which puzzle comes next, and its table.

The rating and the puzzles already met are the browser's to keep, so they come with each request.
"""

from collections.abc import AsyncIterator, Iterable, Iterator
from random import Random
from typing import Any

from pydantic import BaseModel, Field

from rummy5000.learn.puzzles.collection import collection
from rummy5000.learn.puzzles.missed import biggest_miss
from rummy5000.learn.puzzles.puzzle import OWN, Puzzle
from rummy5000.learn.puzzles.themes import ANY, OWN_GAMES, THEMES
from rummy5000.learn.replay.game import Studied
from rummy5000.records.game_file import GameRecord, replay
from rummy5000.table.model.names import YOU
from rummy5000.table.model.setup import Challenge, Practice, Seat, Settings, Setup, seat_bots
from rummy5000.words import ExplainedError, t

FIRST_RATING = 800
NEAREST = 12  # the next puzzle is one of so many nearest to the player's rating
MOST_ROUNDS = 15  # of the player's own, from the latest back
NONE_MISSED = t(
    "Nothing new turned up in your last {rounds} rounds. "
    "Only games under standard rules are searched.",
    rounds=MOST_ROUNDS,
)
NONE_MISSED_PAGE = f"/puzzles?theme={OWN_GAMES}&none_missed=1"

OwnRounds = list[tuple[GameRecord, int]]  # each with the player's seat


class NoPuzzle(ExplainedError, LookupError):
    """An address names a puzzle or a theme that there is not."""


class PuzzleForm(BaseModel):
    theme: str = Field(ANY, max_length=40)
    rating: int = Field(FIRST_RATING, ge=0, le=10_000)
    seen: str = Field("", max_length=10_000)  # ids, the latest last, with spaces between
    own: bool = False  # it is time for one of the player's own, if there is one
    shown: bool = False  # with the answer

    def needs_own_rounds(self, puzzle_id: str | None = None) -> bool:
        if puzzle_id is not None:
            return puzzle_id.startswith(OWN)
        return self.theme == OWN_GAMES or (self.own and self.theme == ANY)


def puzzles_page(
    theme: str, puzzle_id: str | None = None, none_missed: bool = False
) -> dict[str, Any]:
    """What pages/puzzles/puzzles.html is handed."""
    return {
        "themes": THEMES,
        "theme": _checked(theme),
        "puzzle": None if puzzle_id is None else puzzle_with_id(puzzle_id, []),
        "notice": NONE_MISSED if none_missed else "",
    }


def _checked(theme: str) -> str:
    if theme not in THEMES:
        raise NoPuzzle(t("There are no puzzles on that theme."))
    return theme


async def own_rounds(games: AsyncIterator[Studied]) -> OwnRounds:
    """The latest that the visitor played themselves. `games` are the latest first."""
    found: OwnRounds = []
    async for game in games:
        found += [
            (single, game.you)
            for single in reversed(list(game.rounds.values()))
            if game.you is not None and game.you not in dict(single.rounds[0].played_by)
        ]
        if len(found) >= MOST_ROUNDS:
            break
    return found[:MOST_ROUNDS]


def _missed(rounds: OwnRounds) -> Iterator[Puzzle]:
    return filter(None, (biggest_miss(replay(single).rounds[0], seat) for single, seat in rounds))


def puzzle_with_id(puzzle_id: str, rounds: OwnRounds) -> Puzzle:
    own = (puzzle for puzzle in _missed(rounds) if puzzle.id == puzzle_id)
    if puzzle := collection().get(puzzle_id) or next(own, None):
        return puzzle
    raise NoPuzzle(t("There is no such puzzle. Check that the link is whole."))


def next_puzzle(form: PuzzleForm, rounds: OwnRounds, rng: Random) -> Puzzle | None:
    """None only if the player asked for one of their own, and has met them all."""
    theme, met = _checked(form.theme), {id_: n for n, id_ in enumerate(form.seen.split())}
    own = next((puzzle for puzzle in _missed(rounds) if puzzle.id not in met), None)
    if own or theme == OWN_GAMES:
        return own
    pool = [each for each in collection().values() if theme in (ANY, each.goal, *each.themes)]
    if fresh := [puzzle for puzzle in pool if puzzle.id not in met]:
        return rng.choice(_nearest(fresh, form.rating, rng))
    return min(pool, key=lambda puzzle: met[puzzle.id])


def _nearest(puzzles: Iterable[Puzzle], rating: int, rng: Random) -> list[Puzzle]:
    return sorted(puzzles, key=lambda each: (abs(each.rating - rating), rng.random()))[:NEAREST]


def puzzle_table(puzzle: Puzzle, form: PuzzleForm, visitor: str) -> Setup:
    solver = puzzle.start().to_move
    assert solver is not None
    seats = list(seat_bots([], ["medium"] * (puzzle.players - 1)))
    seats.insert(solver, Seat(YOU, visitor))
    challenge = Challenge(
        puzzle.id,
        puzzle.goal,
        puzzle.themes,
        puzzle.rating,
        puzzle.points,
        puzzle.solution,
        form.shown,
    )
    back = f"/puzzles?theme={form.theme}" if _checked(form.theme) else "/puzzles"
    return Setup(
        seats=tuple(seats),
        kind=Practice(puzzle.moves, back, puzzle=challenge),
        settings=Settings(calls="relaxed", hints=False),
        first_dealer=puzzle.dealer,
        decks=(puzzle.deck,),
    )
