"""What a player missed while they were elsewhere."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from rummy5000.hosting.slow_games import read_missed
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.requests.language import json_response
from rummy5000.server.routes.play.tables import CurrentTables
from rummy5000.server.site import CurrentSite

router = APIRouter()


@router.get("/t/{table_id}/missed")
async def missed_moves(
    request: Request,
    table_id: str,
    site: CurrentSite,
    tables: CurrentTables,
    visitor: CurrentVisitor,
    after: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    table, _ = await tables.table_for(table_id, visitor.id)
    missed = await read_missed(site.store.logs, table_id, table, visitor.id, after)
    return json_response(request, missed)
