"""The list of lessons, and a table for each. As on the rules page, the address holds the rules."""

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import RedirectResponse, Response

from rummy5000.learn.lessons.tables import lesson_table, lessons_page
from rummy5000.server.pages import render
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.routes.play.rules import LinkedRules
from rummy5000.server.routes.play.tables import CurrentTables, open_table
from rummy5000.server.site import CurrentSite
from rummy5000.table.new_table_form import play_now_by
from rummy5000.words import t

router = APIRouter()


@router.get("/learn")
async def list_lessons(request: Request, named: LinkedRules) -> Response:
    return render(request, "pages/learn/learn.html", **lessons_page(named))


@router.post("/learn/game")
async def first_game(
    request: Request, named: LinkedRules, tables: CurrentTables, visitor: CurrentVisitor
) -> Response:
    """As "Play now", by the rules that were learnt."""
    return await open_table(request, tables, visitor, play_now_by(named), friends=False)


@router.post("/learn/{name}")
async def start_lesson(
    request: Request,
    name: str,
    named: LinkedRules,
    site: CurrentSite,
    tables: CurrentTables,
    visitor: CurrentVisitor,
) -> Response:
    setup = lesson_table(name, named.rules, visitor.id)
    if setup is None:
        raise HTTPException(404, t("There is no such lesson for these rules."))
    site.limits.creations.spend(request)
    return RedirectResponse(f"/t/{await tables.create(visitor.id, setup)}", 303)
