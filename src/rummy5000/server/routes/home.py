"""The first page, and the pages that lead from it to a table: set-up, joining and history."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import RedirectResponse, Response

from rummy5000.engine.rules import MAX_PLAYERS
from rummy5000.server.game_list import games_of, listed
from rummy5000.server.identity import CurrentVisitor
from rummy5000.server.pages import render
from rummy5000.server.site import CurrentSite
from rummy5000.table.model.names import MAX_NAME

router = APIRouter()

GAMES_TO_RESUME = 3
GAMES_ON_A_PAGE = 20


@router.get("/")
async def first_page(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    games = await games_of(site.store, visitor.id, finished=False)
    more = max(len(games) - GAMES_TO_RESUME, 0)
    return render(request, "pages/home/first.html", games=games[:GAMES_TO_RESUME], more=more)


@router.get("/new")
async def set_up(request: Request, visitor: CurrentVisitor) -> Response:
    seats = range(1, MAX_PLAYERS)
    return render(
        request, "pages/home/setup.html", bot_seats=seats, name=visitor.name, longest_name=MAX_NAME
    )


@router.get("/join")
async def ask_for_code(request: Request, code: str = "", unknown: bool = False) -> Response:
    return render(request, "pages/home/join.html", code=code, unknown=unknown)


@router.get("/history")
async def history(
    request: Request,
    site: CurrentSite,
    visitor: CurrentVisitor,
    page: Annotated[int, Query(ge=1)] = 1,
) -> Response:
    games = await games_of(site.store, visitor.id)
    games.sort(key=lambda game: game.finished)
    last_page = max(len(games) - 1, 0) // GAMES_ON_A_PAGE + 1
    page = min(page, last_page)
    shown = games[(page - 1) * GAMES_ON_A_PAGE : page * GAMES_ON_A_PAGE]
    return render(
        request,
        "pages/home/history.html",
        unfinished=[game for game in shown if not game.finished],
        finished=[game for game in shown if game.finished],
        page=page,
        last_page=last_page,
    )


@router.post("/t/{table_id}/delete")
async def delete_game(table_id: str, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    logs = site.store.logs
    if await logs.is_member(table_id, visitor.id) and (log := await logs.info(table_id)):
        game = listed(log, visitor.id)
        if game is None or not game.yours_alone:
            raise HTTPException(409, "Only a table that is yours alone can be deleted.")
        await logs.delete(table_id, visitor.id)
    return RedirectResponse("/history", 303)
