"""Which puzzle comes next, and its table.

The rating and the puzzles already met are the browser's to keep, so they come with each request.
"""

from collections.abc import AsyncIterator, Iterator
from random import Random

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


def checked_theme(theme: str) -> str:
    if theme not in THEMES:
        raise NoPuzzle(t("There are no puzzles on that theme."))
    return theme


async def own_rounds(games: AsyncIterator[Studied]) -> OwnRounds:
    """The latest that the visitor played themselves. `games` are the latest first."""
    found: OwnRounds = []
    async for game in games:
        found += [(single, game.checked_seat(None)) for _, single in reversed(game.own_rounds())]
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
    theme, met = checked_theme(form.theme), {id_: n for n, id_ in enumerate(form.seen.split())}
    own = next((puzzle for puzzle in _missed(rounds) if puzzle.id not in met), None)
    if own or theme == OWN_GAMES:
        return own
    pool = [each for each in collection().values() if theme in (ANY, each.goal, *each.themes)]
    if fresh := [puzzle for puzzle in pool if puzzle.id not in met]:
        fresh.sort(key=lambda each: (abs(each.rating - form.rating), rng.random()))
        return rng.choice(fresh[:NEAREST])
    return min(pool, key=lambda puzzle: met[puzzle.id])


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
    back = f"/puzzles?theme={form.theme}" if checked_theme(form.theme) else "/puzzles"
    return Setup(
        seats=tuple(seats),
        kind=Practice(puzzle.moves, back, puzzle=challenge),
        settings=Settings(calls="relaxed", hints=False),
        first_dealer=puzzle.dealer,
        decks=(puzzle.deck,),
    )
