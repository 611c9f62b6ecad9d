"""A family room's scorepads, and which member each name on them is."""

import time
from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException
from fastapi.responses import RedirectResponse, Response
from pydantic import BeforeValidator

from rummy5000.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from rummy5000.hosting.scorepads import KIND
from rummy5000.scorepad.starting import LIMITS, NewPad
from rummy5000.server.rooms import ROOM, MembersVisit, Visit, page_for
from rummy5000.server.scorepads import FOLLOWED, OWN, CurrentScorepads
from rummy5000.server.site import CurrentSite
from rummy5000.stored_logs import LogInfo
from rummy5000.table.new_table_form import or_none
from rummy5000.web.game_list import list_games
from rummy5000.web.room_pages import likely_ties
from rummy5000.words import t

router = APIRouter(prefix=f"{ROOM}/scorepads")

MOST_LISTED = 50


async def room_pad(visit: MembersVisit, site: CurrentSite, pad_id: str) -> LogInfo:
    """One that is in the room, or that this member could put there."""
    pad = await site.store.logs.info(pad_id)
    if pad and pad.kind == KIND and (pad.id in visit.room.pads or pad.owner == visit.visitor):
        return pad
    raise HTTPException(404, t("This room has no such scorepad."))


RoomPad = Annotated[LogInfo, Depends(room_pad, scope="function")]


def may_tie(visit: Visit, pad: LogInfo) -> bool:
    return pad.owner in visit.member.visitors or visit.member.number == visit.room.keeper


async def pad_to_tie(visit: MembersVisit, pad: RoomPad) -> LogInfo:
    if not may_tie(visit, pad):
        raise HTTPException(403, t("Only its scorer or the room’s keeper can do that."))
    return pad


PadToTie = Annotated[LogInfo, Depends(pad_to_tie, scope="function")]


@router.get("")
async def scorepads_page(visit: MembersVisit, site: CurrentSite) -> Response:
    def listing(pads: list[LogInfo]) -> list[tuple[str, object, bool]]:
        now = time.time()
        return [(pad.id, list_games([pad], "", now)[0], may_tie(visit, pad)) for pad in pads]

    own = await site.store.logs.of_visitor(visit.visitor, KIND, limit=MOST_LISTED)
    return page_for(
        visit,
        "pages/room/scorepads.html",
        in_room=listing(await visit.rooms.games(visit.id, KIND, limit=MOST_LISTED)),
        own=listing([pad for pad in own if pad.id not in visit.room.pads]),
        limits=LIMITS,
    )


@router.post("")
async def start_pad(
    visit: MembersVisit,
    site: CurrentSite,
    pads: CurrentScorepads,
    member: Annotated[list[int], Form(default_factory=list)],
    guests: Annotated[str, Form()] = "",
) -> Response:
    room = visit.room
    others = [name.strip() for name in guests.split(",") if name.strip()]
    if not MIN_PLAYERS <= len(member) + len(others) <= MAX_PLAYERS:
        raise HTTPException(400, t("Choose from {fewest} to {most} players.", **LIMITS))
    names = (*(room.numbered_member(number).name for number in member), *others)
    pad = NewPad(names=names, rules=room.rules.changes(), rules_name=room.rules_name).pad()
    site.limits.creations.spend(visit.request)
    pad_id = await pads.create(visit.visitor, pad)
    await visit.rooms.put_pad(visit.id, visit.visitor, pad_id, [*member, *[None] * len(others)])
    return RedirectResponse(OWN.format(pad_id=pad_id), 303)


@router.get("/{pad_id}")
async def open_pad(visit: MembersVisit, pad: RoomPad, pads: CurrentScorepads) -> Response:
    """Its scorer keeps score, and the other members follow."""
    if pad.owner == visit.visitor:
        return RedirectResponse(OWN.format(pad_id=pad.id), 303)
    stored = await pads.owned(pad.id, pad.owner)
    return RedirectResponse(FOLLOWED.format(pad_id=pad.id, key=stored.follow_key), 303)


@router.get("/{pad_id}/names")
async def names_page(visit: MembersVisit, pad: PadToTie) -> Response:
    ties = list(zip(pad.summary["names"], likely_ties(visit.room, pad), strict=True))
    return page_for(visit, "pages/room/names.html", pad_id=pad.id, ties=ties)


@router.post("/{pad_id}/names")
async def tie_names(
    visit: MembersVisit,
    pad: PadToTie,
    member: Annotated[list[Annotated[int | None, BeforeValidator(or_none)]], Form()],
) -> Response:
    """`member` comes once for each name, and is blank for a guest."""
    if len(member) != len(pad.summary["names"]):
        raise HTTPException(400, t("Say who each name on the scorepad is."))
    await visit.rooms.put_pad(visit.id, visit.visitor, pad.id, member)
    return visit.go_to("/scorepads")


@router.post("/{pad_id}/remove")
async def take_out(visit: MembersVisit, pad: PadToTie) -> Response:
    await visit.rooms.take_pad_out(visit.id, visit.visitor, pad.id)
    return visit.go_to("/scorepads")
