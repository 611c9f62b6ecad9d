"""How a route gets at a scorepad: as its owner, or through its read-only link."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, HTTPException
from starlette.requests import HTTPConnection

from rummy5000.hosting.scorepads import Kept, NoSuchScorepad, Scorepads
from rummy5000.scorepad.changes import Refusal
from rummy5000.server.identity import CurrentVisitor, visitor_of
from rummy5000.server.site import CurrentSite

OWN = "/scorepad/{pad_id}"
FOLLOWED = "/scorepad/{pad_id}/follow/{key}"


async def scorepads(site: CurrentSite) -> AsyncIterator[Scorepads]:
    try:
        yield Scorepads(site.store.logs)
    except NoSuchScorepad as error:
        raise HTTPException(404, str(error)) from None
    except Refusal as refusal:
        raise HTTPException(400, str(refusal)) from None


CurrentScorepads = Annotated[Scorepads, Depends(scorepads)]


async def own_pad(pad_id: str, pads: CurrentScorepads, visitor: CurrentVisitor) -> Kept:
    return await pads.owned(pad_id, visitor.id)


async def readable_pad(pad_id: str, pads: CurrentScorepads, connection: HTTPConnection) -> Kept:
    if key := connection.path_params.get("key"):
        return await pads.followed(pad_id, key)
    return await pads.owned(pad_id, (await visitor_of(connection)).id)


OwnPad = Annotated[Kept, Depends(own_pad)]
ReadablePad = Annotated[Kept, Depends(readable_pad)]
