"""The list of lessons, and a table for each. As on the rules page, the address holds the rules."""

import json

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import RedirectResponse, Response

from rummy5000.coach.lessons import PARTNER_NAME, course, lesson_named
from rummy5000.engine.rules.house_rules import changed_keys
from rummy5000.records.rules_link import rules_link
from rummy5000.server.identity import CurrentVisitor
from rummy5000.server.pages import render
from rummy5000.server.routes.rules import LinkedRules
from rummy5000.server.routes.tables import PLAY_NOW, CurrentTables, open_table
from rummy5000.server.site import CurrentSite
from rummy5000.table.model.setup import Lesson, Seat, Settings, Setup

router = APIRouter()


@router.get("/learn")
async def lessons_page(request: Request, named: LinkedRules) -> Response:
    return render(
        request,
        "pages/learn/learn.html",
        lessons=course(named.rules),
        target=named.rules.target,
        house=named.title if changed_keys(named.rules) else None,
        query=rules_link(named.rules, named.name, page=""),
    )


@router.post("/learn/game")
async def first_game(
    request: Request, named: LinkedRules, tables: CurrentTables, visitor: CurrentVisitor
) -> Response:
    """As "Play now", by the rules that were learnt."""
    order = PLAY_NOW.model_copy(update={"rules": json.dumps(named.rules.changes())})
    return await open_table(request, tables, visitor, order, friends=False)


@router.post("/learn/{name}")
async def start_lesson(
    request: Request,
    name: str,
    named: LinkedRules,
    site: CurrentSite,
    tables: CurrentTables,
    visitor: CurrentVisitor,
) -> Response:
    lesson = lesson_named(name, named.rules)
    if lesson is None:
        raise HTTPException(404, "There is no such lesson for these rules.")
    site.limits.creations.spend(request)
    setup = Setup(
        seats=(Seat("You", visitor.id), Seat(PARTNER_NAME, bot="beginner")),
        rules=named.rules,
        settings=Settings(calls="relaxed", hints=False),
        first_dealer=lesson.dealer,
        decks=(lesson.deck,),
        script=lesson.script,
        kind=Lesson(lesson.name),
    )
    return RedirectResponse(f"/t/{await tables.create(visitor.id, setup)}", 303)
