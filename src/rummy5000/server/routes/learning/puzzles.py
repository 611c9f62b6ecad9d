"""The puzzles' page, a page for each puzzle's link, and their tables."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator
from random import Random
from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Request
from fastapi.responses import RedirectResponse, Response

from rummy5000.hosting.live.registry import NoTable, Tables
from rummy5000.learn.puzzles import choosing
from rummy5000.learn.puzzles.choosing import NoPuzzle, PuzzleForm, puzzle_table, puzzles_page
from rummy5000.learn.replay.game import Studied
from rummy5000.server.pages import render
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.routes.learning.study import games_to_chart
from rummy5000.server.routes.play.tables import CurrentTables
from rummy5000.server.site import CurrentSite

PAGE = "pages/puzzles/puzzles.html"


def not_found() -> Iterator[None]:
    try:
        yield
    except NoPuzzle as error:
        raise HTTPException(404, error.message) from None


router = APIRouter(dependencies=[Depends(not_found)])


@router.get("/puzzles")
async def list_themes(request: Request, theme: str = "", none_missed: bool = False) -> Response:
    return render(request, PAGE, **puzzles_page(theme, none_missed=none_missed))


@router.get("/puzzles/{puzzle_id}")
async def linked_puzzle(request: Request, puzzle_id: str) -> Response:
    return render(request, PAGE, **puzzles_page("", puzzle_id))


@router.post("/puzzles")
async def start_next(
    request: Request,
    form: Annotated[PuzzleForm, Form()],
    site: CurrentSite,
    tables: CurrentTables,
    visitor: CurrentVisitor,
) -> Response:
    site.limits.creations.spend(request)
    games = latest_games(request, tables, visitor.id)
    rounds = await choosing.own_rounds(games) if form.needs_own_rounds() else []
    puzzle = await asyncio.to_thread(choosing.next_puzzle, form, rounds, Random())
    if puzzle is None:
        return RedirectResponse(choosing.NONE_MISSED_PAGE, 303)
    table_id = await tables.create(visitor.id, puzzle_table(puzzle, form, visitor.id))
    return RedirectResponse(f"/t/{table_id}", 303)


@router.post("/puzzles/{puzzle_id}")
async def start_puzzle(
    request: Request,
    puzzle_id: str,
    form: Annotated[PuzzleForm, Form()],
    site: CurrentSite,
    tables: CurrentTables,
    visitor: CurrentVisitor,
) -> Response:
    site.limits.creations.spend(request)
    games = latest_games(request, tables, visitor.id)
    rounds = await choosing.own_rounds(games) if form.needs_own_rounds(puzzle_id) else []
    puzzle = await asyncio.to_thread(choosing.puzzle_with_id, puzzle_id, rounds)
    table_id = await tables.create(visitor.id, puzzle_table(puzzle, form, visitor.id))
    return RedirectResponse(f"/t/{table_id}", 303)


async def latest_games(request: Request, tables: Tables, visitor: str) -> AsyncIterator[Studied]:
    for table_id in await games_to_chart(tables, visitor):
        with contextlib.suppress(NoTable):  # deleted, or left, since it was listed
            yield await request.app.state.studied_games.at_table(tables, table_id, visitor)
