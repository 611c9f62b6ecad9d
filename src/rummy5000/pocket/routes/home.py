"""The first page, set-up and history."""

import time

from rummy5000.engine.rules import MAX_PLAYERS
from rummy5000.pocket import VISITOR
from rummy5000.pocket.exchange import Request, Response
from rummy5000.pocket.site import Site
from rummy5000.table.model.names import MAX_NAME
from rummy5000.web.game_list import ListedGame, first_page, history_page, list_games
from rummy5000.web.stronger_bots import GAMES_TO_READ, suggestion


async def games(site: Site) -> list[ListedGame]:
    return list_games(await site.store.logs.of_visitor(VISITOR), VISITOR, time.time())


async def first(site: Site, request: Request) -> Response:
    logs, page = site.store.logs, first_page(await games(site))
    finished = await logs.of_visitor(VISITOR, "table", finished=True, limit=GAMES_TO_READ)
    return request.page("pages/home/first.html", suggested=suggestion(finished), **page)


async def set_up(site: Site, request: Request) -> Response:
    seats, name = range(1, MAX_PLAYERS), site.store.name or ""
    return request.page("pages/home/setup.html", bot_seats=seats, name=name, longest_name=MAX_NAME)


async def history(site: Site, request: Request) -> Response:
    page = max(request.number("page") or 1, 1)
    return request.page("pages/home/history.html", **history_page(await games(site), page))
