"""Score sheets into a scorepad, and out of one.

Routes are added in the order of their files' names, so /scorepad/import is no scorepad's id.
"""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, Depends, Form, HTTPException, Request, UploadFile
from fastapi.responses import Response
from pydantic import Json

from rummy5000.hosting.scorepads import KIND
from rummy5000.records.score_sheet import MAX_BYTES, write_csv, write_xlsx
from rummy5000.scorepad.import_preview import preview_of
from rummy5000.scorepad.importing import (
    Summaries,
    Unread,
    Upload,
    export_of,
    link_to_same_game,
    pad_from,
    read_upload,
)
from rummy5000.server.pages import download, render
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.requests.language import json_response, language_of
from rummy5000.server.scorepads import FOLLOWED, OWN, CurrentScorepads, ReadablePad
from rummy5000.server.site import CurrentSite
from rummy5000.words import listed, t
from rummy5000.workers import TooSlow

router = APIRouter()

READING_SECONDS = 60
FORMATS = {
    "csv": (write_csv, "text/csv"),
    "xlsx": (write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}

Result = TypeVar("Result")


async def _upload(
    request: Request,
    file: UploadFile,
    site: CurrentSite,
    worksheet: Annotated[str | None, Form()] = None,
    choices: Annotated[Json[dict[str, str]] | None, Form()] = None,
    rules: Annotated[Json[dict[str, Any]] | None, Form()] = None,
    rules_name: Annotated[str, Form()] = "",
    own_rules: Annotated[bool | None, Form()] = None,
) -> Upload:
    site.limits.uploads.spend(request)
    data = await file.read(MAX_BYTES + 1)
    own_rules = not rules if own_rules is None else own_rules
    return Upload(data, worksheet, choices or {}, rules or {}, rules_name, own_rules)


async def _summaries(site: CurrentSite, visitor: CurrentVisitor) -> Summaries:
    logs = await site.store.logs.of_visitor(visitor.id, KIND)
    return {OWN.format(pad_id=log.id): log.summary for log in logs}


SentSheet = Annotated[Upload, Depends(_upload)]
OwnSummaries = Annotated[Summaries, Depends(_summaries)]


async def _in_worker(site: CurrentSite, read: Callable[..., Result], *values: object) -> Result:
    """A workbook within the limits can still take seconds, which no table should feel."""
    try:
        return await site.workers.background.run(read, *values, timeout=READING_SECONDS)
    except TooSlow:
        raise HTTPException(503, t("The server is too busy to read that. Try again.")) from None


@router.get("/scorepad/import")
async def import_page(request: Request) -> Response:
    return render(request, "pages/import/import.html", most_bytes=MAX_BYTES)


@router.post("/scorepad/import/preview")
async def preview(
    request: Request, upload: SentSheet, site: CurrentSite, summaries: OwnSummaries
) -> Response:
    return json_response(request, await _in_worker(site, preview_of, upload, summaries))


@router.post("/scorepad/import")
async def import_sheet(
    request: Request,
    upload: SentSheet,
    site: CurrentSite,
    pads: CurrentScorepads,
    visitor: CurrentVisitor,
    summaries: OwnSummaries,
    games: Annotated[list[int] | None, Form()] = None,
) -> Response:
    read = await _in_worker(site, read_upload, upload, games or [])
    if isinstance(read, Unread):
        return json_response(request, {"detail": read.reason, "worksheets": read.worksheets}, 400)
    made = await asyncio.to_thread(list, map(pad_from, read))
    for _ in made:  # before any is saved, so that a refusal leaves no half of a sheet behind
        site.limits.creations.spend(request)
    links = [OWN.format(pad_id=await pads.create(visitor.id, pad)) for pad in made]
    same_as = [link_to_same_game(pad, summaries) for pad in made]
    return json_response(request, {"link": links[0], "links": links, "same_as": same_as}, 201)


@router.get(f"{OWN}/scores.{{ending}}")
@router.get(f"{FOLLOWED}/scores.{{ending}}")
async def export_sheet(
    request: Request, ending: Literal["csv", "xlsx"], kept: ReadablePad
) -> Response:
    write, media_type = FORMATS[ending]
    content = await asyncio.to_thread(write, export_of(kept.pad))
    title = t("Scores for {names}", names=listed(kept.pad.names)).render(language_of(request))
    return download(content, f"{title[:90]}.{ending}", media_type)
