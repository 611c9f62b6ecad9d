"""Starting a scorepad, keeping score on it, and the standings."""

import time
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rummy5000.hosting.scorepads import NoSuchScorepad, Scorepads
from rummy5000.pocket import VISITOR
from rummy5000.pocket.exchange import Line, Request, Response
from rummy5000.pocket.site import Site
from rummy5000.protocol.messages import NOT_FOUND
from rummy5000.scorepad.changes import Entry, Refusal, ScorersChange
from rummy5000.scorepad.pad import ScoredAlready
from rummy5000.scorepad.starting import LIMITS, MOST_TO_RESUME, NewPad
from rummy5000.scorepad.view import clash_of, trial_of
from rummy5000.web.game_list import list_games
from rummy5000.web.standings_page import standings_page

HEARTBEAT_SECONDS = 15
STATUSES = {NoSuchScorepad: 404, Refusal: 400}

reader_of: Any = cache(TypeAdapter)


def pads(site: Site) -> Scorepads:
    kept: Scorepads = site.kept(Scorepads, site.store.logs)
    return kept


async def start_page(site: Site, request: Request) -> Response:
    games = list_games(await pads(site).unfinished(VISITOR, MOST_TO_RESUME), VISITOR, time.time())
    return request.page("pages/scorepad/start/start.html", games=games, limits=LIMITS)


async def start(site: Site, request: Request) -> Response:
    pad_id = await pads(site).create(VISITOR, NewPad.model_validate_json(request.body).pad())
    return request.json({"link": f"/scorepad/{pad_id}"}, 201)


async def page(site: Site, request: Request, pad_id: str) -> Response:
    view = await state(site, request, pad_id)
    return request.page("pages/scorepad/pad.html", state=view.body.decode(), following=False)


async def state(site: Site, request: Request, pad_id: str) -> Response:
    stored = await pads(site).owned(pad_id, VISITOR)
    return request.json(stored.view(request.number("since")))


async def news(site: Site, request: Request, line: Line, pad_id: str) -> None:
    async for version in pads(site).versions(pad_id, HEARTBEAT_SECONDS):
        line.send(request.json({"version": version}).body.decode())
    line.send(NOT_FOUND)


async def change(site: Site, request: Request, pad_id: str) -> Response:
    made = reader_of(ScorersChange).validate_json(request.body)
    try:
        stored = await pads(site).change(pad_id, VISITOR, made)
    except ScoredAlready as refusal:
        return request.json(clash_of(refusal), 409)
    return request.json(stored.view(request.number("since")))


async def trial(site: Site, request: Request, pad_id: str) -> Response:
    stored = await pads(site).owned(pad_id, VISITOR)
    return request.json(trial_of(stored.pad, reader_of(Entry).validate_json(request.body)))


async def delete(site: Site, request: Request, pad_id: str) -> Response:
    await pads(site).delete(pad_id, VISITOR)
    return Response(204)


async def standings(site: Site, request: Request) -> Response:
    context = standings_page(await site.store.logs.of_visitor(VISITOR), request.language)
    return request.page("pages/standings/standings.html", **context)
