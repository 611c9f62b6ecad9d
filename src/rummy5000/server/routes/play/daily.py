"""The daily deal's page, its table and its result, and a family room's ranking of it."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from datetime import date, timedelta
from typing import Annotated, Any, cast

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request
from fastapi.responses import RedirectResponse, Response

from rummy5000.engine.view import View
from rummy5000.hosting import daily_deals
from rummy5000.hosting.daily_deals import DailyDeals, NoAttempt
from rummy5000.hosting.live import registry
from rummy5000.learn.daily import expert_move
from rummy5000.room.model import Room
from rummy5000.server.pages import render
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.rooms import ROOM, CurrentRooms, MembersVisit, page_for
from rummy5000.server.site import CurrentSite, Site
from rummy5000.table.model.setup import Setup
from rummy5000.web.daily_ranking import Place, ranking
from rummy5000.words import reason_of
from rummy5000.workers import WorkerError

# For one move of the expert's, which may queue behind reviews.
MOVE_SECONDS = 120


@asynccontextmanager
async def keep_deals(app: FastAPI) -> AsyncIterator[None]:
    site: Site = app.state.site

    async def open_table(owner: str, setup: Setup, table_id: str) -> str:
        return await cast(registry.Tables, app.state.tables).create(owner, setup, table_id)

    async def expert(view: View) -> str:
        return await site.workers.background.run(expert_move, view, timeout=MOVE_SECONDS)

    deals = DailyDeals(site.store.logs, open_table, lambda _: registry.SHUFFLER, expert)
    async with aclosing(deals) as app.state.daily_deals:
        yield


async def current_deals(request: Request) -> AsyncIterator[DailyDeals]:
    try:
        yield cast(DailyDeals, request.app.state.daily_deals)
    except NoAttempt as missing:
        raise HTTPException(404, missing.message) from None
    except WorkerError as error:
        raise HTTPException(503, reason_of(error)) from None


Deals = Annotated[DailyDeals, Depends(current_deals, scope="function")]

router = APIRouter(lifespan=keep_deals)


async def places_in(room: Room, day: date, deals: DailyDeals, visitor: str) -> list[Place]:
    attempts = [(member, await deals.attempt(day, member.visitors)) for member in room.members]
    return ranking(attempts, await deals.deal(day), visitor)


@router.get("/daily")
@router.get("/daily/{day}")
async def daily_page(
    request: Request,
    deals: Deals,
    rooms: CurrentRooms,
    visitor: CurrentVisitor,
    day: str | None = None,
) -> Response:
    page = await deals.page(visitor.id, day)
    rankings = [
        (room.name, await places_in(room, page["day"], deals, visitor.id))
        for room in (await rooms.of_visitor(visitor.id)).values()
    ]
    return render(request, "pages/daily/daily.html", rankings=rankings, **page)


@router.post("/daily")
async def start(
    request: Request, site: CurrentSite, deals: Deals, visitor: CurrentVisitor
) -> Response:
    site.limits.creations.spend(request)
    return RedirectResponse(f"/t/{await deals.start(visitor.id, visitor.name)}", 303)


@router.get("/daily/{day}/scores")
async def scorecard(day: str, deals: Deals, visitor: CurrentVisitor) -> dict[str, Any]:
    return await deals.scorecard(visitor.id, day)


@router.get(f"{ROOM}/daily")
async def room_ranking(visit: MembersVisit, deals: Deals) -> Response:
    today = daily_deals.today()
    return page_for(
        visit,
        "pages/daily/room.html",
        attempt=await deals.attempt(today, visit.member.visitors),
        today=await places_in(visit.room, today, deals, visit.visitor),
        yesterday=await places_in(visit.room, today - timedelta(days=1), deals, visit.visitor),
    )
