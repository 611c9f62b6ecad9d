"""The first page, and the pages that lead from it to a table: set-up, joining and history."""

import time
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import RedirectResponse, Response

from rummy5000.engine.rules import MAX_PLAYERS
from rummy5000.server.pages import render
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.site import CurrentSite
from rummy5000.storage import LogInfo, Logs
from rummy5000.table.model.names import MAX_NAME
from rummy5000.web.game_list import (
    GAMES_ON_A_PAGE,
    GAMES_TO_RESUME,
    KEPT_TODAY,
    KINDS,
    ListedGame,
    first_page,
    list_games,
    one_history_page,
    page_numbers,
)
from rummy5000.web.stronger_bots import GAMES_TO_READ, suggestion
from rummy5000.words import t

# Some may turn out to have gone on elsewhere, and an older one may wait for this visitor's turn.
READ_TO_RESUME = 10 * GAMES_TO_RESUME

router = APIRouter()


@router.get("/")
async def home(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    logs = site.store.logs
    stored = await logs.of_visitor(visitor.id, KINDS, finished=False, limit=READ_TO_RESUME)
    unread = 0
    if len(stored) == READ_TO_RESUME:
        unread = await logs.count(visitor.id, KINDS, finished=False) - len(stored)
    games = await listed(logs, visitor.id, stored)
    finished = await logs.of_visitor(visitor.id, "table", finished=True, limit=GAMES_TO_READ)
    return render(
        request,
        "pages/home/first.html",
        suggested=suggestion(finished),
        has_pocket=bool(site.settings.pocket),
        **first_page(games, unread),
    )


async def listed(logs: Logs, visitor: str, stored: list[LogInfo]) -> list[ListedGame]:
    """A game may have gone on elsewhere: on one of the latest scorepads, or at a table."""
    related = await logs.of_visitor(visitor, "scorepad", limit=GAMES_ON_A_PAGE) if stored else []
    for table in {log.summary.get("table") for log in stored} - {log.id for log in stored}:
        if table and await logs.is_member(table, visitor) and (log := await logs.info(table)):
            related.append(log)
    return list_games(stored, visitor, time.time(), related)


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
    logs = site.store.logs
    unfinished = await logs.count(visitor.id, KINDS, finished=False)
    finished = await logs.count(visitor.id, KINDS, finished=True)
    page, last_page = page_numbers(page, unfinished + finished)
    start = (page - 1) * GAMES_ON_A_PAGE
    stored: list[LogInfo] = []
    if start < unfinished:
        stored += await logs.of_visitor(
            visitor.id, KINDS, finished=False, limit=GAMES_ON_A_PAGE, offset=start
        )
    if room := GAMES_ON_A_PAGE - len(stored):
        stored += await logs.of_visitor(
            visitor.id, KINDS, finished=True, limit=room, offset=max(start - unfinished, 0)
        )
    games = await listed(logs, visitor.id, stored)
    return render(request, "pages/home/history.html", **one_history_page(games, page, last_page))


@router.post("/t/{table_id}/delete")
async def delete_game(table_id: str, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    logs = site.store.logs
    if await logs.is_member(table_id, visitor.id) and (log := await logs.info(table_id)):
        games = list_games([log], visitor.id, time.time())
        if any(game.is_todays_deal for game in games):
            raise HTTPException(409, KEPT_TODAY)
        if not any(game.yours_alone for game in games):
            raise HTTPException(409, t("Only a table that is yours alone can be deleted."))
        await logs.delete(table_id, visitor.id)
    return RedirectResponse("/history", 303)
