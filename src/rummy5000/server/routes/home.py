"""The first page, and the pages that lead from it to a table: set-up, joining and history."""

import time
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import RedirectResponse, Response

from rummy5000.engine.rules import MAX_PLAYERS
from rummy5000.server.identity import CurrentVisitor
from rummy5000.server.pages import render
from rummy5000.server.site import CurrentSite
from rummy5000.table.model.names import MAX_NAME
from rummy5000.web.game_list import GAMES_ON_A_PAGE, first_page, history_page, list_games
from rummy5000.words import t

router = APIRouter()


@router.get("/")
async def home(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    stored = await site.store.logs.of_visitor(visitor.id, finished=False)
    # An unfinished table's game may have been finished on a scorepad.
    stored += await site.store.logs.of_visitor(
        visitor.id, "scorepad", finished=True, limit=GAMES_ON_A_PAGE
    )
    games = list_games(stored, visitor.id, time.time())
    return render(request, "pages/home/first.html", **first_page(games))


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
    games = list_games(await site.store.logs.of_visitor(visitor.id), visitor.id, time.time())
    return render(request, "pages/home/history.html", **history_page(games, page))


@router.post("/t/{table_id}/delete")
async def delete_game(table_id: str, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    logs = site.store.logs
    if await logs.is_member(table_id, visitor.id) and (log := await logs.info(table_id)):
        if not any(game.yours_alone for game in list_games([log], visitor.id, time.time())):
            raise HTTPException(409, t("Only a table that is yours alone can be deleted."))
        await logs.delete(table_id, visitor.id)
    return RedirectResponse("/history", 303)
