"""Score sheets into a scorepad, and out of one."""

import asyncio
from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, Json

from rummy5000.app.exchange import Refused, Request, Response, download
from rummy5000.app.games.summary import PAD, Summary, summaries
from rummy5000.app.host import Host
from rummy5000.app.scorepads.store import Scorepads, StoredPad
from rummy5000.engine.players import name_key
from rummy5000.ports.people import Person
from rummy5000.records.score_sheet import MAX_BYTES, write_csv, write_xlsx
from rummy5000.records.spreadsheets.grid import MAX_ROWS
from rummy5000.scorepad.import_preview import Game, Preview, Upload, preview_of
from rummy5000.scorepad.importing import export_of
from rummy5000.scorepad.pad import Scorepad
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

    async def read(self, request: Request, host: Host) -> Preview:
        host.limits.spend("uploads", request.client)
        upload = Upload(request.body[: MAX_BYTES + 1], **self.model_dump(exclude={"games"}))
        return await host.run(preview_of, upload, lane="file", seconds=READING_SECONDS)


def saved_already(games: Sequence[Game], own: Sequence[Summary]) -> dict[int, str]:
    """By a game's number, the link to a scorepad that has its rounds."""
    pairs = product(games, reversed(own))
    return {new.number: old.link for new, old in pairs if new.pad and is_same_game(new.pad, old)}


def is_same_game(pad: Scorepad, saved: Summary) -> bool:
    """In any order of seats, and under any rules."""
    # A summary stops at the winning round, which depends on the target.
    count = len(saved.scores)
    if not count or (count != len(pad.lines) and saved.winner is None):
        return False
    # One round is too little to go by, unless the players are the same too.
    if count == 1 and set(map(name_key, saved.names)) != set(map(name_key, pad.names)):
        return False
    scores = (line.scores for line in pad.lines[:count])
    return sorted(zip(*saved.scores, strict=True)) == sorted(zip(*scores, strict=True))


async def import_page(request: Request) -> Response:
    return request.page("pages/import/import.html", most_bytes=MAX_BYTES)


async def preview(request: Request, me: Person, host: Host, form: SheetForm) -> Response:
    read, own = await form.read(request, host), summaries(await host.logs.of_visitor(me.ids, PAD))
    same_as = await asyncio.to_thread(saved_already, read.games, own)
    page = partial(request.page, preview=read, worksheet=form.worksheet, same_as=same_as)
    return await asyncio.to_thread(page, "pages/import/preview.html")


async def import_sheet(request: Request, me: Person, pads: Scorepads, form: SheetForm) -> Response:
    """Saves the games with these numbers, or else all. One that is still in doubt saves none."""
    read, made = await form.read(request, pads.host), []
    games = [game for game in read.games if game.number in form.games or not form.games]
    if not games:
        missing = t("The sheet has no game {number}.", number=min(form.games, default=1))
        raise Refused(400, read.fault or missing)
    for game in games:
        if game.pad is None:
            raise Refused(400, game.question.text if game.question else game.fault or "")
        pads.host.limits.spend("creations", request.client)
        made.append(game.pad)
    ids = [await pads.create(me.id, pad, request.new_id(n)) for n, pad in enumerate(made)]
    return request.json({"links": [f"/scorepad/{each}" for each in ids]}, 201)


async def export_sheet(
    request: Request, stored: StoredPad, host: Host, ending: Literal["csv", "xlsx"]
) -> Response:
    pad, (write, media_type) = stored.pad, FORMATS[ending]
    if ending == "xlsx":
        await host.install("readers")
    content = await asyncio.to_thread(write, export_of(pad))
    title = t("Scores for {names}", names=listed(pad.names)).render(request.language)
    return download(content, f"{title[:90]}.{ending}", media_type)
