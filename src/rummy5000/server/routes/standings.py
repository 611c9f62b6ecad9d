"""Standings over a visitor's games online and on paper."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from rummy5000.server.identity import CurrentVisitor
from rummy5000.server.language import language_of
from rummy5000.server.pages import render
from rummy5000.server.site import CurrentSite
from rummy5000.web.standings_page import standings_page

router = APIRouter()


@router.get("/standings")
async def standings(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    page = standings_page(await site.store.logs.of_visitor(visitor.id), language_of(request))
    return render(request, "pages/standings/standings.html", **page)
