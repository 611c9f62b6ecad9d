"""The puzzles' page, a page for each puzzle's link, and their tables."""

from collections.abc import AsyncIterator
from random import Random

from rummy5000.hosting.table_logs import KIND
from rummy5000.learn.puzzles import choosing
from rummy5000.learn.puzzles.choosing import NoPuzzle, PuzzleForm, puzzle_table, puzzles_page
from rummy5000.learn.replay.game import Studied
from rummy5000.pocket import VISITOR
from rummy5000.pocket.exchange import Request, Response
from rummy5000.pocket.routes.study import studied
from rummy5000.pocket.routes.tables import go_to_table
from rummy5000.pocket.site import Site

PAGE = "pages/puzzles/puzzles.html"
STATUSES = {NoPuzzle: 404}


async def themes(site: Site, request: Request) -> Response:
    theme, none_missed = request.asked("theme") or "", bool(request.asked("none_missed"))
    return request.page(PAGE, **puzzles_page(theme, none_missed=none_missed))


async def linked(site: Site, request: Request, puzzle_id: str) -> Response:
    return request.page(PAGE, **puzzles_page("", puzzle_id))


async def start_next(site: Site, request: Request) -> Response:
    form = request.read_form(PuzzleForm)
    rounds = await choosing.own_rounds(latest_games(site)) if form.needs_own_rounds() else []
    puzzle = choosing.next_puzzle(form, rounds, Random())
    if puzzle is None:
        return request.redirect(choosing.NONE_MISSED_PAGE)
    return await go_to_table(site, request, puzzle_table(puzzle, form, VISITOR))


async def start(site: Site, request: Request, puzzle_id: str) -> Response:
    form = request.read_form(PuzzleForm)
    own = form.needs_own_rounds(puzzle_id)
    rounds = await choosing.own_rounds(latest_games(site)) if own else []
    puzzle = choosing.puzzle_with_id(puzzle_id, rounds)
    return await go_to_table(site, request, puzzle_table(puzzle, form, VISITOR))


async def latest_games(site: Site) -> AsyncIterator[Studied]:
    for table in await site.store.logs.of_visitor(VISITOR, KIND):
        if table.summary["scores"]:
            yield await studied(site, "t", table.id)
