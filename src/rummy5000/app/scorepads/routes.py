"""Starting a scorepad, keeping score on it, and following it live."""

import asyncio
from typing import Annotated

from pydantic import Field

from rummy5000.app.application import JsonBody
from rummy5000.app.exchange import NO_CONTENT, Line, Request, Response, first_to_end
from rummy5000.app.games.summary import PAD, summaries
from rummy5000.app.history.listing import ListedGame
from rummy5000.app.host import Host
from rummy5000.app.pages.qr import qr_data_uri
from rummy5000.app.people.network import can_open
from rummy5000.app.scorepads.store import Scorepads, StoredPad
from rummy5000.ports.people import Person
from rummy5000.protocol.messages import NOT_FOUND
from rummy5000.scorepad.changes import Entry, ScorersChange
from rummy5000.scorepad.pad import ScoredAlready
from rummy5000.scorepad.starting import LIMITS, MOST_TO_RESUME, NewPad
from rummy5000.scorepad.view import clash_of, for_follower, trial_of

HEARTBEAT_SECONDS = 15

# The version that the asker has. With it, the answer holds only the rounds that differ.
Since = Annotated[int | None, Field(ge=0)]


async def start_page(request: Request, me: Person, host: Host) -> Response:
    logs = await host.logs.of_visitor(me.ids, PAD, finished=False, limit=MOST_TO_RESUME)
    games = [ListedGame(game, me, host.now()) for game in summaries(logs)]
    return request.page("pages/scorepad/start/start.html", games=games, limits=LIMITS)


async def start(request: Request, me: Person, pads: Scorepads, new: JsonBody[NewPad]) -> Response:
    pad = new.pad()
    pads.host.limits.spend("creations", request.client)
    pad_id = await pads.create(me.id, pad, request.new_id())
    return request.json({"link": f"/scorepad/{pad_id}"}, 201)


async def view_of(stored: StoredPad, following: bool, since: int | None = None) -> object:
    view = await asyncio.to_thread(stored.view, since)
    return for_follower(view) if following else view


async def page(
    request: Request, me: Person, pads: Scorepads, pad_id: str, key: str = ""
) -> Response:
    if not key and await pads.host.logs.is_member(pad_id, me.ids):
        stored = await pads.load(pad_id)
        if stored.owner not in me.ids:  # it is their game too, but someone else keeps the score
            return request.redirect(stored.follow_link)
    view = request.to_json(await view_of(await pads.readable(pad_id, me, key), bool(key)))
    return request.page("pages/scorepad/pad.html", state=view, following=bool(key))


async def state(
    request: Request, stored: StoredPad, key: str = "", since: Since = None
) -> Response:
    return request.json(await view_of(stored, bool(key), since))


async def news(request: Request, line: Line, stored: StoredPad, host: Host) -> Response:
    """Sends only the version, so a page that stops reading has next to nothing waiting for it."""

    async def announce() -> None:
        while log := await host.logs.info(stored.id):
            # A pad's version counts its changes, and the log's counts its opening too.
            await line.send(request.to_json({"version": log.version - 1}))
            await host.logs.wait(stored.id, log.version, HEARTBEAT_SECONDS)
        await line.close(NOT_FOUND)

    await line.accept()
    # A page says nothing, so whatever comes from it is the end.
    await first_to_end(announce(), line.receive())
    return NO_CONTENT


async def change(
    request: Request,
    me: Person,
    pads: Scorepads,
    pad_id: str,
    made: JsonBody[ScorersChange],
    since: Since = None,
) -> Response:
    pads.host.limits.spend("commands", request.client)
    try:
        stored = await pads.change(pad_id, me, made)
    except ScoredAlready as refusal:
        return request.json(clash_of(refusal), 409)
    return request.json(await view_of(stored, False, since))


async def trial(request: Request, stored: StoredPad, entry: JsonBody[Entry]) -> Response:
    return request.json(trial_of(stored.pad, entry))


async def share(request: Request, stored: StoredPad, host: Host) -> Response:
    link = request.base_url + stored.follow_link
    return request.json({"link": link, "qr": qr_data_uri(link), "closed": can_open(host, request)})


async def delete(stored: StoredPad, pads: Scorepads) -> Response:
    await pads.delete(stored)
    return NO_CONTENT
