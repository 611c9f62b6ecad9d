"""Standings over a visitor's games online and on paper."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from rummy5000.server.pages import render
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.requests.language import language_of
from rummy5000.server.rooms import CurrentRooms
from rummy5000.server.site import CurrentSite
from rummy5000.web.room_pages import known_in
from rummy5000.web.standings_page import standings_page

router = APIRouter()


@router.get("/standings")
async def standings(
    request: Request, site: CurrentSite, rooms: CurrentRooms, visitor: CurrentVisitor
) -> Response:
    known = known_in((await rooms.of_visitor(visitor.id)).values())
    games = await site.store.logs.of_visitor(visitor.id)
    page = standings_page(games, language_of(request), known)
    return render(request, "pages/standings/standings.html", **page)
