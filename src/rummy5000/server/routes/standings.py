"""Standings by player name, over a visitor's games online and on paper."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from rummy5000.scorepad.standings import PastGame, standings
from rummy5000.server.identity import CurrentVisitor
from rummy5000.server.pages import render
from rummy5000.server.routes.tables import CurrentTables
from rummy5000.server.scorepads import CurrentScorepads

router = APIRouter()


@router.get("/standings")
async def standings_page(
    request: Request, tables: CurrentTables, pads: CurrentScorepads, visitor: CurrentVisitor
) -> Response:
    online = [
        PastGame(table.names, table.scores, table.status == "finished", table.winner, table.bots)
        for table in await tables.summaries(visitor.id)
        if table.scores
    ]
    on_paper = [
        PastGame(log.summary["names"], log.summary["scores"], log.finished, log.summary["winner"])
        for log in await pads.of_visitor(visitor.id)
        if log.summary["scores"]
    ]
    return render(
        request,
        "pages/standings/standings.html",
        standings=standings([*on_paper, *online]),
        online=len(online),
        on_paper=len(on_paper),
    )
