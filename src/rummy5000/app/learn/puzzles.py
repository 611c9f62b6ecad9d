"""The puzzles' page, a page for each puzzle's link, and their tables."""

import asyncio

from rummy5000.app.exchange import Request, Response
from rummy5000.app.games.registry import Tables
from rummy5000.app.learn.studied_games import StudiedGames
from rummy5000.learn.puzzles import choosing
from rummy5000.learn.puzzles.choosing import PuzzleForm, puzzle_table
from rummy5000.learn.puzzles.themes import OWN_GAMES, THEMES
from rummy5000.ports.people import Person
from rummy5000.words import t

GAMES_TO_SEARCH = 20
NONE_MISSED = t(
    "Nothing new turned up in your last {rounds} rounds. "
    "Only games under standard rules are searched.",
    rounds=choosing.MOST_ROUNDS,
)


async def puzzles(
    request: Request, puzzle_id: str | None = None, theme: str = "", none_missed: bool = False
) -> Response:
    return request.page(
        "pages/puzzles/puzzles.html",
        themes=THEMES,
        theme=choosing.checked_theme(theme),
        puzzle=None if puzzle_id is None else choosing.puzzle_with_id(puzzle_id, []),
        notice=NONE_MISSED if none_missed else "",
    )


async def start(
    request: Request, me: Person, tables: Tables, form: PuzzleForm, puzzle_id: str | None = None
) -> Response:
    """The puzzle of this id, or else the next."""
    tables.host.limits.spend("creations", request.client)
    latest = tables.app[StudiedGames].latest(me, GAMES_TO_SEARCH)
    rounds = await choosing.own_rounds(latest) if form.needs_own_rounds(puzzle_id) else []
    if puzzle_id is None:
        puzzle = await asyncio.to_thread(
            choosing.next_puzzle, form, rounds, tables.host.chance("puzzles")
        )
    else:
        puzzle = await asyncio.to_thread(choosing.puzzle_with_id, puzzle_id, rounds)
    if puzzle is None:
        return request.redirect(f"/puzzles?theme={OWN_GAMES}&none_missed=1")
    table_id = await tables.create(me.id, puzzle_table(puzzle, form, me.id), request.new_id())
    return request.redirect(f"/t/{table_id}")
