"""Score sheets into a scorepad, and out of one."""

import asyncio
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, Json

from rummy5000.app.exchange import Request, Response, download
from rummy5000.app.games.summary import PAD
from rummy5000.app.host import Host
from rummy5000.app.scorepads.store import Scorepads
from rummy5000.ports.people import Person
from rummy5000.records.score_sheet import MAX_BYTES, write_csv, write_xlsx
from rummy5000.records.spreadsheets.grid import MAX_ROWS
from rummy5000.scorepad import importing
from rummy5000.scorepad.import_preview import preview_of
from rummy5000.words import listed, t

READING_SECONDS = 60
FORMATS = {
    "csv": (write_csv, "text/csv"),
    "xlsx": (write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


class SheetForm(BaseModel):
    worksheet: str | None = None
    choices: Json[Annotated[dict[str, str], Field(max_length=MAX_ROWS)]] = {}
    rules: Json[dict[str, Any]] = {}
    rules_name: str = ""
    own_rules: bool = True
    games: list[int] = []

    def upload(self, request: Request, host: Host) -> importing.Upload:
        host.limits.spend("uploads", request.client)
        said = self.model_dump(exclude={"games"})
        return importing.Upload(request.body[: MAX_BYTES + 1], **said)


async def own_pads(host: Host, me: Person) -> importing.Summaries:
    return {f"/scorepad/{log.id}": log.summary for log in await host.logs.of_visitor(me.ids, PAD)}


async def import_page(request: Request) -> Response:
    return request.page("pages/import/import.html", most_bytes=MAX_BYTES)


async def preview(request: Request, me: Person, host: Host, form: SheetForm) -> Response:
    upload, known = form.upload(request, host), await own_pads(host, me)
    shown = await host.run(preview_of, upload, known, lane="file", seconds=READING_SECONDS)
    return request.json(shown)


async def import_sheet(request: Request, me: Person, pads: Scorepads, form: SheetForm) -> Response:
    host = pads.host
    upload, known = form.upload(request, host), await own_pads(host, me)
    read = await host.run(
        importing.read_upload, upload, form.games, lane="file", seconds=READING_SECONDS
    )
    if isinstance(read, importing.Unread):
        return request.json({"detail": read.reason, "worksheets": read.worksheets}, 400)
    made = await asyncio.to_thread(list, map(importing.pad_from, read))
    for _ in made:  # before any is saved, so that a refusal leaves no half of a sheet behind
        host.limits.spend("creations", request.client)
    ids = [await pads.create(me.id, pad, request.new_id(n)) for n, pad in enumerate(made)]
    same_as = [importing.link_to_same_game(pad, known) for pad in made]
    return request.json({"links": [f"/scorepad/{each}" for each in ids], "same_as": same_as}, 201)


async def export_sheet(
    request: Request,
    me: Person,
    pads: Scorepads,
    pad_id: str,
    ending: Literal["csv", "xlsx"],
    key: str = "",
) -> Response:
    pad, (write, media_type) = (await pads.readable(pad_id, me, key)).pad, FORMATS[ending]
    if ending == "xlsx":
        await pads.host.install("readers")
    content = await asyncio.to_thread(write, importing.export_of(pad))
    title = t("Scores for {names}", names=listed(pad.names)).render(request.language)
    return download(content, f"{title[:90]}.{ending}", media_type)
