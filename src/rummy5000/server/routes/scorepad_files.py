"""Score sheets into a scorepad, and out of one."""

import asyncio
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, HTTPException, Request, UploadFile
from fastapi.responses import JSONResponse, Response
from pydantic import Json

from rummy5000.engine.names import listed
from rummy5000.records.score_sheet import MAX_BYTES, write_csv, write_xlsx
from rummy5000.scorepad.importing import Unread, read_upload
from rummy5000.scorepad.pad import Scorepad
from rummy5000.server.identity import CurrentVisitor
from rummy5000.server.pages import download
from rummy5000.server.scorepads import FOLLOWED, OWN, CurrentScorepads, ReadablePad
from rummy5000.server.site import CurrentSite
from rummy5000.workers import TooSlow

router = APIRouter()

READING_SECONDS = 60
FORMATS = {
    "csv": (write_csv, "text/csv"),
    "xlsx": (write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


@router.post("/scorepad/import")
async def import_sheet(
    request: Request,
    file: UploadFile,
    site: CurrentSite,
    pads: CurrentScorepads,
    visitor: CurrentVisitor,
    rules: Annotated[Json[dict[str, Any]] | None, Form()] = None,
    worksheet: Annotated[str | None, Form()] = None,
) -> Response:
    site.limits.uploads.spend(request)
    data = await file.read(MAX_BYTES + 1)
    try:
        # A workbook within the limits can still take seconds, which no table should feel.
        read = await site.workers.background.run(
            read_upload, data, worksheet, timeout=READING_SECONDS
        )
    except TooSlow:
        raise HTTPException(503, "The server is too busy to read that. Try again.") from None
    if isinstance(read, Unread):
        return JSONResponse({"detail": read.reason, "worksheets": read.worksheets}, 400)
    pad = Scorepad.from_sheet(read, rules or {})
    site.limits.creations.spend(request)
    return JSONResponse({"link": OWN.format(pad_id=await pads.create(visitor.id, pad))}, 201)


@router.get(f"{OWN}/scores.{{ending}}")
@router.get(f"{FOLLOWED}/scores.{{ending}}")
async def export_sheet(ending: Literal["csv", "xlsx"], kept: ReadablePad) -> Response:
    write, media_type = FORMATS[ending]
    content = await asyncio.to_thread(write, kept.pad.sheet())
    return download(content, f"Scores for {listed(kept.pad.names)[:80]}.{ending}", media_type)
