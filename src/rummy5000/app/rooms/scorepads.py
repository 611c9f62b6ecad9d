"""A family room's scorepads, and which member each name on them is."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BeforeValidator

from rummy5000.app.exchange import Refused, Response
from rummy5000.app.games.summary import PAD, Summary, summaries
from rummy5000.app.history.listing import NOBODY, ListedGame
from rummy5000.app.host import Host
from rummy5000.app.rooms.visit import Visit
from rummy5000.app.scorepads.store import Scorepads
from rummy5000.engine.players import name_key
from rummy5000.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from rummy5000.scorepad.starting import LIMITS, NewPad
from rummy5000.words import t

MOST_LISTED = 50
# A member's number, or a blank for a guest.
Tie = Annotated[int | None, BeforeValidator(lambda typed: typed or None)]


async def room_pad(visit: Visit, pad_id: str) -> Summary:
    """One that is in the room, or that this member could put there."""
    log = await visit.rooms.host.logs.info(pad_id)
    if log and log.kind == PAD and (log.id in visit.room.pads or log.owner in visit.me.ids):
        return Summary.of(log)
    raise Refused(404, t("This room has no such scorepad."))


def may_tie(visit: Visit, pad: Summary) -> bool:
    return pad.owner in visit.me.ids or visit.member.number == visit.room.keeper


async def pad_to_tie(visit: Visit, pad_id: str) -> Summary:
    if not may_tie(visit, pad := await room_pad(visit, pad_id)):
        raise Refused(403, t("Only its scorer or the room’s keeper can do that."))
    return pad


async def scorepads_page(visit: Visit, host: Host) -> Response:
    in_room = await visit.rooms.games(visit.id, PAD, limit=MOST_LISTED)
    theirs = summaries(await host.logs.of_visitor(visit.me.ids, PAD, limit=MOST_LISTED))
    own = [pad for pad in theirs if pad.owner in visit.me.ids and pad.id not in visit.room.pads]
    return visit.page(
        "pages/room/scorepads.html",
        in_room=[(ListedGame(pad, NOBODY, host.now()), may_tie(visit, pad)) for pad in in_room],
        own=[ListedGame(pad, NOBODY, host.now()) for pad in own],
        limits=LIMITS,
    )


async def start_pad(
    visit: Visit, pads: Scorepads, member: Sequence[int] = (), guests: str = ""
) -> Response:
    room = visit.room
    others = [name.strip() for name in guests.split(",") if name.strip()]
    if not MIN_PLAYERS <= len(member) + len(others) <= MAX_PLAYERS:
        raise Refused(400, t("Choose from {fewest} to {most} players.", **LIMITS))
    names = (*(room.numbered_member(number).name for number in member), *others)
    pad = NewPad(names=names, rules=room.rules.changes(), rules_name=room.rules_name).pad()
    pads.host.limits.spend("creations", visit.request.client)
    pad_id = await pads.create(visit.me.id, pad, visit.request.new_id())
    ties = [*member, *[None] * len(others)]
    await visit.rooms.put_pad(visit.id, visit.member.visitor, pad_id, ties)
    return visit.request.redirect(f"/scorepad/{pad_id}")


async def open_pad(visit: Visit, pads: Scorepads, pad_id: str) -> Response:
    """Its scorer keeps score, and the other members follow."""
    stored = await pads.load((await room_pad(visit, pad_id)).id)
    return visit.request.redirect(stored.link_for(visit.me))


async def names_page(visit: Visit, pad_id: str) -> Response:
    """As they were saved, or else a guess by name, for the member to check."""
    pad = await pad_to_tie(visit, pad_id)
    by_name = {name_key(member.name): member.number for member in visit.room.members}
    ties = visit.room.pads.get(pad.id) or [by_name.get(name_key(name)) for name in pad.names]
    return visit.page(
        "pages/room/names.html", pad_id=pad.id, ties=zip(pad.names, ties, strict=True)
    )


async def tie_names(visit: Visit, pad_id: str, member: Sequence[Tie] = ()) -> Response:
    pad = await pad_to_tie(visit, pad_id)
    if len(member) != len(pad.seats):
        raise Refused(400, t("Say who each name on the scorepad is."))
    await visit.rooms.put_pad(visit.id, visit.member.visitor, pad.id, member)
    return visit.go_to("/scorepads")


async def take_out(visit: Visit, pad_id: str) -> Response:
    await visit.rooms.take_out(visit.id, (await pad_to_tie(visit, pad_id)).id)
    return visit.go_to("/scorepads")
