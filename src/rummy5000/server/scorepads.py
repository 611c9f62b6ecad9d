"""How a route gets at a scorepad: as its owner, or through its read-only link."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, cast

from fastapi import Depends, FastAPI, HTTPException
from starlette.requests import HTTPConnection

from rummy5000.hosting.scorepads import NoSuchScorepad, Scorepads, StoredPad
from rummy5000.scorepad.changes import Refusal
from rummy5000.server.requests.identity import CurrentVisitor, visitor_of

OWN = "/scorepad/{pad_id}"
FOLLOWED = "/scorepad/{pad_id}/follow/{key}"


@asynccontextmanager
async def host_scorepads(app: FastAPI) -> AsyncIterator[None]:
    app.state.scorepads = Scorepads(app.state.site.store.logs)
    yield


async def scorepads(connection: HTTPConnection) -> AsyncIterator[Scorepads]:
    """This server's scorepads. Whatever they refuse becomes the route's answer."""
    try:
        yield cast(Scorepads, connection.app.state.scorepads)
    except NoSuchScorepad as error:
        raise HTTPException(404, error.message) from None
    except Refusal as refusal:
        raise HTTPException(400, refusal.message) from None


CurrentScorepads = Annotated[Scorepads, Depends(scorepads)]


async def own_pad(pad_id: str, pads: CurrentScorepads, visitor: CurrentVisitor) -> StoredPad:
    return await pads.owned(pad_id, visitor.id)


async def readable_pad(
    pad_id: str, pads: CurrentScorepads, connection: HTTPConnection
) -> StoredPad:
    if key := connection.path_params.get("key"):
        return await pads.followed(pad_id, key)
    return await pads.owned(pad_id, (await visitor_of(connection)).id)


OwnPad = Annotated[StoredPad, Depends(own_pad)]
ReadablePad = Annotated[StoredPad, Depends(readable_pad)]
