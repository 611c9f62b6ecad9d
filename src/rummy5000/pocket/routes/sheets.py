"""Score sheets into a scorepad, and out of one."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, Json

from rummy5000.hosting.scorepads import KIND
from rummy5000.pocket import VISITOR
from rummy5000.pocket.exchange import Request, Response, download
from rummy5000.pocket.routes.scorepad import STATUSES as STATUSES
from rummy5000.pocket.routes.scorepad import pads
from rummy5000.pocket.site import Site
from rummy5000.records.score_sheet import MAX_BYTES, ScoreSheet, write_csv, write_xlsx
from rummy5000.scorepad import importing
from rummy5000.scorepad.import_preview import preview_of
from rummy5000.words import listed, t


class SheetForm(BaseModel):
    worksheet: str | None = None
    choices: Json[dict[str, str]] | None = None
    rules: Json[dict[str, Any]] | None = None
    rules_name: str = ""
    own_rules: bool | None = None
    games: list[int]


async def sent(site: Site, request: Request) -> tuple[importing.Upload, list[int]]:
    await site.device.install("readers")
    form = request.read_form(SheetForm)
    upload = importing.Upload(
        request.body[: MAX_BYTES + 1],
        form.worksheet,
        form.choices or {},
        form.rules or {},
        form.rules_name,
        not form.rules if form.own_rules is None else form.own_rules,
    )
    return upload, form.games


async def summaries(site: Site) -> importing.Summaries:
    logs = await site.store.logs.of_visitor(VISITOR, KIND)
    return {f"/scorepad/{log.id}": log.summary for log in logs}


async def page(site: Site, request: Request) -> Response:
    return request.page("pages/import/import.html", most_bytes=MAX_BYTES)


async def preview(site: Site, request: Request) -> Response:
    upload, _ = await sent(site, request)
    return request.json(preview_of(upload, await summaries(site)))


async def import_sheet(site: Site, request: Request) -> Response:
    read = importing.read_upload(*await sent(site, request))
    if isinstance(read, importing.Unread):
        return request.json({"detail": read.reason, "worksheets": read.worksheets}, 400)
    made = list(map(importing.pad_from, read))
    links = [f"/scorepad/{await pads(site).create(VISITOR, pad)}" for pad in made]
    return request.json({"link": links[0], "links": links}, 201)


async def export_csv(site: Site, request: Request, pad_id: str) -> Response:
    return await export(site, request, pad_id, write_csv, "csv")


async def export_xlsx(site: Site, request: Request, pad_id: str) -> Response:
    await site.device.install("readers")
    return await export(site, request, pad_id, write_xlsx, "xlsx")


async def export(
    site: Site, request: Request, pad_id: str, write: Callable[[ScoreSheet], Any], ending: str
) -> Response:
    pad = (await pads(site).owned(pad_id, VISITOR)).pad
    title = t("Scores for {names}", names=listed(pad.names)).render(request.language)
    content = write(importing.export_of(pad))
    return download(content, f"{title[:90]}.{ending}", "application/octet-stream")
